"""What the store needs of each database, and what it leaves behind there."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from domain.ledger.store.errors import OperationalError, UnusableDatabase
from domain.ledger.store.store import open_store
from tests.support.postgres import scratch_database

BACKENDS = "SELECT pid FROM pg_stat_activity WHERE application_name = 'cardledger' AND datname = %s"


def test_an_old_sqlite_is_refused_before_a_file_is_made(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(UnusableDatabase, match=r"has SQLite 3\.34\.1, and Cardledger needs 3\.35"):
        open_store(str(tmp_path / "ledger.db"))
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_postgres_in_another_encoding_is_refused_at_the_start(postgres_server, encoding):
    with (
        scratch_database(postgres_server, f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0") as address,
        pytest.raises(UnusableDatabase, match=f"has the encoding {encoding}, and Cardledger needs UTF8"),
    ):
        open_store(address)


def test_the_clients_own_encoding_does_not_matter(new_address, monkeypatch):
    address = new_address("postgres")
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    with closing(open_store(address)) as store:
        assert store.installation.keep("name", "剣士") == "剣士"


def test_statements_that_time_out_under_a_lock_leave_no_backends_behind(new_address):
    address = new_address("postgres")
    with closing(open_store(address)) as store, psycopg.connect(address) as other:
        store.database.limit_waits(1)
        other.execute("LOCK TABLE events")

        def read(_):
            with pytest.raises(OperationalError):
                store.log.campaigns()

        with ThreadPoolExecutor(12) as threads:
            for _ in range(2):
                list(threads.map(read, range(12)))
                time.sleep(1.1)
        assert len(other.execute(BACKENDS, [other.info.dbname]).fetchall()) <= 8
        other.rollback()
        assert store.log.campaigns() == []


def test_a_shorter_time_out_in_the_url_stands(new_address):
    with closing(open_store(f"{new_address('postgres')}?options=-c%20statement_timeout%3D4s")) as store:
        store.database.limit_waits(60)
        assert store.database.read("SHOW statement_timeout") == [("4s",)]
