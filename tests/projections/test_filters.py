"""A filter that names something unknown is refused, and a card is found by its design or its name."""

import pytest

from api.demo.stage import Refused
from tests.support.audit import seated
from tests.support.casts import ready_made
from tests.support.fated_hand import skill

DECK = [skill("Cleave", copies=3), skill("Jab"), skill("Jab 2"), skill("Séance")]
EVERY_CARD = "cleave-1 cleave-2 cleave-3 jab jab-2 seance"


def dealt(host):
    """Ana's cards are all in her deck, and Bo knows none of them."""
    table = host.table("fated-hand", gm_sees_hands=False)
    for character in ("ana", "bo"):
        table.join(character)
        table.send(character, "add-character", id=character, name=character.title(), deck=DECK)
    return table


def discard(table, card):
    moves = [{"owner": "ana", "from": "deck", "to": "discard", "cards": [card]}]
    return table.gm("correct", moves=moves).position


def story(table, member, card, **query):
    try:
        return [event["position"] for event in table.events(member, character="ana", card=card, **query)]
    except Refused as refusal:
        return refusal.status


@pytest.mark.parametrize(
    ("name", "value", "told"),
    [
        ("type", "NoteWritten,NoteWriten", "There is no event type NoteWriten. Did you mean NoteWritten?"),
        ("character", "anna", "never had a character anna"),
        ("actor", "anna", "never had a member anna"),
    ],
)
def test_an_unknown_type_character_or_actor_is_refused(host, name, value, told):
    table = seated(host)
    with table.refusing(status=422) as raised:
        table.events("bo", **{name: value})
    assert told in str(raised.value)


def test_whatever_the_campaign_has_had_is_known_at_any_position(host):
    table = seated(host)
    before, cy = table.head, table.add("cy").position
    table.gm("rewind", to=before)
    table.request("GM", "DELETE", f"{table.path}/members/{table.members['cy']}")
    assert table.events(character="cy")[-1]["position"] <= cy
    assert table.events(character="cy", at=before) == table.events(actor=table.members["cy"]) == []
    assert table.events(actor="host") != []
    assert table.events(type="ActionResolved") == [], "another game's type"


def test_a_design_or_a_name_finds_every_copy(new_host, address):
    table = dealt(new_host(address))
    table.gm("change-settings", settings={"gm_sees_hands": True})
    (given,) = story(table, "ana", "cleave-1")
    moved = {card: discard(table, card) for card in EVERY_CARD.split()}
    cleaves = [moved[f"cleave-{number}"] for number in (1, 2, 3)]
    assert story(table, "ana", "cleave") == story(table, "ana", "Cleave") == [given, *cleaves]
    assert story(table, "bo", "cleave", order="desc", type="Corrected") == cleaves[::-1]
    assert story(table, "ana", "cleave-2") == [given, moved["cleave-2"]]
    assert story(table, "ana", "jab") == [given, moved["jab"]]
    assert story(table, "bo", "SEANCE") == [moved["seance"]]
    gone = table.gm("amend-character", character="ana", remove_cards=["cleave-1", "cleave-2", "cleave-3"])
    assert story(table, "ana", "Cleave") == [given, *cleaves, gone.position]


def test_an_unknown_card_is_refused_to_whoever_knows_the_deck_list(host):
    table = dealt(host)
    assert [story(table, "ana", card) for card in ("claeve", "cleave-4", "\0")] == [422] * 3
    standard = host.table("hand-of-exhaustion")
    standard.add("ana", **ready_made(standard))
    standard.join("Watcher", "spectator")
    assert (story(standard, "Watcher", standard.deck("ana")[-1]), story(standard, "Watcher", "1X")) == (
        [],
        422,
    )


@pytest.mark.parametrize(("member", "query"), [("bo", {}), ("GM", {}), ("ana", {"as": "public"})])
def test_nobody_else_can_tell_a_hidden_card_from_none(host, member, query):
    table = dealt(host)
    for card in ("cleave", "Cleave", "cleave-1", "cleave-4", "jab", "Jab 2", "claeve", "Jab+"):
        assert story(table, member, card, **query) == [], card
