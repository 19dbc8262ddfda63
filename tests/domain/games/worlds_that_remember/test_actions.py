import pytest

from tests.support.worlds_that_remember import GAME, letters


def test_a_starting_deck_has_twelve_unready_actions(new_table):  # WR-10
    table = new_table(GAME, seed=1)
    table.add("ana")
    assert (table.count("ana", "unready"), table.count("ana", "ready")) == (12, 0)


def test_a_played_card_is_spent_and_one_action_is_open_at_a_time(party):  # WR-10
    with party.refusing("WR-10", "no-open-action"):
        party.roll()
    party.do("ana", "play", card="a", intent="Climb")
    assert (party.held("ready"), party.held("spent")) == ("b c", "a")
    with party.refusing("WR-10", "action-open"):
        party.do("bo", "play", card="a")
    with party.refusing("WR-10", "action-open"):
        party.gm("end-scene")
    with party.refusing("WR-10", "not-your-action"):
        party.do("bo", "roll", rolled={"d20": 5})
    with party.refusing(status=403):
        party.send("bo", "roll", rolled={"d20": 5})
    party.send("ana", "roll", rolled={"d20": 5})
    with party.refusing("WR-10", "card-not-held"):
        party.do("ana", "play", card="a")


def test_a_cards_effects_happen_as_it_is_played(new_party):  # WR-10
    party = new_party(deck=[{"name": "x", "effects": [{"fatigue": 2}, {"ready": 1}]}, *letters("abc")])
    party.scene("x a b")
    party.do("ana", "play", card="x", drawn=["c"])
    assert (party.ana["fatigue"], party.held("ready")) == (2, "a b c")


def test_a_cancelled_action_stays_spent_and_the_emptied_hand_waits_to_be_readied(party):  # WR-10
    party.act("a")
    party.act("b")
    party.do("ana", "play", card="c")
    party.gm("cancel-pending")
    assert (party.board["action"], party.held("spent"), party.ana["to_ready"]) == (None, "a b c", 3)
    party.do("ana", "ready", drawn=["d", "e", "f"])
    assert party.held("ready") == "d e f"


def test_forcing_costs_a_fatigue_and_a_ready_card(party):  # WR-11
    with party.refusing("WR-11", "card-not-ready"):
        party.do("ana", "play", card="d")
    with party.refusing("WR-11", "card-not-held"):
        party.do("ana", "play", card="d", force_discard="e")
    with party.refusing("WR-11", "card-ready"):
        party.do("ana", "play", card="a", force_discard="b")
    outcome = party.do("ana", "play", card="d", force_discard="a")
    assert outcome.event("CardsDiscarded")["data"]["payment"]
    assert (party.held("ready"), party.held("spent"), party.ana["fatigue"]) == ("b c", "a d", 1)


def test_a_spent_card_cannot_be_forced(party):  # WR-11
    party.act("a")
    with party.refusing(code="card-not-held"):
        party.do("ana", "play", card="a", force_discard="b")


def test_the_fate_die_alone_sets_the_tier(party):  # WR-13
    tiers = (
        ["catastrophe"] * 3 + ["failure"] * 4 + ["costly"] * 4 + ["clean"] * 5 + ["strong"] * 3 + ["twist"]
    )
    played = party.do("ana", "play", card="a", tags=[{"tag": "Sly", "approach": "risky"}]).position
    for fate, tier in enumerate(tiers, 1):
        read = party.roll(fate, d10=[10]).event("ActionRolled")["data"]
        assert (read["tier"], read["achieved"]) == (tier, fate >= 8)
        party.gm("rewind", to=played)


def test_each_axis_reads_as_its_highest_die_and_one_with_no_die_is_absent(party):  # WR-14
    party.gain("wounded")
    tags = [{"tag": "Strong", "approach": "careful"}, {"tag": "Sly", "approach": "opportunistic"}]
    party.do("ana", "play", card="a", tags=tags, context="physical")
    party.do("bo", "support", card="a")
    with party.refusing(code="dice-needed"):
        party.roll(14, d4=[3], d6=[2], d12=[7])
    rolled = party.roll(14, d4=[3], d6=[2, 5], d12=[7]).event("ActionRolled")
    assert rolled["data"]["aspects"] == {"cost": 3, "control": 5, "opportunity": 7}
    assert [die["result"] for die in rolled["data"]["dice"]] == [14, 3, 2, 5, 7]
    assert rolled["text"] == (
        "Ana's a: Fate 14 is Clean, and the intent is achieved. COST 3 (Wounded: 3). "
        "CONTROL 5 (Strong, careful: 2; Bo's Support: 5). OPPORTUNITY 7 (Sly, opportunistic: 7)."
    )


@pytest.mark.parametrize(
    ("approach", "dice"),
    [("careful", "d6 d8"), ("forceful", "d8 d8"), ("risky", "d8 d10"), ("opportunistic", "d8 d12")],
)
def test_the_card_adds_its_die_and_a_tag_that_of_its_approach(new_party, approach, dice):  # WR-15
    party = new_party(deck=[{"name": "x", "die": "d8"}])
    party.scene("x")
    assert party.pool("x", tags=[{"tag": "strong", "approach": approach}]) == dice


def test_a_tag_must_be_the_characters_or_the_locations_and_counts_once(party):  # WR-15
    fog, rich = ({"tag": tag, "approach": "careful"} for tag in ("Fog", "Rich"))
    assert party.pool("a", tags=[fog]) == "d6"
    with party.refusing("WR-15", "tag-named-twice"):
        party.do("ana", "play", card="a", tags=[fog, {"tag": "FOG", "approach": "risky"}])
    with party.refusing("WR-15", "tag-not-held"):
        party.do("ana", "play", card="a", tags=[rich])
    party.do("ana", "change-tag", add="Rich", remove=["sly"], reason="An inheritance")
    assert (party.ana["tags"], party.pool("a", tags=[rich])) == (["Strong", "Rich"], "d6")
    with party.refusing(code="tag-held"):
        party.do("ana", "change-tag", add=["rich"])
    with party.refusing(code="tag-not-held"):
        party.do("ana", "change-tag", remove="Sly")


def test_a_stated_context_waits_for_a_gm_who_confirms_everything(new_party):  # WR-15
    party = new_party(gm_confirms="everything")
    party.scene()
    asked = party.do("ana", "play", card="a", context=["physical"])
    assert asked.types == ["RequestMade"]
    party.gm("approve", request=asked.position, changes={"context": ["physical", "dangerous"]})
    assert party.board["action"]["context"] == ["physical", "dangerous"]


@pytest.mark.parametrize("price", [0, 1, 2])
def test_each_other_player_supports_once_before_the_roll(new_party, price):  # WR-16
    party = new_party(support_fatigue=price)
    party.scene()
    party.do("ana", "play", card="a")
    with party.refusing("WR-16", "own-action"):
        party.do("ana", "support", card="b")
    with party.refusing("WR-16", "card-not-held"):
        party.do("bo", "support", card="d")
    party.do("bo", "support", card="a")
    assert (party.sheet("bo")["fatigue"], party.held("spent", "bo")) == (price, "a")
    with party.refusing("WR-16", "supported-already"):
        party.do("bo", "support", card="b")
    assert party.roll(d6=[4]).event("ActionRolled")["data"]["aspects"] == {"control": 4}
    with party.refusing("WR-16", "no-open-action"):
        party.do("bo", "support", card="b")
