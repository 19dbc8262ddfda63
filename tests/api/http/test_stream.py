import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from api.http.streams import FAIR_SHARE
from tests.support.server import Server
from tests.support.streams import Listener

GAME = "fated-hand"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("stream") / "ledger.db"
    with Server(database, CARDLEDGER_KEEP_ALIVE_SECONDS="1") as server:
        yield server


def seated(server):
    table = server.table(GAME)
    ready = table.request("GM", "GET", f"/v1/games/{GAME}")["ready_made"][0]
    table.add("ana", **ready | {"id": "ana"})
    table.join("bo")
    return table


def ticket(table, member):
    return table.request(member, "POST", f"{table.path}/stream-tickets")["ticket"]


def test_each_member_is_sent_what_their_history_shows(server):
    table = seated(server)
    with Listener(server, table, "ana", "after=0") as ana, Listener(server, table, "bo", "after=0") as bo:
        assert ana.response.getheader("Content-Type").startswith("text/event-stream")
        table.gm("start-session")
        head = table.send("ana", "note", text="A line\n\ndata: of its own", audience="gm").position
        for_ana, for_bo = ana.events(head), bo.events(head)
    assert (for_ana, for_bo) == (table.events("ana"), table.events("bo"))
    assert "of its own" in json.dumps(for_ana)
    assert "of its own" not in json.dumps(for_bo)


def test_a_secret_follows_the_character_to_its_new_player(server):
    table = seated(server)
    table.gm("start-session")
    with Listener(server, table, "ana") as ana, Listener(server, table, "bo") as bo:
        table.gm("assign-character", character="ana", player=table.members["bo"])
        move = {"owner": "ana", "from": "deck", "to": "hand", "count": 1}
        head = table.gm("correct", reason="One short", moves=[move]).position
        (hidden,), (shown,) = ([m for e in who.events(head) for m in e["moves"]] for who in (ana, bo))
    assert "cards" not in hidden
    assert len(shown["cards"]) == 1


def test_it_starts_at_the_head_and_says_where_that_is(server):
    table = seated(server)
    head = table.head
    with Listener(server, table, "bo") as bo:
        assert bo.message() == {"retry": "1000", "id": str(head)}
        table.gm("note", text="Next")
        assert [event["position"] for event in bo.events(head + 1)] == [head + 1]


def test_it_resumes_from_any_id_which_overrides_after(server):
    table = seated(server)
    head = table.head
    for last in range(head):
        with Listener(server, table, "bo", "after=1", Last_Event_ID=str(last)) as bo:
            assert [event["position"] for event in bo.events(head)] == list(range(last + 1, head + 1))


def test_a_long_backlog_comes_whole_with_what_was_taken_back_marked(server):
    table = seated(server)
    table.gm("start-session")
    start = table.head
    table.gm("correct", reason="Oops", moves=[{"owner": "ana", "from": "deck", "to": "discard", "count": 1}])
    for number in range(520):
        table.gm("note", text=f"Note {number}")
    head = table.gm("rewind", to=start, reason="Back").position
    for after in (0, start):
        with Listener(server, table, "bo", f"after={after}") as bo:
            events = bo.events(head)
        assert events == table.events("bo", after=after)
        assert any(event["superseded"] for event in events)


def test_an_idle_stream_is_kept_alive(server):
    with Listener(server, seated(server), "bo") as bo:
        bo.message()
        assert bo.message() == {"": "keep-alive"}


@pytest.mark.parametrize("method, path", [("DELETE", ""), ("POST", "/token")])
def test_streams_and_tickets_die_with_the_token(server, method, path):
    table = seated(server)
    query = f"ticket={ticket(table, 'bo')}"
    with Listener(server, table, "bo") as by_token, Listener(server, table, query=query) as by_ticket:
        assert (by_token.status, by_ticket.status) == (200, 200)
        table.request("GM", method, f"{table.path}/members/{table.members['bo']}{path}")
        table.gm("note", text="Behind their back")
        assert by_token.events() == by_ticket.events() == []
    with Listener(server, table, query=query) as again:
        assert again.status == 401


def test_a_ticket_opens_only_its_own_stream(server):
    table, other = seated(server), seated(server)
    bos = ticket(table, "bo")
    forged = bos.replace(table.members["bo"], table.members["GM"])
    assert server.http.get(table.path, params={"ticket": bos}).status_code == 401
    assert server.http.get(table.path, headers={"Authorization": f"Bearer {bos}"}).status_code == 401
    for at, given, status in [(table, forged, 401), (table, "é.é.é.é", 401), (other, bos, 404)]:
        assert server.http.get(f"{at.path}/stream", params={"ticket": given}).status_code == status


@pytest.mark.parametrize(
    "query, last, status",
    [("after=9999", "", 404), ("", "9999", 404), ("after=-1", "", 422), ("", "x", 422), ("as=m-0", "", 403)],
)
def test_a_bad_start_is_refused(server, query, last, status):
    with Listener(server, seated(server), "bo", query, Last_Event_ID=last) as bo:
        assert (bo.status, json.load(bo.response)["status"]) == (status, status)


def test_streams_that_hop_between_processes_miss_and_repeat_nothing(address):
    with Server(address) as one, Server(address, "--workers", 2) as two, ThreadPoolExecutor(2) as pool:
        table = seated(one)
        query, start = f"ticket={ticket(table, 'bo')}", table.head
        headers = {"Authorization": f"Bearer {table.tokens['GM']}"}

        def write(server):
            for _ in range(30):
                server.http.post(f"{table.path}/commands/note", json={"text": "Hm"}, headers=headers)
                time.sleep(0.01)

        writers = [pool.submit(write, server) for server in (one, two)]
        seen = []
        for hop in range(12):
            last = start + len(seen)
            with Listener((one, two)[hop % 2], table, query=query, Last_Event_ID=str(last)) as bo:
                seen += [event["position"] for event in bo.events(last + 5)]
        assert seen == list(range(start + 1, start + 61))
        assert [writer.result() for writer in writers] == [None, None]


def test_past_the_cap_a_stream_waits_for_a_client_to_go(new_address):
    with Server(new_address(), CARDLEDGER_MAX_STREAMS="2") as server:
        table = seated(server)
        with Listener(server, table, "ana"), Listener(server, table, "bo"):
            with Listener(server, table, "GM") as third:
                assert (third.status, third.response.getheader("Retry-After")) == (429, "5")
                assert json.load(third.response)["code"] == "too-many-streams"
            table.gm("note", text="Commands still work")
        for _ in range(100):
            with Listener(server, table, "GM") as third:
                if third.status == 200:
                    break
            time.sleep(0.1)
        assert third.status == 200


def test_one_member_cannot_take_every_place(new_address):
    with Server(new_address(), CARDLEDGER_MAX_STREAMS=str(FAIR_SHARE * 2)) as server, ExitStack() as stack:
        table = seated(server)
        greedy = [stack.enter_context(Listener(server, table, "bo")).status for _ in range(FAIR_SHARE * 2)]
        assert greedy.count(200) == FAIR_SHARE * 3 // 2
        assert stack.enter_context(Listener(server, table, "ana")).status == 200


def test_five_hundred_streams_hold_up_neither_commands_nor_shutdown(new_address):
    with Server(new_address()) as server, ExitStack() as stack:
        table = seated(server)
        listeners = [stack.enter_context(Listener(server, table, "bo")) for _ in range(500)]
        head = table.gm("note", text="To all").position
        assert {listener.events(head)[0]["data"]["text"] for listener in listeners} == {"To all"}
        assert server.stop() == 0
        # A worker that had to be killed would have left each body without its last chunk.
        assert {listener.response.read() for listener in listeners} == {b""}
        assert "Traceback" not in server.output
