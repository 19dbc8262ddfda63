"""The disk fills up, and snapshots rot."""

import errno
import resource
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from domain.ledger.log.snapshots import Snapshots
from tests.support.load import Load, seated_table
from tests.support.server import Server


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="cardledger-disk-") as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]).returncode:
            pytest.skip("This user may not mount a tmpfs.")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    with pytest.raises(OSError) as raised:
        (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).total))
    assert raised.value.errno == errno.ENOSPC
    yield
    (disk / "ballast").unlink()


@contextmanager
def files_limited(server):
    """No write past a file's first page succeeds."""
    (worker,) = server.workers
    before = resource.prlimit(worker, resource.RLIMIT_FSIZE)
    resource.prlimit(worker, resource.RLIMIT_FSIZE, (4096, before[1]))
    yield
    resource.prlimit(worker, resource.RLIMIT_FSIZE, before)


def play_through(address, shortage):
    with Server(address) as server:
        table = seated_table(server, 4)
        with Load(table, server) as load:
            load.await_answers(10)
            with shortage(server):
                load.await_refusals(12)
                assert table.head > load.first, "The table can still be read."
            load.await_answers(20)
        assert set(load.setbacks) == {503}
        load.audit(server)


def test_sqlite_fills_its_disk(small_disk):
    play_through(small_disk / "ledger.db", lambda server: filled(small_disk))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits a running process.")
def test_sqlite_meets_a_limit_on_file_size(new_address):
    play_through(new_address(), files_limited)


def test_postgres_fills_its_disk(cluster, small_disk):
    space = small_disk / "space"
    space.mkdir()
    if cluster.user:
        shutil.chown(space, cluster.user)
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE small LOCATION '{space}'")
        connection.execute("CREATE DATABASE cramped TABLESPACE small")
        try:
            play_through(f"{cluster.url.rpartition('/')[0]}/cramped", lambda server: filled(small_disk))
        finally:
            connection.execute("DROP DATABASE cramped WITH (FORCE)")
            connection.execute("DROP TABLESPACE small")


def test_corrupt_snapshots_change_no_answer(address, new_host, times, chance):
    def flipped(packed):
        at = chance.randrange(len(packed) - 8)
        return packed[:at] + bytes([packed[at] ^ 0xFF]) + packed[at + 1 :]

    damages = [flipped, lambda packed: packed[: len(packed) // 2], lambda packed: None]
    with Server(address) as server:
        table = seated_table(server, 2)
        with Load(table, server) as load:
            load.await_answers(times(260, 2_000))
        positions = [table.head, *range(255, table.head, 250)]
        before = [table.get("GM", at=position) for position in positions]
        server.kill()
        ledger = new_host(address).ledger
        campaign, database = ledger.campaigns.get(table.id), ledger.store.database
        # No replay would save another at this position.
        Snapshots(ledger.store, campaign).save(campaign.state)
        saved = database.read("SELECT originator_version, state FROM snapshots")
        assert len(saved) >= 2
        for number, (position, packed) in enumerate(saved):
            damaged = damages[number % len(damages)](packed)
            database.write("UPDATE snapshots SET state = ? WHERE originator_version = ?", (damaged, position))
        server.start()
        assert [table.get("GM", at=position) for position in positions] == before
        assert server.output.count("Dropping damaged snapshot") == len(saved)
        load.audit(server)
