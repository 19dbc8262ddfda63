"""On SQLite a copy is stored in many short transactions, and still appears whole or not at all."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from domain.ledger.store import copies
from domain.ledger.store.backup import back_up
from domain.ledger.store.errors import IntegrityError, OperationalError
from tests.support.archives import fork, played


class Killed(BaseException):
    pass


@pytest.fixture(params=["", "WITHOUT ROWID"], ids=["new database", "database of release 1.0"])
def host(request, new_host, tmp_path):
    if request.param:
        with closing(sqlite3.connect(tmp_path / "copies.db")) as connection:
            for name in ("events", "snapshots"):
                connection.execute(
                    f"CREATE TABLE {name} (originator_id TEXT, originator_version INTEGER, topic TEXT, "
                    f"state BLOB, PRIMARY KEY (originator_id, originator_version)) {request.param}"
                )
    host = new_host(tmp_path / "copies.db")
    ((layout,),) = host.ledger.store.database.read("SELECT sql FROM sqlite_master WHERE name = 'events'")
    assert layout.rpartition(")")[2].strip() == request.param
    return host


@pytest.fixture
def table(host, monkeypatch):
    monkeypatch.setattr("domain.ledger.store.database.ROWS_PER_INSERT", 5)
    monkeypatch.setattr(copies, "_ROWS_AT_ONCE", 4)
    return played(host.table())


def copy(table, halfway=lambda: None):
    """Store the table's events as the campaign `copy`, and do something when some have been written."""
    database = table.host.ledger.store.database
    rows = database.read("SELECT * FROM events WHERE originator_id = ? ORDER BY 2", [table.id])

    def renamed():
        for _, position, *rest in rows:
            if position == 20:
                halfway()
            yield "copy", position, *rest

    copies.store_copy(database, renamed())
    return len(rows)


def stored(host):
    """How many events the copy has, and how many copies are marked as unfinished."""
    return host.ledger.store.database.read(
        "SELECT (SELECT COUNT(*) FROM events WHERE originator_id = 'copy'), "
        "(SELECT COUNT(*) FROM installation WHERE name LIKE 'unfinished%')"
    )[0]


def kill_a_copy(table):
    def kill():
        raise Killed

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr(copies._UnfinishedCopy, "discard", lambda self: None)
        copy(table, kill)
    assert stored(table.host) == (15, 1)


def test_others_play_during_a_copy_and_cannot_see_it(table, new_host):
    other, seen = table.through(new_host(table.host.address)), []

    def halfway():
        other.gm("note", text="Meanwhile")
        listed = other.request("host", "GET", "/v1/campaigns")
        seen.append((stored(other.host), [each["id"] for each in listed["campaigns"]], listed["unreadable"]))

    events = copy(table, halfway)
    assert seen == [((15, 1), [table.id], {})]
    assert stored(table.host) == (events, 0)
    assert other.host.ledger.campaigns.get("copy").head == events


def test_a_slow_disk_gets_fewer_rows_in_each_transaction(table, monkeypatch):
    kill_a_copy(table)
    database, counts = table.host.ledger.store.database, []
    # Each look at this clock takes most of a step, so that a step has time for one statement.
    clock = SimpleNamespace(
        monotonic=count(step=copies._STEP_SECONDS * 0.6).__next__,
        sleep=lambda seconds: counts.append(stored(table.host)[0]),
        time=time.time,
    )
    monkeypatch.setattr(copies, "time", clock)
    monkeypatch.setattr(copies, "_ABANDONED_SECONDS", 0)
    copies.discard_abandoned(database)
    assert counts == [11, 7, 3, 0, 0]
    counts.clear()
    assert (copy(table), 0) == stored(table.host)
    assert counts[:4] == [4, 5, 9, 10]


def test_a_killed_copy_is_in_no_backup_and_a_later_copy_deletes_it(table, new_host, tmp_path, monkeypatch):
    kill_a_copy(table)
    database = table.host.ledger.store.database
    assert back_up(database, tmp_path / "backup.db", lambda done: None).events == table.head
    assert stored(new_host(tmp_path / "backup.db")) == (0, 0)
    fork(table)
    assert stored(table.host) == (15, 1)
    monkeypatch.setattr(copies, "_ABANDONED_SECONDS", 0)
    fork(table)
    assert stored(table.host) == (0, 0)
    with pytest.raises(IntegrityError, match="append-only"):
        database.write("DELETE FROM events")


def test_a_killed_copy_can_be_made_again_under_its_id(table, monkeypatch):
    kill_a_copy(table)
    monkeypatch.setattr(copies, "_ABANDONED_SECONDS", 0.1)
    assert (copy(table), 0) == stored(table.host)


def test_of_two_attempts_with_one_id_the_first_stands(table, new_host):
    other, second = table.through(new_host(table.host.address)), []
    with ThreadPoolExecutor(1) as pool:
        events = copy(table, lambda: second.append(pool.submit(copy, other)))
        assert isinstance(second[0].exception(), IntegrityError)
    assert stored(table.host) == (events, 0)


def test_a_copy_that_was_given_up_cannot_go_on_or_harm_its_successor(table, monkeypatch):
    monkeypatch.setattr(copies, "_ABANDONED_SECONDS", 0)
    with pytest.raises(OperationalError, match="given up"):
        copy(table, lambda: copy(table))
    assert stored(table.host) == (table.head, 0)
