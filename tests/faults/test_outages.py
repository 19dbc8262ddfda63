"""The database restarts, hangs, or fails to say that it has committed."""

import sqlite3
import time
from contextlib import closing

import httpx
import pytest

from tests.support.load import Load, body_for, eventually, seated_table, send
from tests.support.relay import Relay
from tests.support.server import HOST_TOKEN, Server
from tests.support.streams import Listener

# The topic of a command's first event, which only its INSERT holds.
APPEND = b"RestTaken/"


@pytest.fixture
def relay(cluster):
    with Relay(cluster.port) as relay:
        yield relay


@pytest.fixture
def relayed(cluster, own_postgres, relay):
    address = own_postgres.replace(f":{cluster.port}/", f":{relay.port}/")
    with Server(address, CARDLEDGER_DATABASE_TIMEOUT_SECONDS="2") as server:
        yield server


def check_unavailable(server, table):
    assert server.http.get("/healthz").status_code == 200
    for path in ("/readyz", table.path):
        response = server.http.get(
            path, headers={"Authorization": f"Bearer {table.tokens['GM']}"}, timeout=15
        )
        assert (response.status_code, response.json()["code"]) == (503, "database-unavailable")
    metrics = server.http.get("/metrics", headers={"Authorization": f"Bearer {HOST_TOKEN}"}, timeout=15)
    assert "cardledger_database_up 0.0" in metrics.text


def test_postgres_restarts_under_load(cluster, own_postgres, times, chance):
    with Server(own_postgres, "--workers", 2) as server:
        table = seated_table(server, 4)
        with Load(table, server) as load:
            for restart in range(times(2, 20)):
                load.await_answers(chance.randint(10, 40))
                time.sleep(chance.random() / 50)
                cluster.stop("fast" if restart % 2 else "immediate")
                load.await_refusals(8)
                check_unavailable(server, table)
                cluster.start()
            load.await_answers(20)
        assert set(load.setbacks) == {503}
        load.audit(server)


def test_a_restart_between_requests_goes_unnoticed(cluster, own_postgres, new_host):
    with Server(own_postgres) as server:
        table = seated_table(server, 1)
        with Listener(server, table, "GM") as listener:
            cluster.stop("fast")
            cluster.start()
            # Founding a campaign begins with a write, and the note comes from another process.
            assert server.table("hand-of-exhaustion").head
            position = table.through(new_host(own_postgres)).gm("note", text="Back").position
            assert [event["position"] for event in listener.events(position)] == [position]


@pytest.mark.long
def test_postgres_hangs_under_load(relayed, relay, times, chance):
    table = seated_table(relayed, 12)
    with Load(table, relayed) as load:
        for _ in range(times(1, 5)):
            load.await_answers(chance.randint(10, 40))
            relay.flowing.clear()
            load.await_refusals(12)
            check_unavailable(relayed, table)
            relay.flowing.set()
        load.await_answers(20)
    assert set(load.setbacks) == {503}
    load.audit(relayed)


def test_a_sqlite_file_stays_locked_under_load(new_address):
    with Server(new_address(), CARDLEDGER_DATABASE_TIMEOUT_SECONDS="1") as server:
        table = seated_table(server, 3)
        with Load(table, server) as load:
            load.await_answers(10)
            with closing(sqlite3.connect(server.database, 60)) as other:
                other.execute("BEGIN IMMEDIATE")
                load.await_refusals(2)
                assert table.head > load.first
            load.await_answers(10)
        load.audit(server)


def test_postgres_commits_and_its_reply_is_lost(relayed, relay, times):
    table = seated_table(relayed, 1)
    with Load(table, relayed) as load:
        for _ in range(times(3, 50)):
            relay.lose_reply(APPEND)
            assert relay.sprung.wait(60)
            load.await_answers(2)
        assert not load.setbacks, "The server can see for itself that it committed."
        for _ in range(times(2, 20)):
            relay.lose_reply(APPEND, then_refuse=True)
            load.await_refusals(1)
            relay.refusing = False
            load.await_answers(2)
    load.audit(relayed)


@pytest.mark.parametrize("late", ["before the retry", "after the retry"])
def test_a_commit_that_arrives_after_its_503_is_not_done_twice(relayed, relay, late):
    table = seated_table(relayed, 1)
    body = body_for("c0", table.pile("c0", "hand").split())
    deliver = relay.delay(APPEND)
    assert send(relayed.http, table, "c0", "late", body).status_code == 503
    if late == "before the retry":
        deliver()
        eventually(lambda: table.events(type="RestTaken"))
    answer = send(relayed.http, table, "c0", "late", body).json()
    if late == "after the retry":
        deliver()
    assert table.events("c0", type="RestTaken") == answer["events"][:1]
    assert table.head == answer["position"]


def test_the_servers_reply_to_a_command_is_lost(address, times):
    with Server(address) as server, Relay(server.port) as relay:
        table = seated_table(server, 2)
        with Load(table, relay) as load:
            for _ in range(times(3, 50)):
                # This is in the body, which is the last of a request to arrive.
                relay.lose_reply(b"overnight")
                assert relay.sprung.wait(60)
                load.await_answers(3)
        assert load.setbacks[httpx.RemoteProtocolError.__name__] == times(3, 50)
        load.audit(server)
