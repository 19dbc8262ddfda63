"""A name as people type it is found wherever an id is."""

import pytest

from tests.support import fated_hand
from tests.support.fated_hand import skill
from tests.support.memory import MemoryTable
from tests.support.worlds_that_remember import Party

DECK = [
    skill("Cleave", copies=3, cost=1),
    skill("Hunter's Mark"),
    skill("Séance"),
    skill("Feint", id="high", text="High"),
    skill("Feint", id="low", text="Low"),
]


def scene(hand="cleave-2 cleave-3 seance", deck=DECK, **settings):
    return fated_hand.scene(MemoryTable, hand, settings, deck=deck)


def problem(table, member, command, **body):
    with table.refusing() as raised:
        table.send(member, command, **body)
    return raised.value.problem


def test_real_cards_are_reported_as_people_type_them():
    table = scene()
    table.add(
        "bo",
        attributes=fated_hand.by_attribute("2 2 2 2 2"),
        deck=DECK,
        hand_size=3,
        drawn=["Hunter’s Mark", "Seance", "CLEAVE"],
    )
    assert table.pile("bo", "hand") == "hunters-mark seance cleave-1"


def test_a_name_finds_the_copy_in_the_pile_that_the_command_takes_from():
    table = scene()
    table.do("kael", "burn", card="Cleave")
    assert table.pile("kael", "hand") == "cleave-3 seance"


@pytest.mark.parametrize(
    ("card", "pay"), [("Cleave", "cleave"), ("Cleave", "cleave-2"), ("cleave-2", "Cleave")]
)
def test_each_mention_takes_another_copy(card, pay):
    table = scene()
    table.do("kael", "play", card=card, pay=[pay])
    assert table.pile("kael", "hand") == "seance"


def test_a_name_cannot_spend_one_card_twice():
    table = scene("cleave-2 seance")
    with table.refusing(code="card-named-twice"):
        table.do("kael", "play", card="Cleave", pay=["Cleave"])


def test_a_card_that_lies_elsewhere_is_refused_by_its_name():
    found = problem(scene(), "GM", "burn", character="kael", card="hunters mark")
    assert (found["code"], found["detail"]) == ("card-not-held", "Hunter's Mark is not in Kael's hand.")


def test_a_name_is_not_taken_for_a_similar_one_that_happens_to_be_held():
    table = scene("seance", [skill("Séance", id="seance"), skill("Seance", id="plain")])
    with table.refusing(code="card-not-held"):
        table.do("kael", "burn", card="Seance")


def test_cards_that_differ_are_ambiguous_only_if_both_would_do():
    table = scene("high low")
    found = problem(table, "GM", "burn", character="kael", card="Feint")
    assert (found["code"], found["detail"][-24:]) == ("ambiguous-name", "low (hand), high (hand).")
    table.do("kael", "burn", card="high")
    table.do("kael", "burn", card="Feint")
    with pytest.raises(Exception, match="Feint could be any of these"):
        scene("Feint")


def test_copies_in_several_piles_are_ambiguous_where_the_pile_matters():
    table = scene()
    with table.refusing(code="ambiguous-name"):
        table.gm("amend-character", character="Kael", remove_cards=["Cleave"])
    table.gm("correct", moves=[{"owner": "Kael", "from": "deck", "to": "exhaust", "cards": ["Cleave"]}])
    assert table.pile("kael", "exhaust") == "cleave-1"
    table.gm("amend-character", character="Kael", remove_cards=["Cleave"] * 3)
    assert (table.pile("kael", "hand"), table.pile("kael", "exhaust")) == ("seance", "")


@pytest.mark.parametrize("typed", ["Cleave", "cleave-2", "Feint", "feint", "Seance", "seance"])
@pytest.mark.parametrize(
    ("command", "body"),
    [
        ("burn", lambda card: {"character": "kael", "card": card}),
        ("show-cards", lambda card: {"character": "kael", "cards": [card] * 4}),
        ("remove-condition", lambda card: {"character": "kael", "card": card, "cause": "world"}),
        ("amend-character", lambda card: {"character": "kael", "remove_cards": [card]}),
        ("amend-character", lambda card: {"character": "kael", "more_copies": [{"card": card}]}),
        (
            "correct",
            lambda card: {"moves": [{"owner": "kael", "from": "exhaust", "to": "hand", "cards": [card]}]},
        ),
    ],
)
def test_a_refusal_is_the_same_whatever_the_hidden_cards_are(command, body, typed):
    real, other = scene(gm_sees_hands=False), scene("a b c", fated_hand.PLAIN, gm_sees_hands=False)
    assert problem(real, "GM", command, **body(typed)) == problem(other, "GM", command, **body(typed))


def test_a_hidden_copy_does_not_make_a_seen_one_ambiguous():
    table = scene(gm_sees_hands=False)
    table.do("kael", "discard", cards=["Cleave"])
    table.gm("amend-character", character="kael", remove_cards=["Cleave"])
    assert (table.pile("kael", "discard"), table.pile("kael", "hand")) == ("", "cleave-3 seance")


def test_a_request_keeps_ids_and_an_approval_may_change_it_by_name():
    table = scene(gm_confirms="everything", gm_sees_hands=False)
    table.do("kael", "play", card="Seance", challenge=fated_hand.needs("might", 3))
    [(number, request)] = table.campaign.state.play.requests.items()
    assert request.private["card"] == "seance"
    outcome = table.gm("approve", request=number, changes={"target": "KAEL"})
    assert outcome.event("RequestApproved")["data"]["changes"] == {"target": "kael"}


def test_characters_members_abilities_conditions_and_decks_go_by_name():
    table = scene()
    table.gm("define-condition", name="Рана")
    table.gm("gain-condition", character="Kael", condition="рана", cause="world")
    table.gm("remove-condition", character="Kael", card="РАНА", cause="world")
    table.gm("amend-character", character="Kael", name="Zoë")
    member = table.join("Renée")
    table.gm("assign-character", character="Zoe", player="renee")
    assert table.campaign.state.record.seats["kael"].player == member
    table.gm("set-gm-deck", deck="Opposition", hand_size=1, drawn=["Overwhelm"])
    outcome = table.gm("use", character="Zoë", ability="AXE", pay=["Seance"])
    assert outcome.event("ActionDeclared")["data"]["action"]["ability"] == "axe"


def test_two_characters_of_one_name_need_an_id_and_a_retired_id_is_nobody_elses():
    table = scene()
    table.gm("set-gm-deck", deck=DECK, hand_size=1, drawn=["Seance"])
    for unit in ("ghoul", "other"):
        table.gm("add-unit", id=unit, name="Ghoul", attributes=fated_hand.by_attribute("2 2 2 2 2"))
    with table.refusing(code="ambiguous-name"):
        table.gm("retire-character", character="Ghoul")
    assert table.gm("amend-character", character="Ghoul (2)", health=3).events[0]["character"] == "other"
    table.gm("retire-character", character="ghoul")
    with table.refusing(code="character-not-found"):
        table.gm("retire-character", character="ghoul")
    assert table.gm("retire-character", character="Ghoul").events[0]["character"] == "other"


def test_worlds_that_remember_takes_names():
    party = Party(MemoryTable, deck=[{"name": "Dash", "copies": 4}, {"name": "Hide"}])
    party.gm(
        "start-scene", location="the moor", drawn={"Ana": ["dash", "dash", "Hide"], "Bo": ["a", "b", "c"]}
    )
    assert party.campaign.state.table.location.name == "The Moor"
    party.do("ana", "change-tag", add="Hunter's Eye")
    party.do("ana", "play", card="DASH", tags=[{"tag": "hunters eye", "approach": "careful"}])
    assert (party.held("spent"), party.held("ready")) == ("dash-1", "dash-2 hide")


def test_a_plain_list_of_real_cards_is_for_the_only_deck():
    table = MemoryTable("fated-hand", dealing="table")
    sheet = {
        "attributes": fated_hand.by_attribute("2 2 2 2 2"),
        "deck": [skill("Jab", copies=2)],
        "hand_size": 1,
    }
    table.add("kael", **sheet)
    table.gm("start-session", drawn=["jab"])
    assert table.pile("kael", "hand") == "jab-1"


def test_a_plain_list_for_several_decks_gets_a_hint():
    table = MemoryTable("fated-hand", dealing="table")
    for character in ("kael", "bo"):
        table.add(character, attributes=fated_hand.by_attribute("2 2 2 2 2"))
    found = problem(table, "GM", "start-session", drawn=["cleave"])
    assert (found["code"], found["detail"][-39:]) == (
        "cards-needed",
        "list each character's under their name.",
    )
