import pytest

from domain import limits
from domain.ledger.log.replay import Replay
from domain.ledger.log.snapshots import Snapshots
from tests.support import fated_hand
from tests.support.audit import next_session, play_of, score, seated, superseded, turn


@pytest.fixture
def table(host):
    return seated(host)


def test_undo_takes_back_a_command_and_leaves_it_in_the_history(table):
    turn(table, "ana")
    before = table.head
    rest = table.do("ana", "rest")
    undone = table.send("ana", "undo")
    assert play_of(table) == play_of(table, before)
    assert superseded(table) == {event["position"]: undone.position for event in rest.events}
    assert table.get("ana", at=rest.position)["characters"]["ana"]["piles"]["discard"]["count"] == 0


def test_undo_goes_back_only_one_command(table):
    score(table, 1)
    score(table, 2)
    table.gm("undo")
    with table.refusing(code="nothing-to-undo"):
        table.gm("undo")
    assert table.sheet("ana")["score"] == 1


@pytest.mark.parametrize("member", ["ana", "GM"])
def test_nobody_undoes_a_draw(table, member):
    table.send(member, "draw", character="ana")
    assert "undo" not in [action["command"] for action in table.actions(member)]
    with table.refusing(code="already-seen"):
        table.send(member, "undo")


def test_nobody_undoes_showing_a_card(table):
    table.do("ana", "draw")
    table.do("ana", "show-cards", cards=[table.cards("ana")[0]["id"]])
    with table.refusing(code="already-seen"):
        table.send("ana", "undo")


def test_undo_is_only_for_ones_own_latest_command(table):
    table.do("ana", "rest")
    table.do("bo", "rest")
    for member in ("ana", "GM"):
        with table.refusing(code="play-went-on"):
            table.send(member, "undo")
    assert "undo" in [action["command"] for action in table.actions("bo")]


def test_talk_neither_stops_an_undo_nor_is_taken_back(table):
    rest = table.do("ana", "rest")
    table.send("bo", "note", text="Really?")
    table.send("bo", "open-dispute", position=rest.position, claim="No time to rest.")
    table.send("ana", "undo")
    assert list(superseded(table)) == [event["position"] for event in rest.events]
    assert table.get("ana", "/disputes/1")["status"] == "open"


def test_undo_reaches_only_so_far(table, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_REACH", 3)
    score(table, 1)
    for _ in range(3):
        table.gm("note", text="And another thing.")
    with table.refusing(code="nothing-to-undo"):
        table.gm("undo")


def test_undo_stops_at_the_edge_of_a_session(table):
    table.do("ana", "rest")
    next_session(table)
    with table.refusing(code="nothing-to-undo"):
        table.send("ana", "undo")


def test_a_player_cannot_undo_for_a_character_that_has_changed_hands(table):
    table.do("ana", "rest")
    table.gm("assign-character", character="ana", player=table.members["bo"])
    with table.refusing(code="play-went-on"):
        table.send("ana", "undo")


def test_a_rewind_past_a_characters_joining_still_records_what_was_seen(table):
    before = table.head
    table.add("cy")
    table.do("cy", "draw")
    assert [s["owner"] for s in table.gm("rewind", to=before).event("Rewound")["data"]["seen"]] == ["cy"]
    assert "cy" not in table.get("GM")["characters"]


@pytest.mark.parametrize("back", ["undo", "rewind"])
def test_resting_again_gives_the_same_order_even_after_a_new_cut(table, back):
    turn(table, "ana")
    table.send("bo", "cut-deck", character="ana", entropy="the first cut")
    before = table.head
    table.do("ana", "rest")
    order = table.deck("ana")
    table.send("ana", "undo") if back == "undo" else table.gm("rewind", to=before)
    assert table.deck("ana") != order
    table.send("ana", "cut-deck", character="ana", entropy="fishing")
    turn(table, "bo")
    table.do("ana", "rest")
    assert table.deck("ana") == order


def test_playing_again_draws_the_same_cards_and_rolls_the_same_dice(table):
    def eight_turns():
        return [(event["type"], event["data"]) for _ in range(8) for event in turn(table, "ana").events]

    before, first = table.head, eight_turns()
    table.gm("rewind", to=before)
    assert eight_turns() == first
    assert "DiceRolled" in dict(first)


def test_a_reshuffle_changes_the_order_on_record(table):
    table.do("ana", "draw")
    before, order = table.head, table.deck("ana")
    table.do("bo", "draw")
    outcome = table.gm("rewind", to=before, reshuffle=True)
    assert "with a reshuffle" in outcome.text
    assert table.deck("ana") != order
    assert sorted(table.deck("ana")) == sorted(order)


def test_a_rewind_across_a_reshuffle_restores_play_and_triggers_nothing(new_table):
    table = new_table("fated-hand", gm_confirms="nothing")
    table.add("kael")
    table.gm("start-session")
    table.gm("gain-condition", character="kael", condition="wounded", cause="world", ready=True)
    before = table.head
    assert "DeckShuffled" in table.do("kael", "rest", kind="full", safe=True).types
    assert table.gm("rewind", to=before).types == ["Rewound"]
    assert play_of(table) == play_of(table, before)


def test_a_rewind_across_sessions_and_snapshots_restores_play_and_keeps_the_record(
    new_host, address, monkeypatch
):
    monkeypatch.setattr("domain.ledger.followers.upkeep.SNAPSHOT_EVERY", 10)
    table = seated(new_host(address, seed=1))
    before = turn(table, "ana").position
    for _ in range(3):
        for character in ("ana", "bo", "ana"):
            turn(table, character)
        table.do("ana", "rest")
        next_session(table)
    table.join("Late")
    table.gm("change-settings", settings={"hand_size": 5})
    far = table.head
    assert (
        len(
            [
                n
                for n in Snapshots(table.host.ledger.store, table.campaign).saved.positions()
                if before < n < far
            ]
        )
        > 2
    )
    for target in (before, far, before):
        table.gm("rewind", to=target)
        assert play_of(table) == play_of(table, target)
        view = table.get("Late")
        assert (view["session"], view["settings"]["hand_size"]) == (4, 5)
    live = table.campaign.state
    table.host.ledger.store.database.write("DELETE FROM snapshots")
    table.host.forget()
    assert table.campaign.state == live


def test_a_chain_of_rewinds_loads_without_its_snapshots_and_follows_each_link_once(table, monkeypatch):
    score(table, 7)
    for _ in range(12):
        table.gm("rewind", to=table.gm("note", text="Again.").position - 1)
    table.host.ledger.store.database.write("DELETE FROM snapshots")
    table.host.forget()
    replays, replay = [], Replay.state_at
    monkeypatch.setattr(Replay, "state_at", lambda self, to: replays.append(to) or replay(self, to))
    assert table.sheet("ana")["score"] == 7
    # One more loads the campaign.
    assert len(replays) == 12 + 1


def test_a_rewind_needs_the_gm_and_the_end_of_an_earlier_command(table):
    drawn = table.do("ana", "draw")
    for member, to, code in [
        ("ana", drawn.position - 2, "gm-only"),
        ("GM", drawn.position - 1, "mid-command"),
        ("GM", 1, "mid-command"),
        ("GM", drawn.position, "nothing-to-rewind"),
        ("GM", drawn.position + 1, "position-not-found"),
    ]:
        with table.refusing(code=code):
            table.send(member, "rewind", to=to)


def test_a_rewind_is_offered_after_a_rewind(table):
    score(table, 3)
    table.gm("undo")
    (offer,) = [action for action in table.actions("GM") if action["command"] == "rewind"]
    table.gm("rewind", **offer["example"])
    assert table.sheet("ana")["score"] == 3


def test_a_rewind_brings_back_a_burn_and_a_condition(new_table):
    table = fated_hand.fight(new_table)
    table.do("kael", "burn", card="cleave")
    before = table.gm("gain-condition", character="kael", condition="exhausted", cause="world").position
    sheet = table.sheet("kael")
    table.do("kael", "end-activation")
    table.gm("end-round")
    table.do("kael", "rest", kind="full", safe=True)
    assert (table.sheet("kael")["burns"], table.sheet("kael")["conditions"]) == ([], [])
    table.gm("rewind", to=before)
    assert table.sheet("kael") == sheet
