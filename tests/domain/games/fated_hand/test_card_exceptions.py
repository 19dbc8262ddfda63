"""What a card, or the GM, may allow beyond the usual: other timings, reactive Burns and other costs."""

import pytest

from tests.support.fated_hand import EXCEPTIONS, fight, scene

HAND = " ".join(card["name"].lower() for card in EXCEPTIONS)


@pytest.fixture
def own_turn(new_table):
    return fight(new_table, deck=EXCEPTIONS, hand=HAND)


@pytest.fixture
def off_turn(new_table):
    return fight(new_table, "ghoul", deck=EXCEPTIONS, hand=HAND)


def attack(table):
    return table.do("ghoul", "play", card="cleave", target="kael")


def offered(table, verb, member="kael"):
    return [one for one in table.get(member, "/actions")["actions"] if one["command"] == f"fated-hand.{verb}"]


def reacts(outcome):
    return outcome.event("ActionDeclared")["data"]["action"]["reaction"]


@pytest.mark.parametrize("card", ["jab", "shout"])
def test_a_card_may_serve_on_ones_turn_and_as_a_reaction(own_turn, off_turn, card):  # FH-2
    assert not reacts(own_turn.do("kael", "play", card=card))
    attack(off_turn)
    assert reacts(off_turn.do("kael", "play", card=card))


def test_only_a_card_for_any_time_is_played_off_turn_with_nothing_open(off_turn):  # FH-2
    assert [offer["label"] for offer in offered(off_turn, "play")] == ["Play Shout"]
    with off_turn.refusing("FH-2", "out-of-turn"):
        off_turn.do("kael", "play", card="jab")
    assert not reacts(off_turn.do("kael", "play", card="shout"))
    assert "ActionResolved" in off_turn.do("ghoul", "pass").types
    assert off_turn.board["active"] == "ghoul"


def test_a_card_may_allow_its_own_reactive_burn(off_turn):  # FH-20, FH-21
    attack(off_turn)
    (offer,) = offered(off_turn, "burn")
    assert [option["value"] for option in offer["choices"]["card"]["options"]] == ["reflex", "flinch"]
    with off_turn.refusing("FH-21"):
        off_turn.do("kael", "burn", card="plain")
    for card in ("reflex", "flinch"):
        off_turn.do("kael", "burn", card=card)
    assert [burn["goes_to"] for burn in off_turn.sheet("kael")["burns"]] == ["discard", "exhaust"]


def test_a_reaction_may_grant_burns_while_it_is_open(off_turn):  # FH-21
    attack(off_turn)
    off_turn.do("kael", "play", card="brace")
    for card in ("plain", "reflex"):
        off_turn.do("kael", "burn", card=card)
    assert [burn["goes_to"] for burn in off_turn.sheet("kael")["burns"]] == ["exhaust", "discard"]
    off_turn.gm("resolve")
    with off_turn.refusing("FH-21"):
        off_turn.do("kael", "burn", card="spare")


def test_an_ongoing_card_may_grant_burns_until_it_ends(own_turn):  # FH-21
    own_turn.do("kael", "play", card="vigil")
    own_turn.gm("resolve")
    own_turn.do("kael", "end-activation")
    own_turn.do("kael", "burn", card="plain")
    own_turn.do("kael", "end-effect", card="vigil")
    with own_turn.refusing("FH-21"):
        own_turn.do("kael", "burn", card="spare")


def test_the_wait_for_a_reaction_is_the_same_whatever_the_hand_allows(new_table):  # FH-15
    def waits(hand):
        table = fight(new_table, "ghoul", deck=EXCEPTIONS, hand=hand)
        attack(table)
        return table.get("GM")["waiting_for"]

    assert waits("plain spare") == waits("reflex shout")


def test_health_is_paid_as_the_action_is_declared_and_is_not_refunded(own_turn):  # FH-10, FH-11
    paid = own_turn.do("kael", "play", card="bleed").event("HealthPaid")
    assert paid["text"] == "Kael pays 4 health for Bleed, and has 6 left."
    own_turn.gm("interrupt")
    assert own_turn.sheet("kael")["health"] == 6


def test_nobody_pays_their_last_point_of_health(new_table):  # FH-10
    table = scene(new_table, HAND, deck=EXCEPTIONS, health=4, abilities=[{"name": "Rite", "health_cost": 3}])
    assert "Play Bleed" not in [offer["label"] for offer in offered(table, "play")]
    with table.refusing("FH-10", "cannot-pay"):
        table.do("kael", "play", card="bleed")
    table.do("kael", "use", ability="rite", pay=["plain"])
    assert table.sheet("kael")["health"] == 1


def test_the_gm_may_demand_health(own_turn):  # FH-12
    own_turn.do("kael", "play", card="plain")
    with own_turn.refusing(status=422):
        own_turn.gm("demand-cost", count=0)
    own_turn.gm("demand-cost", count=0, health=7)
    with own_turn.refusing("FH-12", "cost-due"):
        own_turn.gm("resolve")
    assert own_turn.do("kael", "pay").types == ["HealthPaid", "CostMet"]
    arose = own_turn.gm("demand-cost", health=3).event("ComplicationArose")
    assert arose["text"] == "A serious complication: Kael owes 3 health, and cannot spare it."
    own_turn.gm("adjudicate")
    assert "ActionResolved" in own_turn.gm("resolve").types


def test_the_gm_adjudicates_any_open_action_without_a_demand(off_turn):  # FH-12
    with off_turn.refusing("FH-12"):
        off_turn.gm("adjudicate")
    attack(off_turn)
    off_turn.do("kael", "play", card="jab")
    assert [offer["character"] for offer in offered(off_turn, "adjudicate", "GM")] == ["ghoul", "kael"]
    assert off_turn.gm("adjudicate", narration="The rope frays").events[0]["character"] == "kael"
    off_turn.gm("adjudicate", character="ghoul", proceeds=False)
    assert [action["character"] for action in off_turn.board["open_actions"]] == ["kael"]


def test_a_player_asks_for_a_draw_step_whatever_the_gm_confirms(new_table):  # FH-23
    table = scene(new_table, "plain spare", deck=EXCEPTIONS)
    table.do("kael", "burn", card="plain")
    assert [offer["needs_approval"] for offer in offered(table, "draw-step")] == [True]
    asked = table.do("kael", "draw-step")
    assert [event["text"] for event in asked.events] == ["Kael asks for a Draw step."]
    table.gm("approve", request=asked.position, drawn=["jab"])
    assert (table.pile("kael", "hand"), table.sheet("kael")["burns"]) == ("spare jab", [])


def test_something_trivial_is_done_at_any_time_by_anyone_standing(off_turn):  # FH-1
    assert off_turn.do("kael", "act", trivial=True).types == ["TrivialActionTaken"]
    attack(off_turn)
    assert [offer["label"] for offer in offered(off_turn, "act")] == ["Do something trivial"]
    off_turn.do("kael", "act", trivial=True)
    off_turn.gm("harm", character="kael", amount=10)
    with off_turn.refusing("FH-27"):
        off_turn.do("kael", "act", trivial=True)
