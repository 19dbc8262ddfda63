from collections import Counter
from fractions import Fraction
from itertools import product


def explained(party, path):
    (found,) = [e for e in party.get("bo", "/characters/ana")["explanations"] if e["path"] == path]
    return [(part["label"], part["amount"], part["rule"], part["positions"]) for part in found["parts"]]


def test_the_odds_of_a_tier_are_those_of_the_fate_die(party):
    assert party.get("bo", "/odds", character="ana")["fraction"] == "13/20"
    assert party.get("bo", "/odds", character="ana", tier="strong")["fraction"] == "3/20"


def test_the_odds_of_the_open_action_match_an_enumeration_of_its_dice(party):
    party.effects({"next_roll_die": "d4"}, {"gain_condition": "wounded"})
    tags = [{"tag": "Sly", "approach": "careful"}, {"tag": "Fog", "approach": "forceful"}]
    party.do("ana", "play", card="a", tags=tags, context=["physical", "dangerous"])
    party.do("bo", "support", card="a")
    tiers = (
        ["catastrophe"] * 3 + ["failure"] * 4 + ["costly"] * 4 + ["clean"] * 5 + ["strong"] * 3 + ["twist"]
    )
    rolls, counts = list(product(tiers, *(range(1, sides + 1) for sides in (4, 4, 6, 6, 8)))), Counter()
    for tier, cost, cost_2, control, control_2, effect in rolls:
        counts.update(
            [tier, f"cost {max(cost, cost_2)}", f"control {max(control, control_2)}", f"effect {effect}"]
        )
        counts["trauma check"] += tier == "catastrophe" or 4 in (cost, cost_2)
    outcomes = party.get("bo", "/odds", character="ana")["outcomes"]
    assert {chance["outcome"]: Fraction(chance["fraction"]) for chance in outcomes} == {
        outcome: Fraction(count, len(rolls)) for outcome, count in counts.items()
    }


def test_fatigue_is_explained_by_each_change_since_it_was_last_set(party):
    party.effects({"fatigue": 7})
    corrected = party.gm("correct", character="ana", set={"fatigue": 2}).position
    tired = party.gain("exhausted", ready=True).event("FatigueChanged")["position"]
    forced = party.do("ana", "play", card="d", force_discard="a").event("FatigueChanged")["position"]
    assert explained(party, "fatigue") == [
        ("Earlier", 2, None, [corrected]),
        ("Exhausted", 1, "WR-3", [tired]),
        ("Forcing d", 1, "WR-11", [forced]),
    ]


def test_the_parts_of_fatigue_add_up_however_many_changes_there_were(party):
    party.effects(*[{"fatigue": 1}] * 30)
    parts = explained(party, "fatigue")
    assert (len(parts), sum(amount for _, amount, _, _ in parts)) == (13, 30)


def test_a_condition_is_explained_by_its_gain_and_its_latest_trigger(party):
    gained, triggered, _ = party.gain("shaken", ready=True).events
    assert explained(party, "conditions.0") == [
        ("Gained", None, "WR-6", [gained["position"]]),
        ("Last triggered", None, "WR-2", [triggered["position"]]),
    ]


def test_every_pile_is_public(party):
    party.join("Onlooker", "spectator")
    piles = party.get("Onlooker")["characters"]["ana"]["piles"]
    assert {name: len(pile["cards"]) for name, pile in piles.items()} == {
        "ready": 3,
        "unready": 5,
        "spent": 0,
        "trash": 0,
    }
