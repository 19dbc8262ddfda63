import pytest

from tests.support.fated_hand import PLAIN, ambush, current, fight, resolve, scene


def weary(new_table, **fields):
    """Kael has 1 health of 9, a card in Discard, two in Exhaust, and a third Burning towards it."""
    table = scene(new_table, "sunder feint mend flare cleave", health=9, **fields)
    for card, pay in (("sunder", ["feint"]), ("mend", [])):
        table.do("kael", "play", card=card, pay=pay)
        resolve(table)
    table.do("kael", "burn", card="flare")
    table.gm("harm", character="kael", amount=8)
    return table


def gain(table, condition, ready=False):
    return table.gm("gain-condition", character="kael", condition=condition, cause="failure", ready=ready)


@pytest.mark.parametrize(
    ("kind", "cards", "exhaust", "health"),
    [
        ("breather", [], "sunder mend flare", 1),
        ("short", ["flare", "sunder"], "mend", 6),
        ("full", [], "", 9),
    ],
)
def test_each_rest_gives_back_its_share(new_table, kind, cards, exhaust, health):  # FH-30
    table = weary(new_table)
    rest = table.do("kael", "rest", kind=kind, cards=cards)
    assert rest.types == ["BurnsExpired", "RestTaken", "DeckShuffled"]
    assert [table.pile("kael", pile) for pile in ("hand", "active", "discard")] == ["cleave", "", ""]
    assert (table.pile("kael", "exhaust"), table.sheet("kael")["health"]) == (exhaust, health)
    returned = {card["id"] for move in rest.event("RestTaken")["moves"] for card in move["cards"]}
    assert returned == {"feint", "sunder", "mend", "flare"} - set(exhaust.split())


@pytest.mark.parametrize(
    ("kind", "cards", "status"),
    [("short", "", 409), ("short", "mend", 409), ("short", "mend feint", 409), ("full", "mend", 422)],
)
def test_a_short_rest_chooses_exactly_half_of_exhaust(new_table, kind, cards, status):  # FH-30
    table = weary(new_table)
    with table.refusing("FH-30", status=status):
        table.do("kael", "rest", kind=kind, cards=cards.split())


def test_nobody_rests_in_a_round(new_table):  # FH-30
    table = fight(new_table)
    with table.refusing("FH-30", "in-round"):
        table.do("kael", "rest", kind="breather")


def test_a_players_rest_waits_for_the_gm(new_table):  # FH-30
    table = weary(new_table, settings={"gm_confirms": "recovery"})
    asked = table.do("kael", "rest", kind="full")
    assert table.sheet("kael")["health"] == 1
    table.gm("approve", request=asked.position, changes={"kind": "short", "cards": ["mend", "flare"]})
    assert table.sheet("kael")["health"] == 6


@pytest.mark.parametrize(("resting", "health"), [("gm", 4), ("ghoul", 10)])
def test_the_gms_piles_rest_too(new_table, resting, health):  # FH-30
    table = ambush(new_table)
    table.do("ghoul", "burn", card="cleave")
    table.gm("harm", character="ghoul", amount=6)
    table.gm("rest", character=resting, kind="full")
    assert (table.count("gm", "deck"), table.sheet("ghoul")["health"]) == (8, health)


def test_a_condition_is_shuffled_in_and_triggers_in_public_each_time_it_is_drawn(new_table):  # FH-31
    table = scene(new_table, "a b c d e", deck=PLAIN, settings={"recycle_exhausts": 0})
    assert gain(table, "starving").types == ["ConditionGained", "DeckShuffled"]
    for discarded, health in (("a", 9), ("starving-1", 8)):
        table.do("kael", "discard", cards=[discarded])
        table.gm("draw-step", character="kael", drawn=["starving-1"])
        assert (table.pile("kael", "hand"), table.sheet("kael")["health"]) == ("b c d e starving-1", health)
    triggers = table.events(type="ConditionTriggered", **{"as": "public"})
    assert [event["data"]["card"]["name"] for event in triggers] == ["Starving", "Starving"]
    assert table.gm("start-round").types == ["RoundStarted"]


@pytest.mark.parametrize(
    ("command", "body"),
    [
        ("play", {"card": "shaken-1"}),
        ("burn", {"card": "shaken-1"}),
        ("act", {"burn": "shaken-1"}),
        ("act", {"pay": ["shaken-1"]}),
        ("play", {"card": "sunder", "pay": ["shaken-1"]}),
        ("move", {"to": "near", "pay": ["shaken-1"]}),
    ],
)
def test_a_condition_is_no_skill_card(new_table, command, body):  # FH-31
    table = scene(new_table)
    gain(table, "shaken", ready=True)
    with table.refusing("FH-31", "not-a-skill"):
        table.do("kael", command, **body)


@pytest.mark.parametrize(
    ("kind", "safe", "left"), [("full", True, 0), ("full", False, 2), ("short", True, 2)]
)
def test_only_a_full_rest_in_safety_trashes_conditions(new_table, kind, safe, left):  # FH-31
    table = scene(new_table)
    gain(table, "wounded", ready=True)
    gain(table, "wounded")
    removed = table.do("kael", "rest", kind=kind, safe=safe).event("RestTaken")["data"]["conditions_removed"]
    assert (len(table.sheet("kael")["conditions"]), len(removed)) == (left, 2 - left)
    assert table.pile("kael", "trash").split() == [card["id"] for card in removed]


def test_effects_give_and_trash_conditions(new_table):  # FH-31
    table = ambush(new_table, hand="balm", gm_hand="hex")
    gain(table, "wounded")
    table.do("ghoul", "play", card="hex", target="kael")
    resolve(table)
    table.do("kael", "play", card="balm")
    resolve(table)
    assert [card["id"] for card in table.sheet("kael")["conditions"]] == ["haunted-1"]
    table.gm("remove-condition", character="kael", card="haunted-1", cause="relic")
    assert table.pile("kael", "trash") == "wounded-1 haunted-1"
    with table.refusing("FH-31", "card-not-held"):
        table.gm("remove-condition", character="kael", card="haunted-1", cause="relic")


@pytest.mark.parametrize(
    ("target", "settings", "code"),
    [("ghoul", {}, "gm-unit"), ("kael", {"conditions": False}, "conditions-off")],
)
def test_a_condition_that_cannot_be_gained_does_not_hold_up_an_action(
    new_table, target, settings, code
):  # FH-31
    table = ambush(new_table, hand="hex", settings=settings)
    with table.refusing("FH-31", code):
        table.gm("gain-condition", character=target, condition="wounded", cause="world")
    table.do("kael", "play", card="hex", target=target)
    assert table.gm("resolve").types == ["ActionResolved", "EffectSkipped", "DamageTaken"]


@pytest.mark.parametrize(
    ("condition", "attributes", "health"),
    [
        ("wounded", "2 2 2 2 1", 10),
        ("exhausted", "3 1 2 2 1", 10),
        ("shaken", "3 2 2 1 1", 10),
        ("haunted", "3 2 2 2 0", 10),
        ("indebted", "3 2 2 2 1", 10),
        ("starving", "3 2 2 2 1", 9),
    ],
)
def test_a_condition_does_its_harm_only_from_the_hand(new_table, condition, attributes, health):  # FH-32
    table = scene(new_table)
    gain(table, condition)
    gain(table, condition, ready=True)
    assert (current(table), table.sheet("kael")["health"]) == (attributes, health)
    assert table.get("GM", **{"as": "public"})["characters"]["kael"]["sheet"] == table.sheet("kael")
    table.do("kael", "discard", cards=[f"{condition}-2"])
    assert current(table) == "3 2 2 2 1"


def test_a_table_defines_conditions_of_its_own(new_table):  # FH-32
    table = scene(new_table)
    with table.refusing(code="condition-not-found", status=404):
        gain(table, "bog-fever")
    with table.refusing("FH-32", "id-taken"):
        table.gm("define-condition", name="Wounded")
    table.gm("define-condition", name="Bog Fever", on_ready=[{"damage": 2}], while_held={"wits": -2})
    gain(table, "bog-fever", ready=True)
    table.gm("define-condition", name="Bog Fever", while_held={"might": -3})
    assert (current(table), table.sheet("kael")["health"]) == ("3 2 0 2 1", 8)


def test_a_condition_that_breeds_and_draws_itself_comes_to_a_stop(new_table):  # FH-32
    table = new_table("fated-hand", seed=1)
    table.add("kael", deck=PLAIN)
    table.gm("start-session")
    table.gm("define-condition", name="Swarm", on_ready=[{"gain_condition": "swarm"}, {"draw": 1}])
    types = gain(table, "swarm", ready=True).types
    assert (types.count("ConditionTriggered"), types.count("TriggersStopped")) == (50, 1)


def test_a_condition_is_drawn_in_the_open_and_the_cards_around_it_are_not(new_table):  # FH-31
    table = scene(new_table, "a b c", deck=PLAIN)
    gain(table, "wounded")
    table.do("kael", "discard", cards=["a", "b", "c"])
    table.gm("draw-step", character="kael", drawn=["d", "wounded-1", "e"])
    drawn = table.events(type="CardsDrawn", **{"as": "public"})[-1]
    assert [card["id"] for move in drawn["moves"] for card in move.get("cards", ())] == ["wounded-1"]
    assert table.pile("kael", "hand") == "d wounded-1 e"
