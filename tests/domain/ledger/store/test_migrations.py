"""The schema's numbered steps, tried with two that stand in for a later release's."""

import multiprocessing
import time
from contextlib import closing

import pytest

from domain.ledger.store import migrations
from domain.ledger.store.backup import restore
from domain.ledger.store.errors import IntegrityError, UnusableDatabase
from domain.ledger.store.migrations import Statements, schema_version
from domain.ledger.store.store import open_store
from tests.support import frozen

RELEASED = tuple(migrations.MIGRATIONS)
# Neither can be run twice, or out of order.
LATER = (
    Statements(["ALTER TABLE tokens ADD COLUMN uses BIGINT NOT NULL DEFAULT 0"]),
    Statements(["UPDATE tokens SET uses = uses + 1", "DROP TABLE IF EXISTS frontiers"]),
)


@pytest.fixture
def upgrade(monkeypatch):
    return lambda *steps: monkeypatch.setattr(migrations, "MIGRATIONS", (*RELEASED, *steps))


@pytest.fixture
def table(new_host, address):
    return new_host(address).table()


def uses(database):
    return {count for (count,) in database.read("SELECT uses FROM tokens")}


def test_each_step_runs_once_and_in_order_and_play_goes_on(table, address, new_host, upgrade):
    before = table.get("GM")
    upgrade(LATER[0])
    assert uses(new_host(address).ledger.store.database) == {0}
    upgrade(*LATER)
    for _ in range(2):
        later = table.through(new_host(address))
        database = later.host.ledger.store.database
        assert (uses(database), schema_version(database)) == ({1}, len(RELEASED) + 2)
    assert later.get("GM") == before
    assert later.get("GM", "/checkpoint")
    assert later.gm("note", text="After the upgrade").position == before["head"] + 1
    with pytest.raises(IntegrityError, match="append-only"):
        database.write("DELETE FROM events")


def test_a_new_database_gets_every_step(address, upgrade):
    upgrade(*LATER)
    with closing(open_store(address)) as store:
        assert (uses(store.database), schema_version(store.database)) == (set(), len(RELEASED) + 2)


def test_a_step_that_fails_takes_back_those_before_it(table, address, upgrade):
    upgrade(*LATER, Statements(["UPDATE nowhere SET uses = 1"]))
    with pytest.raises(UnusableDatabase, match="nowhere"):
        open_store(address)
    database = table.host.ledger.store.database
    assert (schema_version(database), "frontiers" in database.object_names()) == (len(RELEASED), True)
    assert len(database.read("SELECT * FROM tokens")[0]) == 4


def start_worker(address, steps, barrier):
    migrations.MIGRATIONS = (*RELEASED, *steps)
    barrier.wait(60)
    open_store(address).close()


def workers(address, steps, count):
    context = multiprocessing.get_context("fork")
    barrier = context.Barrier(count)
    started = [context.Process(target=start_worker, args=(address, steps, barrier)) for _ in range(count)]
    for worker in started:
        worker.start()
    return started


def exit_codes(started):
    return {worker.join(60) or worker.exitcode for worker in started}


def test_workers_that_start_at_once_create_and_then_migrate_once(address, upgrade):
    assert exit_codes(workers(address, (), 6)) == {0}
    with closing(open_store(address)) as store:
        store.database.write("INSERT INTO tokens VALUES ('digest', 'campaign', 'member', 'credential')")
    assert exit_codes(workers(address, LATER, 6)) == {0}
    upgrade(*LATER)
    with closing(open_store(address)) as store:
        assert uses(store.database) == {1}


def test_a_worker_that_is_killed_in_a_migration_leaves_the_old_schema(table, address, new_host, upgrade):
    reached = multiprocessing.get_context("fork").Event()

    class Stall(Statements):
        def run(self, transaction, dialect):
            reached.set()
            time.sleep(60)

    table.host.close()
    (worker,) = workers(address, (*LATER, Stall()), 1)
    assert reached.wait(60)
    worker.kill()
    worker.join()
    assert schema_version(new_host(address).ledger.store.database) == len(RELEASED)
    upgrade(*LATER)
    assert uses(new_host(address).ledger.store.database) == {1}


def test_a_newer_schema_is_refused_by_name(address, upgrade):
    upgrade(*LATER)
    open_store(address).close()
    upgrade()
    with pytest.raises(UnusableDatabase, match=f"schema version {len(RELEASED) + 2}"):
        open_store(address)


def test_a_backup_of_release_1_0_is_migrated_as_it_is_restored(address, new_host, upgrade, tmp_path):
    sample, backup = frozen.FOLDER / "format-1" / "fated-hand", tmp_path / "backup.db"
    backup.write_bytes(frozen.unpacked(sample / "ledger.db.gz"))
    taken = backup.read_bytes()
    upgrade(*LATER)
    host = new_host(address)
    database = host.ledger.store.database
    restore(backup, database, print)
    assert (uses(database), schema_version(database)) == ({1}, len(RELEASED) + 2)
    assert backup.read_bytes() == taken
    for id, then in frozen.expected(sample)["campaigns"].items():
        table = frozen.table_at(host, sample.name, id, then["tokens"])
        assert list(frozen.differences(then["answers"], frozen.answers(table, then["head"]))) == []
