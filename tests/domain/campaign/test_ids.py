"""Distinct names never share an id."""

import msgspec
import pytest

from tests.support.memory import MemoryTable

FH, HA, WR = "fated-hand", "halcyon-aces", "worlds-that-remember"
PAIRS = [("Рана 1", "Ожог 1"), ("Благословение огня", "Благословение воды"), ("Curse", "Curse+")]


def add(table, **fields):
    ready = table.campaign.rulebook.game.ready_made[0]
    table.gm("add-character", **msgspec.to_builtins(ready) | {"id": "kael", "name": "Kael"} | fields)


def conditions(table):
    return {id: (each.name, each.text) for id, each in table.campaign.state.table.defined_conditions.items()}


@pytest.mark.parametrize("game", [FH, WR])
@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_second_condition_does_not_replace_the_first(game, first, second):
    table = MemoryTable(game, seed=1)
    table.gm("define-condition", name=first)
    [plain] = conditions(table)
    table.gm("define-condition", name=second)
    table.gm("define-condition", name=f" {second} ", text="Anew")
    assert list(conditions(table).values()) == [(first, ""), (f" {second} ", "Anew")]
    assert next(iter(conditions(table))) == plain and "_" not in plain


@pytest.mark.parametrize("game", [FH, WR])
def test_a_name_with_the_slug_of_a_built_in_condition_is_another_condition(game):
    table = MemoryTable(game, seed=1)
    table.gm("define-condition", name="Wounded+")
    assert list(conditions(table).values()) == [("Wounded+", "")]
    with table.refusing(code="id-taken"):
        table.gm("define-condition", name="WOUNDED")


def test_a_second_location_does_not_replace_the_first():
    table = MemoryTable(WR, seed=1)
    for body in ({"name": "Башня 1", "safe": True}, {"name": "Пещера 1"}, {"id": "mill"}, {"name": "Mill"}):
        table.gm("set-location", **body)
    places = table.campaign.state.table.locations.values()
    assert [(p.name, p.safe) for p in places] == [("Башня 1", True), ("Пещера 1", False), ("Mill", False)]


@pytest.mark.parametrize("typed", ["Ожог 1", "1"])
def test_a_decks_own_condition_is_not_taken_for_one_of_the_tables(typed):
    table = MemoryTable(WR, seed=1)
    table.gm("define-condition", name="Рана 1")
    deck = [
        {"name": "Torch", "effects": [{"gain_condition": typed}]},
        {"name": "Ожог 1", "kind": "condition"},
    ]
    add(table, deck=deck)
    [effect] = table.campaign.state.holding("kael").cards["torch"].effects
    assert conditions(table)[effect.gain_condition] == ("Ожог 1", "")
    add(table, id="bo", name="Bo", deck=deck)
    assert len(conditions(table)) == 2


@pytest.mark.parametrize(("game", "field"), [(FH, "abilities"), (HA, "techniques")])
def test_abilities_with_one_slug_are_two(game, field):
    table = MemoryTable(game, seed=1)
    more = {"affinity": "body"} if game == HA else {}
    add(table, **{field: [{"name": name} | more for name in ("Jab+", "Jab")]})
    plus, plain = getattr(table.campaign.state.sheet("kael"), field)
    assert (plus.id[:4], plain.id) == ("jab_", "jab")


def test_an_added_card_is_no_copy_of_one_with_another_name():
    table = MemoryTable(FH, seed=1)
    add(table, deck=[{"name": "Jab", "custom_strip": True}])
    table.gm("amend-character", character="kael", add_cards=[{"name": "Jab+", "custom_strip": True}])
    assert len({card.design for card in table.campaign.state.holding("kael").cards.values()}) == 2
