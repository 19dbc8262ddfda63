import threading
from contextlib import closing

import psycopg
import pytest

from domain.ledger.log import watch
from tests.support.load import eventually

PATIENCE = 30


@pytest.fixture
def no_slow_poll(monkeypatch):
    monkeypatch.setattr(watch, "_SLOW_POLL_SECONDS", 3_600)


def hears(feed, table, times=3):
    """More than once, as a watch reads the log when it starts, whatever its signals say."""
    for _ in range(times):
        head = table.gm("note", text="Hello").position
        feed.wait(head - 1, PATIENCE)
        assert feed.campaign.head == head


def following(new_host, address):
    """A table, and its feed in a ledger that shares only the database with it."""
    table, other = new_host(address).table(), new_host(address).ledger
    return table, *other.watch.subscribe(other.campaigns.get(table.id))


def test_the_databases_own_signal_wakes_a_subscriber(new_host, address, no_slow_poll):
    table, feed, leave = following(new_host, address)
    hears(feed, table)
    leave()


def test_a_lost_signal_is_made_up_for(new_host, new_address):
    table, feed, leave = following(new_host, new_address("postgres"))
    table.host.ledger.writer.listeners.clear()
    hears(feed, table, times=2)
    leave()


def test_it_listens_again_after_losing_its_connection(new_host, new_address, no_slow_poll):
    address = new_address("postgres")
    table, feed, leave = following(new_host, address)
    hears(feed, table)
    with psycopg.connect(address) as connection:
        ended = connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        )
        assert ended.fetchall() == [(True,)]
    hears(feed, table)
    leave()


def test_its_thread_runs_only_while_someone_follows(new_table, no_slow_poll):
    table = new_table()
    shared = table.host.ledger.watch
    for _ in range(2):
        before = set(threading.enumerate())
        feed, leave = shared.subscribe(table.campaign)
        (thread,) = set(threading.enumerate()) - before
        hears(feed, table)
        leave()
        thread.join(PATIENCE)
        assert not thread.is_alive()


def signalled(signals, campaigns):
    return {*eventually(lambda: signals.received(campaigns), PATIENCE)}


def test_postgres_signals_only_the_campaign_that_grew(new_host, new_address):
    address = new_address("postgres")
    table = new_host(address).table()
    with closing(new_host(address).ledger.store.database.signals()) as signals:
        assert signalled(signals, [table.id, "idle"]) == {table.id, "idle"}
        table.gm("note", text="Hello")
        assert signalled(signals, [table.id, "idle"]) == {table.id}


def test_sqlite_signals_only_the_commits_of_others(new_host, new_address):
    address = new_address("sqlite")
    table = new_host(address).table()
    database, elsewhere = table.host.ledger.store.database, table.through(new_host(address))
    signals = database.signals()
    assert signals.received([table.id])
    table.gm("note", text="From here")
    assert not signals.received([table.id])
    elsewhere.gm("note", text="From elsewhere")
    with database.transaction():
        # It cannot tell now, and must not wait.
        assert signals.received([table.id])
    assert signals.received([table.id])
    assert not signals.received([table.id])
