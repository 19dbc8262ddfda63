import pytest


@pytest.mark.parametrize("condition", ["exhausted", "starving"])
def test_being_worn_down_tires_and_adds_a_d4_to_one_roll(party, condition):  # WR-3
    party.gain(condition, ready=True)
    assert party.ana["fatigue"] == 1
    assert party.act("a", d4=[2]).event("ActionRolled")["data"]["aspects"] == {"cost": 2}
    assert party.pool("b") == ""


@pytest.mark.parametrize(
    ("condition", "context", "dice"),
    [
        ("wounded", "physical", "d4"),
        ("wounded", "PHYSICAL", "d4"),
        ("wounded", "social", ""),
        ("shaken", "social", "d10"),
        ("shaken", "social quiet", ""),
        ("indebted", "bargain", "d10"),
        ("indebted", "social", ""),
    ],
)
def test_a_lasting_effect_presses_while_its_card_is_unready(party, condition, context, dice):  # WR-3
    party.gain(condition)
    assert party.pool("a", *context.split()) == dice


def test_two_cards_of_a_condition_press_twice(party):  # WR-3
    party.gain("indebted")
    party.gain("indebted")
    assert party.pool("a", "bargain") == "d10 d10"


def test_shaken_bars_support_until_the_scene_ends(party):  # WR-3, WR-16
    party.gain("shaken", ready=True)
    party.do("bo", "play", card="a")
    with party.refusing("WR-16", "support-barred"):
        party.do("ana", "support", card="a")
    party.gm("cancel-pending")
    party.scene("", "d")
    party.do("bo", "play", card="b")
    assert "ActionSupported" in party.do("ana", "support", card="a").types


def test_haunted_gives_a_tag_for_the_scene(party):  # WR-3
    party.gain("haunted", ready=True)
    assert party.ana["tags"] == ["Strong", "Sly", "Haunted"]
    party.gm("end-scene")
    assert party.ana["tags"] == ["Strong", "Sly"]


def test_haunted_draws_attention_at_a_sessions_first_high_opportunity(new_party):  # WR-3
    party = new_party(deck=[{"name": "x", "die": "d12", "copies": 5}], ready_size=5)
    party.scene("x x x x x", "a b c d e")
    party.gain("haunted")

    def attention_after(card, opportunity):
        party.act(card, d12=[opportunity])
        return party.board["attention"]

    assert [attention_after("x-1", 8), attention_after("x-2", 9), attention_after("x-3", 12)] == [0, 1, 1]
    party.gm("end-session")
    party.gm("start-session")
    assert attention_after("x-4", 9) == 2


def test_indebted_notes_a_debt_that_an_effect_can_strike_off(party):  # WR-3
    party.gain("indebted", ready=True)
    assert party.ana["debts"] == 1
    party.effects({"debt": -5})
    assert party.ana["debts"] == 0


def test_starving_triggers_as_each_session_starts_wherever_it_lies(party):  # WR-3
    party.gain("starving")
    party.gm("end-session")
    assert "ConditionTriggered" in party.gm("start-session").types
    assert (party.ana["fatigue"], party.ana["conditions"][0]["pile"]) == (1, "unready")
    party.do("ana", "remove-condition", card="starving-1", cause="world", source="Supper")
    party.gm("end-session")
    assert party.gm("start-session").types == ["SessionStarted"]
