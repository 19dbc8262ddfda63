import pytest

from domain.games.worlds_that_remember.cards import WorldsEffect


def test_a_condition_is_a_card_and_the_sheet_follows_the_piles(party):  # WR-1
    party.gain("indebted")
    party.gain("indebted")
    assert party.held("unready") == "d e f g h indebted-1 indebted-2"
    party.move("indebted-1", "unready", "trash")
    assert [(c["id"], c["pile"]) for c in party.ana["conditions"]] == [("indebted-2", "unready")]


def test_a_condition_drawn_in_a_refill_triggers_and_takes_a_place(party):  # WR-1, WR-2, WR-12
    party.gain("exhausted")
    party.act("a")
    party.act("b")
    outcome = party.act("c", drawn="d exhausted-1 e")
    assert outcome.types[-4:] == ["CardsDrawn", "ConditionTriggered", "FatigueChanged", "NextRollDieAdded"]
    assert (party.held("ready"), party.ana["fatigue"]) == ("d e exhausted-1", 1)


def test_a_condition_triggers_each_time_it_becomes_ready(party):  # WR-2
    party.gain("exhausted", ready=True)
    assert "ConditionTriggered" not in party.scene("", "").types
    party.move("exhausted-1", "ready", "unready")
    party.effects({"ready": 1}, drawn=["exhausted-1"])
    assert party.ana["fatigue"] == 2


def test_a_correction_triggers_nothing(party):  # WR-2
    party.gain("exhausted")
    assert party.move("exhausted-1", "unready", "ready").types == ["Corrected"]


def test_a_condition_that_says_so_is_discarded_and_leaves_its_place_empty(new_party):  # WR-2, WR-12
    party = new_party()
    party.gm("define-condition", name="Cough", on_ready=[{"fatigue": 2}], then_discard=True)
    party.gain("cough")
    party.scene("a cough-1 b")
    assert (party.held("ready"), party.held("spent"), party.ana["fatigue"]) == ("a b", "cough-1", 2)


def test_a_condition_trashed_by_an_earlier_one_of_the_same_draw_does_not_trigger(new_party):  # WR-2
    party = new_party()
    party.gm("define-condition", name="Numb", on_ready=[{"remove_condition": "indebted"}])
    party.gain("numb")
    party.gain("indebted")
    party.scene("numb-1 indebted-1 a")
    assert (party.conditions, party.ana["debts"]) == ("numb-1", 0)


@pytest.mark.parametrize("readying", ["random", "chosen"])
def test_a_condition_that_keeps_readying_itself_comes_to_a_stop(new_table, readying):  # WR-2
    table = new_table("worlds-that-remember", readying=readying, seed=1)
    table.add("ana", deck=[{"name": "a"}])
    table.gm("define-condition", name="Rot", on_ready=[{"gain_condition": "rot"}, {"ready": 2}])
    table.gm("start-session")
    outcome = table.do("ana", "gain-condition", condition="rot", cause="world", ready=True)
    assert (outcome.types.count("ConditionTriggered"), outcome.types.count("TriggersStopped")) == (11, 1)


def test_a_condition_leaves_the_partys_tracks_alone_unless_it_names_them(party):  # WR-3
    for condition in ("exhausted", "shaken", "haunted", "indebted"):
        party.gain(condition, ready=True)
    assert (party.board["attention"], party.board["doom"]) == (0, 0)
    effects = [{"attention": 2}, {"doom": 1}, {"tag": "Marked"}, {"scar": "Brand"}]
    party.gm("define-condition", name="Branded", on_ready=effects)
    party.gain("branded", ready=True)
    assert (party.board["attention"], party.board["doom"]) == (2, 1)
    assert "Marked" in party.ana["tags"]
    assert [scar["name"] for scar in party.ana["scars"]] == ["Brand"]


def test_a_condition_pays_for_forcing_and_is_not_removed_by_it(party):  # WR-4
    party.gain("wounded", ready=True)
    outcome = party.do("ana", "play", card="d", force_discard="wounded-1")
    assert "WR-4" in outcome.event("CardsDiscarded")["rules"]
    assert (party.held("spent"), party.conditions) == ("d wounded-1", "wounded-1")


def test_a_condition_pays_for_support(party):  # WR-4
    party.gain("wounded", ready=True)
    party.do("bo", "play", card="a")
    party.do("ana", "support", card="wounded-1")
    assert (party.held("spent"), party.conditions) == ("wounded-1", "wounded-1")


def test_a_condition_is_played_only_if_it_says_so_and_is_ready(party):  # WR-5
    party.gain("wounded", ready=True)
    with party.refusing("WR-5"):
        party.do("ana", "play", card="wounded-1")
    party.gm("define-condition", name="Fury", playable=True)
    party.gain("fury", ready=True)
    party.gain("fury")
    with party.refusing("WR-5"):
        party.do("ana", "play", card="fury-2", force_discard="a")
    party.act("fury-1")
    assert party.held("spent") == "fury-1"


@pytest.mark.parametrize(
    ("fate", "cost_die", "causes"),
    [
        (3, False, "failure"),
        (7, False, "failure"),
        (8, False, "cost"),
        (12, False, ""),
        (20, True, "cost"),
        (4, True, "cost failure"),
    ],
)
def test_cost_and_failure_need_the_latest_roll_to_bear_them_out(party, fate, cost_die, causes):  # WR-6
    party.act("a", 9)
    if cost_die:
        party.effects({"next_roll_die": "d4"})
    party.act("b", fate, d4=[1])
    for cause in ("cost", "failure"):
        if cause in causes:
            assert party.gain("indebted", cause).event("ConditionGained")["data"]["cause"] == cause
            continue
        with party.refusing("WR-6"):
            party.gain("indebted", cause)


def test_only_the_characters_own_roll_in_this_scene_is_a_cause(party):  # WR-6
    party.act("a", 5)
    with party.refusing("WR-6"):
        party.do("bo", "gain-condition", condition="shaken", cause="failure")
    party.scene("d", "")
    with party.refusing("WR-6"):
        party.gain("shaken", "failure")


@pytest.mark.parametrize("cause", ["cost", "failure", "success", "card", "tag", "relic", "other"])
def test_the_gm_records_any_cause_for_a_supporter_or_after_the_scene(party, cause):  # WR-6
    party.do("ana", "play", card="a")
    party.do("bo", "support", card="a")
    party.roll(5, d6=[1])
    gained = party.gm("gain-condition", character="bo", condition="shaken", cause=cause, source="The rope")
    assert gained.event("ConditionGained")["text"] == f"Bo gains the Condition Shaken ({cause}: The rope)."
    party.gm("end-scene")
    gained = party.effects({"gain_condition": "indebted"}, cause=cause)
    assert gained.event("ConditionGained")["data"]["cause"] == cause


def test_a_player_may_give_a_tag_or_a_relic_as_the_cause_but_not_just_anything(party):  # WR-6
    party.gain("shaken", "tag")
    party.gain("shaken", "relic")
    for cause in ("success", "other"):
        with party.refusing("WR-6"):
            party.gain("shaken", cause)


def test_an_effect_delivers_a_condition_ready_and_it_triggers(new_party):  # WR-2, WR-7
    party = new_party(deck=[{"name": "a", "effects": [{"gain_ready_condition": "exhausted"}]}, {"name": "b"}])
    party.scene("a b")
    party.do("ana", "play", card="a")
    assert (party.held("ready"), party.ana["fatigue"]) == ("b exhausted-1", 1)


def test_an_effect_readies_one_card_of_a_named_condition_and_it_triggers(party):  # WR-2
    assert party.effects({"ready_condition": "indebted"}).types == ["EffectsApplied"]
    party.gain("indebted")
    party.gain("indebted")
    party.move("indebted-1", "unready", "spent")
    party.effects({"ready_condition": "indebted"})
    assert (party.held("ready"), party.ana["debts"]) == ("a b c indebted-2", 1)
    party.effects({"ready_condition": "indebted"}, {"ready_condition": "indebted"})
    assert (party.held("ready"), party.ana["debts"]) == ("a b c indebted-1 indebted-2", 2)


@pytest.mark.parametrize("effect", ["gain_ready_condition", "ready_condition"])
def test_an_effect_cannot_name_a_condition_that_the_table_lacks(party, effect):
    with party.refusing(code="condition-not-found"):
        party.gm("add-character", name="Cy", deck=[{"name": "a", "effects": [{effect: "sneezing"}]}])


def test_a_condition_needs_a_mechanic_and_a_definition(party):  # WR-6
    with party.refusing(status=422):
        party.gain("shaken", "whim")
    with party.refusing(code="condition-not-found"):
        party.gain("sneezing")


def test_a_condition_arrives_unready_or_else_overfills_the_hand(party):  # WR-7
    assert party.gain("shaken").types == ["ConditionGained"]
    assert party.gain("shaken", ready=True).types[:2] == ["ConditionGained", "ConditionTriggered"]
    assert party.held("ready") == "a b c shaken-2"


def test_an_explicit_effect_trashes_a_condition_and_ends_its_pressure(party):  # WR-8
    party.gain("wounded")
    with party.refusing(status=422):
        party.do("ana", "remove-condition", card="wounded-1", cause="downtime")
    with party.refusing("WR-8"):
        party.effects({"remove_condition": "wounded"}, cause="cost")
    with party.refusing("WR-8"):
        party.do("ana", "remove-condition", card="a", cause="relic")
    party.do("ana", "remove-condition", card="wounded-1", cause="relic", source="The cup")
    assert (party.held("trash"), party.conditions, party.pool("a", "physical")) == ("wounded-1", "", "")
    assert (
        party.gain("wounded", rolled={"trauma": 4}).event("ConditionGained")["data"]["card"]["id"]
        == "wounded-2"
    )


def test_a_players_removal_waits_for_the_gm(new_party):  # WR-8
    party = new_party(gm_confirms="recovery")
    party.gain("starving")
    asked = party.do("ana", "remove-condition", card="starving-1", cause="world")
    assert party.conditions == "starving-1"
    party.gm("approve", request=asked.position)
    assert party.conditions == ""


def test_arbitration_is_recorded_with_its_effects(party):  # WR-9
    fields = {"question": "Is fog a wall?", "ruling": "Yes", "effects": [{"fatigue": 2}, {"attention": 1}]}
    with party.refusing(status=403):
        party.do("ana", "arbitrate", **fields)
    with party.refusing(status=422):
        party.gm("arbitrate", **fields)
    outcome = party.gm("arbitrate", character="ana", **fields)
    assert outcome.event("WorldArbitrated")["data"] == fields
    assert (party.ana["fatigue"], party.board["attention"]) == (2, 1)


def test_an_effect_can_remove_a_condition_without_trashing_it(party):  # WR-8
    party.gain("indebted")
    removal = party.do("ana", "remove-condition", card="indebted-1", cause="relic", trash=False)
    assert [(move["from"], move["to"]) for move in removal.event("ConditionRemoved")["moves"]] == [
        ("unready", None)
    ]
    assert (party.conditions, party.held("trash")) == ("", "")
    assert party.gain("indebted").event("ConditionGained")["data"]["card"]["id"] == "indebted-2"


def test_every_effect_is_told_in_words(party):
    values = {"scar": "Limp", "next_roll_die": "d4", "tag": "Wet", "scene_tag": "Cold", "no_support": True}
    values |= {"gain_condition": "shaken", "remove_condition": "shaken", "trauma_check": True}
    values |= {"gain_ready_condition": "indebted", "ready_condition": "indebted"}
    effects = [{name: values.get(name, 1)} for name in WorldsEffect.__struct_fields__]
    text = party.effects(*effects, drawn=["d"], rolled={"trauma": [1]}).event("EffectsApplied")["text"]
    assert text.startswith("The world acts on Ana: the Condition Shaken, the removal of Shaken, +1 Fatigue,")
    assert "_" not in text
