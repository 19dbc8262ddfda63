import pytest


def scars(party):
    return [scar["id"] for scar in party.ana["scars"]]


def test_being_harmed_twice_in_a_scene_calls_for_a_check(party):  # WR-17
    party.gain("shaken")
    party.gain("exhausted")
    party.gain("haunted")
    party.do("bo", "gain-condition", condition="wounded", cause="world")
    with party.refusing(code="dice-needed") as raised:
        party.gain("wounded")
    assert [need["die"] for need in raised.value.problem["needed"]] == ["trauma"]
    party.scene("", "")
    assert party.gain("wounded").types == ["ConditionGained"]


def test_harm_between_scenes_calls_for_no_check(new_party):  # WR-17
    party = new_party()
    party.gain("exhausted")
    party.gain("wounded")
    party.scene()
    assert party.gain("starving").types == ["ConditionGained"]


@pytest.mark.parametrize(
    ("context", "fate", "cost", "checks"),
    [
        (["dangerous"], 15, 4, 1),
        (["dangerous"], 3, 1, 1),
        (["dangerous"], 1, 4, 1),
        (["dangerous"], 4, 3, 0),
        ([], 1, 4, 0),
    ],
)
def test_a_dangerous_roll_that_goes_badly_calls_for_one_check(  # WR-17
    party, context, fate, cost, checks
):
    party.effects({"next_roll_die": "d4"})
    assert party.act("a", fate, context=context, d4=[cost], trauma=[1]).types.count("TraumaChecked") == checks


@pytest.mark.parametrize(
    ("second", "die", "conditions", "scarred"),
    [
        ("starving", 1, "exhausted-1", True),
        ("starving", 3, "exhausted-1", True),
        ("starving", 4, "exhausted-1 starving-1", False),
        ("exhausted", 6, "exhausted-1", True),
    ],
)
def test_the_check_takes_the_place_of_the_gain(party, second, die, conditions, scarred):  # WR-18
    party.gain("exhausted")
    party.gain(second, rolled={"trauma": [die]})
    assert (party.conditions, bool(scars(party))) == (conditions, scarred)


def test_any_other_check_is_about_wounded(party):  # WR-17, WR-18
    party.gain("exhausted")
    assert party.effects({"trauma_check": True}, rolled={"trauma": 5}).types.count("TraumaChecked") == 1
    assert (party.conditions, scars(party)) == ("exhausted-1 wounded-1", [])
    assert "Wounded already" in party.effects({"trauma_check": True}, rolled={"trauma": 5}).text
    assert (party.conditions, scars(party)) == ("exhausted-1 wounded-1", ["scar-1"])


def test_a_condition_that_was_to_arrive_ready_still_does_after_the_check(party):  # WR-18
    party.gain("wounded")
    party.gain("exhausted", ready=True, rolled={"trauma": 6})
    assert party.held("ready") == "a b c exhausted-1"


def test_a_scar_is_no_card_outlasts_downtime_and_adds_a_d4_where_it_bears(party):  # WR-19
    party.effects({"scar": True})
    assert party.pool("a", "climbing") == ""
    party.do("ana", "name-scar", scar="scar-1", name="Bad knee", contexts=["Climbing", "running"])
    party.downtime()
    party.do("ana", "recover")
    assert party.ana["scars"] == [{"id": "scar-1", "name": "Bad knee", "contexts": ["climbing", "running"]}]
    assert (party.pool("a", "climbing", "running"), party.pool("a", "social")) == ("d4", "")
    assert party.count("ana", "ready") + party.count("ana", "unready") == 8


def test_only_the_gm_changes_a_scar_that_is_settled(party):  # WR-19
    party.effects({"scar": "Limp"})
    party.do("ana", "name-scar", scar="scar-1", name="Limp", contexts=["physical"])
    with party.refusing("WR-19", status=403):
        party.do("ana", "name-scar", scar="scar-1", name="Limp", contexts=["knitting"])
    with party.refusing(status=404):
        party.do("ana", "name-scar", scar="scar-2", name="Limp")
    party.gm("name-scar", character="ana", scar="scar-1", name="Limp", contexts=["running"])
    assert party.ana["scars"][0]["contexts"] == ["running"]
