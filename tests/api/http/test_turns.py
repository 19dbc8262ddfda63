"""Costly requests take turns, and hold up no command and no other campaign."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Semaphore

import pytest

from api.demo.stage import Refused
from api.http.routes import campaigns
from domain import limits
from domain.engine.state import State
from tests.support.archives import export_full, fork, imported
from tests.support.audit import seated
from tests.support.server import Server


@pytest.fixture
def slow_reads(monkeypatch):
    """Keeps some tables' `/actions` from finishing during a `with`."""
    monkeypatch.setattr("api.http.turns._LONGEST_WAIT_SECONDS", 0.05)
    begun, release, real = Semaphore(0), Event(), campaigns.legal_actions

    def slow(*arguments):
        begun.release()
        release.wait(60)
        return real(*arguments)

    monkeypatch.setattr(campaigns, "legal_actions", slow)

    @contextmanager
    def running(*tables):
        with ThreadPoolExecutor(len(tables)) as pool:
            reads = [pool.submit(table.actions, "GM") for table in tables]
            try:
                assert all(begun.acquire(timeout=60) for _ in tables)
                yield
            finally:
                release.set()
        assert all(read.result() for read in reads)

    return running


def test_a_campaigns_third_read_waits(host, slow_reads):
    table, other = seated(host), seated(host)
    with slow_reads(table, table):
        with pytest.raises(Refused, match="503 busy"):
            table.get("ana")
        position = table.gm("note", text="Commands go on.").position
        assert other.get("GM")["id"] == other.id
    assert table.head == position


def test_a_preview_waits_as_a_read_does(host, slow_reads):
    table = seated(host)
    with slow_reads(table, table), pytest.raises(Refused, match="503 busy"):
        table.request("GM", "POST", f"{table.path}/previews/rewind", json={"to": 3})


def test_large_tables_share_one_tables_room_even_when_not_cached(host, slow_reads, monkeypatch):
    first, second, small = (seated(host) for _ in range(3))
    for table in (first, second):
        table.gm("amend-character", character="ana", extras={"Diary": "x" * 10_000, "More": "x" * 10_000})
    monkeypatch.setattr("api.http.turns._LARGE_TABLE_BYTES", 20_000)
    monkeypatch.setattr(limits, "TABLE_BYTES", first.campaign.size.total * 3 // 2)
    host.forget()
    with slow_reads(first):
        with pytest.raises(Refused, match="503 busy"):
            second.get("GM")
        second.gm("note", text="Commands go on.")
        assert small.get("GM")["id"] == small.id
    assert second.get("GM")["id"] == second.id


def test_no_request_leaves_a_state_for_the_collector(host):
    """It counts objects and not bytes, so hundreds of megabytes could wait for it."""
    table = seated(host)
    added = table.add("cy").event("CharacterAdded")["position"]
    retcon = {"edits": [{"position": added, "body": table.get("GM", f"/events/{added}/command")["body"]}]}
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        table.actions("GM")
        for name, body in (("retcon", retcon), ("rewind", {"to": added - 1})):
            table.request("GM", "POST", f"{table.path}/previews/{name}", json=body)
            table.gm(name, **body)
        imported(fork(table), host, export_full(table))
        for command, body in (("start-session", {}), ("note", {"text": 7})):
            with pytest.raises(Refused):
                table.gm(command, **body)
            table.gm("note", text="The cache moves on.")
        gc.collect()
        assert [each for each in gc.garbage if isinstance(each, State)] == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


def test_a_long_reply_keeps_its_length_and_its_tag(new_address):
    with Server(new_address()) as server:
        table = server.table("hand-of-exhaustion")
        for _ in range(20):
            table.gm("note", text="🂡" * 10_000)
        headers = {"Authorization": f"Bearer {table.tokens['GM']}", "Accept-Encoding": "identity"}
        answer = server.http.get(f"{table.path}/events", headers=headers)
        assert int(answer.headers["Content-Length"]) == len(answer.content) > 1_500_000
        assert answer.json()["events"][-1]["data"]["text"] == "🂡" * 10_000
        again = server.http.get(answer.url, headers=headers | {"If-None-Match": answer.headers["ETag"]})
        assert again.status_code == 304
