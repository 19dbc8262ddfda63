"""Ids that the server makes, and cards that a character gets after joining."""

import json
import random
from collections import Counter

import pytest

from tests.support import properties
from tests.support.fated_hand import skill


def deck_list(table, character):
    return Counter(card["name"] for card in table.get(character, f"/characters/{character}")["cards"])


def test_without_an_id_names_are_distinct_and_so_are_the_ids_made_from_them(new_table):
    table = new_table("fated-hand")
    names = ["Brigand", "Brigand!", "Рана 1", "Ожог 1", "GM"]
    ids = [table.gm("add-unit", name=name).event("CharacterAdded")["character"] for name in names]
    assert (ids[:2], len({*ids, "gm"})) == (["brigand", "brigand-2"], 6)
    with table.refusing(code="name-taken"):
        table.gm("add-character", name=" brigand")
    table.gm("add-unit", id="another", name="Brigand")


@pytest.mark.parametrize("game", ["fated-hand", "hand-of-exhaustion"])
def test_a_newcomer_in_a_session_reports_their_real_cards_by_character(new_table, game):
    table = new_table(game, "table")
    table.gm("start-session")
    ready = table.request("GM", "GET", f"/v1/games/{game}")["ready_made"][0] | {"id": None}
    with table.refusing(code="cards-needed") as refused:
        table.gm("add-character", **ready)
    (need,) = refused.value.problem["needed"]
    cards = [card["id"] for card in need["options"][: need["count"]]]
    table.gm("add-character", **ready, drawn={need["character"]: cards})
    assert table.pile(need["character"], "hand").split() == cards


@pytest.mark.parametrize("sees", [True, False])
def test_a_card_that_the_deck_has_already_is_added_all_the_same(new_table, sees):
    table = new_table("fated-hand", gm_sees_hands=sees)
    table.add("sefa", deck=[skill("Cleave", copies=2), skill("Feint")])
    cards = [skill("Cleave", copies=3), skill("Feint"), skill("Parry")]
    answer = table.gm("amend-character", character="sefa", add_cards=cards)
    assert deck_list(table, "sefa") == {"Cleave": 5, "Feint": 2, "Parry": 1}
    assert ("cleave-" in json.dumps(answer.events)) == sees
    properties.check_conservation(table)


@pytest.mark.parametrize("game", ["fated-hand", "worlds-that-remember"])
def test_more_copies_of_a_card(new_table, game):
    table = new_table(game)
    table.add("sefa")
    before, card = deck_list(table, "sefa"), table.get("GM", "/characters/sefa")["cards"][0]
    table.gm("amend-character", character="sefa", more_copies=[{"card": card["id"], "copies": 2}])
    assert deck_list(table, "sefa") - before == {card["name"]: 2}
    with table.refusing(code="too-many-cards"):
        table.gm("amend-character", character="sefa", more_copies=[{"card": card["id"], "copies": 1000}])


def test_asking_for_copies_tells_a_gm_who_sees_no_hands_nothing(new_table):
    table = new_table("fated-hand", gm_sees_hands=False)
    table.add("sefa", deck=[skill("Cleave")])
    for card in ("cleave", "feint"):
        with table.refusing(code="hidden-cards"):
            table.gm("amend-character", character="sefa", more_copies=[{"card": card}])


@pytest.mark.parametrize("in_session", [True, False])
def test_a_new_deck_replaces_the_skills_and_keeps_the_conditions(new_table, in_session):
    table = new_table("fated-hand", gm_sees_hands=False)
    table.add("sefa", deck=[skill("Cleave", copies=8)])
    table.join("Watcher", "spectator")
    table.gm("start-session")
    table.do("sefa", "burn", card=table.cards("sefa")[0]["id"])
    table.gm("gain-condition", character="sefa", condition="wounded", cause="world")
    if not in_session:
        table.gm("end-session")
    answer = table.gm("amend-character", character="sefa", deck=[skill("Wounded", copies=9)])
    if not in_session:
        table.gm("start-session")
    cards = table.get("sefa", "/characters/sefa")["cards"]
    assert Counter(card["kind"] for card in cards) == {"skill": 9, "condition": 1}
    assert (table.count("sefa", "hand"), table.sheet("sefa")["burns"]) == (5, [])
    assert "wounded-9" not in json.dumps(answer.events)
    properties.check_conservation(table)
    properties.check_secrecy(table, "Watcher", random.Random(1))
