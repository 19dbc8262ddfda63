"""Why the store pools its own connections. If a library's half of a test fails, its pool may now serve."""

import sqlite3
from contextlib import closing

import pytest
from eventsourcing.persistence import ConnectionUnavailableError
from eventsourcing.sqlite import SQLiteConnectionPool
from psycopg_pool import ConnectionPool, PoolTimeout

from domain.ledger.store.errors import OperationalError
from domain.ledger.store.postgres_pool import Pool
from domain.ledger.store.store import open_store
from tests.support.postgres import free_port


def test_a_refused_connection_is_told_at_once_by_ours_and_only_as_a_time_out_by_psycopgs():
    options = {"host": "127.0.0.1", "port": free_port()}
    with ConnectionPool(kwargs=options, min_size=0, max_size=8, open=True) as theirs:
        with pytest.raises(PoolTimeout) as waited:
            theirs.getconn(timeout=0.5)
        assert "refused" not in str(waited.value)
    # With no time-out set, this would never return if it waited.
    with pytest.raises(OperationalError, match="refused"), Pool(options).connection():
        pass


def test_writing_goes_on_after_a_time_out_with_ours_and_never_again_with_eventsourcings(tmp_path):
    path = tmp_path / "ledger.db"
    with closing(open_store(str(path))) as store, closing(sqlite3.connect(path)) as other:
        store.database.limit_waits(0.05)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            store.installation.keep("name", "first")
        other.rollback()
        assert store.installation.keep("name", "second") == "second"

    theirs = SQLiteConnectionPool(db_name=str(path), pool_size=1, max_overflow=0, pool_timeout=0.05)
    reader = theirs.get_connection(is_writer=False)
    with pytest.raises(ConnectionUnavailableError):
        theirs.get_connection(is_writer=True)
    theirs.put_connection(reader)
    with pytest.raises(ConnectionUnavailableError, match="return of writer"):
        theirs.get_connection(is_writer=True)
    theirs.close()
