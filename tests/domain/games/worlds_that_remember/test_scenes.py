import pytest


def test_an_action_needs_a_scene_of_one_of_four_kinds(party):  # WR-20
    party.gm("end-scene")
    with party.refusing("WR-20", "no-scene"):
        party.do("ana", "play", card="a")
    with party.refusing(status=422):
        party.gm("start-scene", kind="chase")
    with party.refusing(code="location-not-found"):
        party.gm("start-scene", location="moon")
    party.gm("start-scene", kind="defense", location="moor", stakes="The cart")
    assert party.board["scene"] == {"number": 2, "kind": "defense", "location": "moor", "stakes": "The cart"}


def test_downtime_needs_a_location_that_is_safe_and_stays_so(party):  # WR-20
    for location in (None, "moor"):
        with party.refusing("WR-20", "not-safe"):
            party.gm("start-scene", kind="downtime", location=location)
    party.downtime()
    party.gm("set-location", id="inn", safe=False)
    assert party.board["locations"]["inn"] == {"name": "The Inn", "safe": False, "tags": []}
    with party.refusing("WR-20", "not-safe"):
        party.do("ana", "recover")


def test_recovery_sheds_fatigue_returns_spent_cards_and_trashes_a_condition(party):  # WR-21
    party.effects({"fatigue": 4}, {"gain_condition": "wounded"})
    party.act("a")
    party.move("wounded-1", "unready", "spent")
    with party.refusing("WR-21", "not-downtime"):
        party.do("ana", "recover")
    party.downtime("d")
    outcome = party.do("ana", "recover", cards=["wounded-1"])
    assert outcome.types == ["RestTaken", "ConditionRemoved"]
    assert (
        outcome.events[0]["text"]
        == "Ana recovers. Fatigue falls by 3 to 1. Unready again: a. Rid of Wounded."
    )
    assert (party.ana["fatigue"], party.held("unready"), party.held("trash")) == (1, "a e f g h", "wounded-1")


def test_a_character_recovers_once_in_each_downtime_scene(party):  # WR-21
    party.downtime()
    party.do("ana", "recover")
    with party.refusing("WR-21", "recovered-already"):
        party.do("ana", "recover")
    party.downtime()
    assert party.do("ana", "recover").types == ["RestTaken"]


def test_fatigue_never_falls_below_burden_and_is_not_raised_to_it(party):  # WR-21
    party.downtime()
    party.do("ana", "recover")
    assert party.ana["fatigue"] == 0
    party.effects({"fatigue": 3}, {"fatigue": -9})
    assert party.ana["fatigue"] == 1


@pytest.mark.parametrize("most", [0, 1, 2])
def test_recovery_trashes_no_more_conditions_than_the_setting_allows(new_party, most):  # WR-21
    party, cards = new_party(downtime_removes=most), ["exhausted-1", "shaken-1", "wounded-1"]
    for card in cards:
        party.gain(card[:-2])
    party.downtime("a b shaken-1", "a b c")
    with party.refusing("WR-21", "wrong-card-count"):
        party.do("ana", "recover", cards=cards[: most + 1])
    party.do("ana", "recover", cards=cards[:most])
    assert party.conditions.split() == cards[most:]


@pytest.mark.parametrize("condition", ["haunted", "indebted", "starving"])
def test_downtime_does_not_remove_every_condition(party, condition):  # WR-8, WR-21
    party.gain(condition)
    party.downtime()
    with party.refusing("WR-8", "not-removable"):
        party.do("ana", "recover", cards=[f"{condition}-1"])


def test_a_catastrophe_adds_one_to_the_partys_attention(party):  # WR-22
    party.act("a", 4)
    assert party.board["attention"] == 0
    party.act("b", 3)
    party.do("bo", "play", card="a")
    party.do("bo", "roll", rolled={"d20": 1})
    assert party.board["attention"] == 2


@pytest.mark.parametrize(
    ("attention", "reaction", "left", "doom"),
    [(3, "minor", 0, 0), (5, "minor", 2, 0), (6, "major", 0, 0), (8, "major", 2, 0), (13, "world", 4, 1)],
)
def test_attention_buys_one_reaction_at_its_highest_threshold(
    party, attention, reaction, left, doom
):  # WR-22
    party.gm("apply-effects", effects=[{"attention": 2}])
    with party.refusing("WR-22"):
        party.gm("spend-attention")
    party.gm("apply-effects", effects=[{"attention": attention - 2}])
    assert party.gm("spend-attention").event("AttentionSpent")["data"]["reaction"] == reaction
    assert (party.board["attention"], party.board["doom"]) == (left, doom)


def test_doom_only_advances_and_filling_it_is_the_final_catastrophe(new_party):  # WR-23
    party = new_party(doom_segments=3)
    assert party.gm("advance-doom").types == ["DoomAdvanced"]
    with party.refusing(status=422):
        party.effects({"doom": -1})
    assert party.effects({"doom": 5}).types[-1] == "FinalCatastropheCame"
    assert (party.board["doom"], party.board["final_catastrophe"]) == (3, True)
    with party.refusing("WR-23"):
        party.gm("advance-doom")
    assert party.effects({"doom": 1}).types == ["EffectsApplied"]
