"""No deck or card that a player may bring makes a command of the GM's, or of the table's, fail."""

import random

import pytest

from domain import limits

STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}
WORLDS = "worlds-that-remember"


def with_curse(table, who, effects, actions=1, **fields):
    """A character whose own deck defines a Condition, and who has two cards of it."""
    curse = {"name": f"Curse of {who}", "id": who, "kind": "condition", "on_ready": effects} | fields
    table.gm("add-character", id=who, name=who, deck=[{"name": "Go", "copies": actions}, curse])
    for _ in range(2):
        table.gm("gain-condition", character=who, condition=who, cause="world")


def next_session(table):
    table.gm("end-session")
    return table.gm("start-session")


@pytest.fixture
def worlds(host):
    """On a server, which alone holds a table to its size."""
    table = host.table(WORLDS, gm_confirms="nothing")
    table.gm("start-session")
    return table


@pytest.mark.parametrize("hundreds", [1, pytest.param(10, marks=pytest.mark.long)])
def test_five_decks_full_of_starving_stop_neither_a_session_nor_anothers_triggers(worlds, hundreds):
    deck = [{"name": "Fast", "effects": [{"gain_condition": "starving"}] * limits.LIST_ITEMS}]
    for who in "abcde":
        worlds.add(who, deck=deck)
        for _ in range(hundreds):
            worlds.gm("apply-effects", character=who, effects=deck[0]["effects"][:99])
    worlds.add("last")
    worlds.do("last", "gain-condition", condition="starving", cause="world")
    assert next_session(worlds).types.count("TriggersStopped") == 5
    assert worlds.sheet("last")["fatigue"] == 1
    worlds.gm("start-scene")


@pytest.mark.long
def test_hands_full_of_starving_do_not_stop_a_round(host, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_PER_COMMAND", 1000)
    table = host.table("fated-hand")
    table.gm("start-session")
    fast = {"name": "Fast", "cost": 1, "effects": [{"gain_condition": "starving"}] * 20}
    for who in "abcdefghijklmnopqrst":
        table.add(who, deck=[{"name": "Jab", "copies": 3, "burn": STRIP}], hand_size=50, abilities=[fast])
        for card in ("jab-1", "jab-2", "jab-3"):
            table.do(who, "use", ability="fast", pay=[card])
            table.gm("resolve")
    assert "TriggersStopped" in table.gm("start-round").types


@pytest.mark.parametrize(
    "effect", [{"gain_ready_condition": "ana"}, {"ready": 20}, {"ready_condition": "ana"}, {"discard": 20}]
)
@pytest.mark.parametrize("times", [1, 10, limits.LIST_ITEMS])
def test_a_condition_that_feeds_on_itself_does_not_stop_a_session_or_a_scene(worlds, effect, times):
    with_curse(worlds, "ana", [effect] * times, each_session=True, then_discard=True)
    next_session(worlds)
    assert worlds.gm("start-scene").types[0] == "SceneStarted"


@pytest.mark.parametrize(
    ("effect", "fill"),
    [
        ({"scar": True}, [{"scar": True}] * limits.SCARS),
        ({"tag": "One more"}, [{"tag": f"Tag {n}"} for n in range(limits.TAGS)]),
        ({"scene_tag": "One more"}, [{"tag": f"Tag {n}"} for n in range(limits.TAGS)]),
        ({"gain_condition": "shaken"}, [{"gain_condition": "shaken"}] * (limits.CONDITIONS_BESIDE_DECK - 2)),
    ],
)
def test_an_effect_that_finds_no_room_is_skipped(worlds, effect, fill):
    with_curse(worlds, "ana", [effect, {"fatigue": 1}], actions=limits.DECK_CARDS - 1, each_session=True)
    worlds.gm("apply-effects", character="ana", effects=fill)
    assert next_session(worlds).types.count("EffectSkipped") == 2
    assert worlds.sheet("ana")["fatigue"] == 2


def test_a_roll_goes_on_when_its_scar_finds_no_room(new_table):
    table = new_table(WORLDS, "table")
    table.add("ana", deck=[{"name": "Go"}])
    table.gm("start-session")
    table.gm("apply-effects", character="ana", effects=[{"scar": True}] * limits.SCARS)
    table.gm("start-scene", drawn=["go"])
    table.do("ana", "play", card="go", context="dangerous")
    assert "EffectSkipped" in table.gm("roll", rolled={"d20": [1], "trauma": [1]}, drawn=["go"]).types


def test_a_real_table_is_never_asked_for_more_trauma_checks_than_it_can_report(new_table):
    table = new_table(WORLDS, "table")
    table.gm("start-session")
    for who in "abcdefgh":
        with_curse(table, who, [{"trauma_check": True}] * 7, each_session=True)
    table.gm("end-session")
    assert "TraumaChecked" in table.gm("start-session", rolled={"trauma": [1] * limits.LIST_ITEMS}).types


@pytest.mark.parametrize("game", ["fated-hand", WORLDS])
def test_the_largest_deck_is_no_shield_against_a_condition_or_an_amendment(new_table, game):
    table = new_table(game, seed=1)
    card = {"name": "Go", "copies": limits.DECK_CARDS} | ({"burn": STRIP} if game != WORLDS else {})
    table.add("ana", deck=[card])
    table.gm("start-session")
    for condition in ("shaken", "indebted"):
        table.gm("gain-condition", character="ana", condition=condition, cause="world")
    table.gm("amend-character", character="ana", remove_cards=["go-1"])
    assert len(table.sheet("ana")["conditions"]) == 2


@pytest.mark.parametrize(("limit", "size"), [("TABLE_BYTES", 0), ("COMMAND_BYTES", 200_000)])
def test_long_conditions_that_breed_stop_short_of_the_limits_on_size(worlds, monkeypatch, limit, size):
    with_curse(worlds, "ana", [{"gain_condition": "ana"}] * 13, each_session=True, text="🃏" * 10_000)
    monkeypatch.setattr(limits, limit, size)
    for _ in range(3):
        assert "EffectSkipped" in next_session(worlds).types
    worlds.gm("start-scene")
    worlds.gm("set-location", name="The Inn")


def test_a_players_decks_leave_the_reserve_of_a_full_table_to_the_gm(worlds, monkeypatch):
    worlds.join("ana")
    monkeypatch.setattr(limits, "TABLE_BYTES", 0)
    with worlds.refusing(code="table-full"):
        worlds.send("ana", "add-character", name="Ana")
    worlds.gm("add-character", name="Ana")


def test_a_deck_cannot_use_up_the_gms_room_to_define_conditions(worlds):
    worlds.join("ana")
    rows = [{"name": f"Ill {n}", "kind": "condition"} for n in range(limits.DEFINED_CONDITIONS + 1)]
    with worlds.refusing(code="too-many-conditions"):
        worlds.send("ana", "add-character", name="Ana", deck=[{"name": "Go"}, *rows])
    worlds.send("ana", "add-character", name="Ana", deck=[{"name": "Go"}, *rows[1:]])
    assert worlds.gm("define-condition", name="Fever").types == ["ConditionDefined"]


@pytest.mark.long
@pytest.mark.parametrize("readying", ["random", "chosen"])
@pytest.mark.parametrize("characters", [1, 7, 40, limits.CHARACTERS])
def test_a_table_of_random_curses_always_goes_on(host, characters, readying):
    chance = random.Random(characters)
    table = host.table(WORLDS, readying=readying, ready_size=20)
    table.gm("start-session")
    for who in (f"c{number}" for number in range(characters)):
        effects = [{"ready": 1}, {"ready": 20}, {"discard": 20}, {"trauma_check": True}, {"scar": True}]
        effects += [{name: who} for name in ("gain_condition", "gain_ready_condition", "ready_condition")]
        chosen = chance.choices(effects, k=chance.choice([0, 1, 1, 2, 5, 100]))
        with_curse(table, who, chosen, each_session=True, then_discard=chance.random() < 0.7, harm=True)
    for _ in range(2):
        for outcome in (next_session(table), table.gm("start-scene")):
            assert len(outcome.types) < limits.EVENTS_PER_COMMAND * 0.9
