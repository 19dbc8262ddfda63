"""A rule tells a character to discard Ready cards (WR-4)."""


def waits(party):
    return [(waiting["character"], *waiting["commands"]) for waiting in party.get("GM")["waiting_for"]]


def test_an_effect_leaves_the_choice_to_the_player_who_may_pick_a_condition(party):
    party.gain("wounded", ready=True)
    party.effects({"discard": 1})
    assert (party.ana["to_discard"], waits(party)) == (1, [("ana", "worlds-that-remember.discard")])
    with party.refusing("WR-4", "must-discard"):
        party.do("ana", "play", card="a")
    with party.refusing("WR-4", "wrong-card-count"):
        party.do("ana", "discard", cards=["a", "b"])
    with party.refusing("WR-4", "card-not-held"):
        party.do("ana", "discard", cards=["d"])
    party.do("ana", "discard", cards=["wounded-1"])
    assert (party.held("spent"), party.conditions, waits(party)) == ("wounded-1", "wounded-1", [])


def test_an_actions_own_discard_comes_before_its_roll(new_party):
    party = new_party(deck=[{"name": "a", "effects": [{"discard": 1}]}, {"name": "b"}, {"name": "c"}])
    party.scene()
    party.do("ana", "play", card="a")
    with party.refusing("WR-4", "must-discard"):
        party.roll()
    party.do("ana", "discard", cards=["c"])
    party.roll()
    assert party.held("ready") == "b"


def test_demands_add_up_and_one_for_the_whole_hand_needs_no_choice(party):
    party.effects({"discard": 1}, {"discard": 1})
    assert party.ana["to_discard"] == 2
    party.effects({"discard": 5}, drawn=["d", "e", "f"])
    assert (party.held("spent"), party.held("ready"), party.ana["to_discard"]) == ("a b c", "d e f", 0)


def test_cancelling_lets_a_discard_go(party):
    party.effects({"discard": 1})
    party.gm("cancel-pending")
    assert (party.held("ready"), waits(party)) == ("a b c", [])


def test_otherwise_a_player_names_the_rule_and_the_gm_has_a_say(new_party):
    party = new_party(gm_confirms="recovery")
    party.scene()
    with party.refusing("WR-4", "nothing-to-discard"):
        party.do("ana", "discard", cards=["a"])
    asked = party.do("ana", "discard", cards=["a"], source="Exposure")
    assert asked.types == ["RequestMade"]
    approved = party.gm("approve", request=asked.position)
    assert approved.event("CardsDiscarded")["text"] == "Ana discards a (Exposure)."
    party.gm("discard", character="ana", cards=["b"])
    assert party.held("spent") == "a b"
