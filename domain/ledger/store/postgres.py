"""The store in PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from domain.ledger.store.database import BATCH_BYTES, Database, ProcessLock, Row, Scan, Signals, Transaction
from domain.ledger.store.errors import PersistenceError, UnusableDatabase
from domain.ledger.store.notifications import Notifications
from domain.ledger.store.postgres_lock import AdvisoryLock
from domain.ledger.store.postgres_pool import Connection, LostIdleConnection, Pool

# Any number would do. This one spells "card".
_SCHEMA_LOCK = 0x63617264
# Few, as each may be megabytes long.
_SCANNED_AT_ONCE = 20


class _Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Row]:
        with self.connection.cursor(binary=True) as cursor:
            cursor.execute(statement.replace("?", "%s").encode(), parameters or None)
            return cursor.fetchall() if cursor.rownumber is not None else []

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.connection.cursor().copy(f"COPY {table} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)

    def lock(self, name: str) -> None:
        self.run("SELECT pg_advisory_xact_lock(?, hashtext(?))", [_SCHEMA_LOCK, name])

    def scan(self, table: str) -> Iterator[Row]:
        cursor = self.connection.cursor(table, binary=True)
        cursor.execute(f"SELECT * FROM {table}".encode())
        while rows := cursor.fetchmany(_SCANNED_AT_ONCE):
            yield from rows
        cursor.close()


class PostgresDatabase(Database):
    """A read or a transaction starts again once if its idle connection proves lost, as after a restart."""

    dialect = "postgres"

    def __init__(self, url: str) -> None:
        try:
            self._pool = Pool(conninfo_to_dict(url))
            self.read("SELECT 1")
        except (psycopg.Error, PersistenceError) as error:
            cause = str(error).replace(url, "the URL").strip()
            raise UnusableDatabase(f"Cannot reach the PostgreSQL database: {cause}") from error

    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[Row]:
        try:
            return self._run(statement, parameters)
        except LostIdleConnection:
            return self._run(statement, parameters)

    def read_batch(self, statement: str, parameters: Sequence[Any]) -> list[Row]:
        # The length of a long value is known without reading it.
        return self.read(
            "SELECT originator_version, state FROM (SELECT *, SUM(LENGTH(state)) "
            f"OVER (ROWS UNBOUNDED PRECEDING) - LENGTH(state) AS earlier FROM ({statement}) AS found) "
            f"AS sized WHERE earlier < {BATCH_BYTES}",
            parameters,
        )

    def write(self, statement: str, parameters: Sequence[Any] = ()) -> None:
        """It is not tried again, as it may have committed."""
        self._run(statement, parameters)

    def _run(self, statement: str, parameters: Sequence[Any]) -> list[Row]:
        with self._pool.connection() as connection:
            return _Transaction(connection).run(statement, parameters)

    @contextmanager
    def transaction(self) -> Iterator[_Transaction]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._begun())
            except LostIdleConnection:
                connection = stack.enter_context(self._begun())
            yield _Transaction(connection)

    @contextmanager
    def _begun(self) -> Iterator[Connection]:
        with self._pool.connection() as connection, connection.transaction():
            yield connection

    @contextmanager
    def schema_change(self) -> Iterator[Transaction]:
        with self.transaction() as transaction:
            transaction.run("SELECT pg_advisory_xact_lock(?)", [_SCHEMA_LOCK])
            yield transaction

    def primary_key(self, table: str) -> list[str]:
        rows = self.read(
            "SELECT attname::text FROM pg_index JOIN pg_attribute ON attrelid = indexrelid "
            "WHERE indrelid = to_regclass(?) AND indisprimary ORDER BY attnum",
            [table],
        )
        return [name for (name,) in rows]

    def object_names(self) -> set[str]:
        rows = self.read(
            "SELECT relname::text FROM pg_class "
            "WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) "
            "UNION SELECT tgname::text FROM pg_trigger WHERE tgrelid = to_regclass('events')"
        )
        return {name for (name,) in rows}

    @contextmanager
    def frozen(self) -> Iterator[Scan]:
        with self.transaction() as transaction:
            transaction.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield transaction.scan

    def signals(self) -> Signals:
        return Notifications(self, self._pool.options)

    def process_lock(self, name: str) -> ProcessLock:
        return AdvisoryLock(self._pool, name)

    def limit_waits(self, seconds: float) -> None:
        self._pool.timeout = seconds

    def forget_old_pages(self) -> None:
        """Old versions of rows stay until PostgreSQL vacuums them and reuses their space."""

    def close(self) -> None:
        self._pool.close()
