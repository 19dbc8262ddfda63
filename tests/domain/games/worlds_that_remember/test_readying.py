import pytest

from tests.support.worlds_that_remember import GAME, letters


def test_the_server_fills_each_hand_to_five_as_a_scene_starts(new_table):  # WR-12
    table = new_table(GAME, seed=1)
    table.add("ana")
    table.gm("start-session")
    table.gm("start-scene", kind="social")
    table.add("bo")
    assert [table.count(who, pile) for who in ("ana", "bo") for pile in ("ready", "unready")] == [5, 7, 5, 7]
    with table.refusing("WR-12", "readying-random"):
        table.do("ana", "ready", cards=[table.cards("ana", "unready")[0]["id"]])


def test_a_new_scene_only_tops_the_hand_up(party):  # WR-12
    party.act("a")
    party.scene("h", "")
    assert (party.held("ready"), party.held("spent")) == ("b c h", "a")


def test_real_cards_are_asked_for_from_everyone_at_once(new_party):  # WR-12
    party = new_party()
    with party.refusing(code="cards-needed") as raised:
        party.gm("start-scene")
    needed = [(need["character"], need["pile"], need["count"]) for need in raised.value.problem["needed"]]
    assert needed == [("ana", "unready", 3), ("bo", "unready", 3)]


def test_spent_becomes_unready_when_unready_runs_out_mid_refill(new_party):  # WR-12
    party = new_party(deck=letters("abcd"))
    party.scene()
    party.act("a")
    party.act("b")
    outcome = party.act("c", drawn="d c a")
    assert outcome.types[-3:] == ["CardsDrawn", "SpentReturned", "CardsDrawn"]
    assert (party.held("ready"), party.held("unready"), party.held("spent")) == ("a c d", "b", "")


def test_a_supporter_who_gives_up_their_last_action_refills_at_once(party):  # WR-12
    party.move("a b", "ready", "spent")
    party.do("bo", "play", card="a")
    party.do("ana", "support", card="c", drawn=["d", "e", "f"])
    assert party.held("ready") == "d e f"


def test_a_hand_full_of_conditions_can_still_force_an_action(new_party):  # WR-12
    party = new_party(deck=letters("ab"), ready_size=1)
    party.scene("a", "a")
    party.gain("indebted", ready=True)
    party.move("b", "unready", "spent")
    assert party.act("a").types[-1] == "SpentReturned"
    party.do("ana", "play", card="b", force_discard="indebted-1")
    party.roll(drawn="a")
    assert party.held("ready") == "a"


def test_a_refill_goes_on_until_it_finds_an_action_or_fills_the_hand(new_party):  # WR-12
    party = new_party(ready_size=1)
    party.gm("define-condition", name="Cough", then_discard=True)
    party.gain("cough")
    party.scene("cough-1 a", "a")
    assert (party.held("ready"), party.held("spent")) == ("a", "cough-1")


@pytest.fixture
def chooser(new_party):
    def start(*conditions, **options):
        party = new_party(readying="chosen", **options)
        for condition in conditions:
            party.gain(condition)
        party.gm("start-scene")
        return party

    return start


def test_a_chosen_hand_is_readied_in_full_before_its_owner_acts(chooser):  # WR-12
    party = chooser()
    assert [wait["character"] for wait in party.get("ana", "/actions")["waiting_for"]] == ["ana", "bo"]
    for cards in ("", "a b", "a b c d", "a a b", "a b z"):
        with party.refusing("WR-12"):
            party.do("ana", "ready", cards=cards.split())
    party.do("ana", "ready", cards=["h", "a", "c"])
    assert party.held("ready") == "a c h"
    with party.refusing("WR-12", "nothing-to-ready"):
        party.do("ana", "ready", cards=["b"])
    party.do("ana", "play", card="h")
    with party.refusing("WR-12", "must-ready"):
        party.do("bo", "support", card="a")


@pytest.mark.parametrize("named", ["a b", "exhausted-1 a b"])
def test_unready_conditions_come_before_the_choice(chooser, named):  # WR-12
    party = chooser("exhausted")
    assert (party.held("ready"), party.ana["fatigue"], party.ana["to_ready"]) == ("exhausted-1", 1, 2)
    party.do("ana", "ready", cards=named.split())
    assert (party.held("ready"), party.ana["fatigue"]) == ("a b exhausted-1", 1)


def test_a_condition_gained_while_the_choice_waits_comes_first_too(chooser):  # WR-12
    party = chooser()
    party.gain("shaken")
    with party.refusing("WR-12"):
        party.do("ana", "ready", cards=["a", "b", "c"])
    party.do("ana", "ready", cards=["a", "b"])
    assert party.held("ready") == "a b shaken-1"


@pytest.mark.parametrize("steps", [["d b c"], ["d", "b c"], ["", "b c"]])
def test_a_choice_runs_on_into_spent_once_unready_is_empty(chooser, steps):  # WR-12
    party = chooser(deck=letters("abcd"))
    party.do("ana", "ready", cards=["a", "b", "c"])
    for card in "abc":
        party.act(card)
    with party.refusing("WR-12", "unready-first"):
        party.do("ana", "ready", cards=["a", "b", "c"])
    for cards in steps:
        party.do("ana", "ready", cards=cards.split())
    assert (party.held("ready"), party.held("unready"), party.ana["to_ready"]) == ("b c d", "a", 0)


def test_a_waiting_choice_is_dealt_at_random_once_the_setting_changes(chooser):  # WR-12
    party = chooser()
    party.gm("change-settings", settings={"readying": "random"})
    party.do("ana", "ready", drawn=["f", "g", "h"])
    assert (party.held("ready"), party.ana["to_ready"]) == ("f g h", 0)


def test_the_gm_can_cancel_an_absent_players_choice_and_retire_them(chooser):  # WR-12
    party = chooser()
    party.gm("cancel-pending")
    party.gm("retire-character", character="bo")
    party.do("ana", "ready", cards=["a", "b", "c"])
    assert party.get("ana", "/actions")["waiting_for"] == []
