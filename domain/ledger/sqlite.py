"""The ledger in one SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from threading import BoundedSemaphore, Lock
from typing import Any

from eventsourcing import persistence
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteCursor, SQLiteDatastore

from domain.ledger import database
from domain.ledger.database import Database, Scan, UnusableDatabase

_LOCK_SECONDS = 10
_READERS = 8
_ROWS_PER_INSERT = 200
# The write-ahead log grows during an import or a backup, and is cut back to this afterwards.
_WAL_BYTES = 64 * 2**20
_TRIGGERS = {"events_refuse_update", "events_refuse_delete", "events_refuse_replace"}


@contextmanager
def _library_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise persistence.IntegrityError(error) from error
    except sqlite3.DatabaseError as error:
        raise persistence.OperationalError(error) from error


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
    return connection


@contextmanager
def frozen_file(path: Path) -> Iterator[Scan]:
    """Read a database's file as it is at one moment, and change nothing in it."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with _library_errors(), closing(sqlite3.connect(uri, _LOCK_SECONDS, uri=True)) as connection:
        connection.execute("BEGIN")
        yield lambda table: connection.execute(f"SELECT * FROM {table}")


class _Datastore(SQLiteDatastore):
    """One writing connection, in place of the library's pool.

    That pool keeps its writer lock after a time-out, caches a single statement, and leaves
    `synchronous` to the build.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), originator_id_type="text")
        self._writer = _connect(path)
        self._lock = Lock()
        self._patience: float = _LOCK_SECONDS

    def limit_waits(self, seconds: float) -> None:
        with self._lock:
            self._patience = seconds
            self._writer.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with self.writer() as writer, writer:
            yield SQLiteCursor(writer.execute("BEGIN IMMEDIATE"))

    @contextmanager
    def writer(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=self._patience):
            raise persistence.OperationalError("Timed out waiting to write")
        try:
            with _library_errors():
                yield self._writer
        finally:
            self._lock.release()

    def close_writer(self) -> None:
        with self._lock:
            self._writer.close()


def _insertion(table: str, rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """One statement for many rows. Each statement gives up the GIL, and may wait long to get it back."""
    places = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
    return f"INSERT INTO {table} VALUES {places}", list(chain.from_iterable(rows))


class _Recorder(SQLiteAggregateRecorder):
    datastore: _Datastore

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        if not 0 < len(stored_events) <= _ROWS_PER_INSERT:
            super().insert_events(stored_events)
            return
        rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events]
        statement = _insertion(self.events_table_name, rows)
        with self.datastore.writer() as writer:
            # A lone statement is its own transaction.
            writer.execute(*statement)

    def insert_within(self, cursor: SQLiteCursor, events: Sequence[StoredEvent]) -> None:
        self._insert_events(cursor, events)


class _Transaction:
    def __init__(self, cursor: SQLiteCursor, recorder: _Recorder) -> None:
        self._cursor = cursor
        self._recorder = recorder

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        self._cursor.execute(statement, parameters)
        return list(self._cursor.fetchall())

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        rows = iter(rows)
        while batch := list(islice(rows, _ROWS_PER_INSERT)):
            self._cursor.execute(*_insertion(table, batch))

    def append(self, events: Sequence[StoredEvent]) -> None:
        self._recorder.insert_within(self._cursor, events)


class SQLiteDatabase(Database):
    events: _Recorder
    snapshots: _Recorder

    def __init__(self, path: Path, shared: bool = True) -> None:
        """One that is not `shared` has no write-ahead log, and so is a single file at all times."""
        self.path = path
        self._shared = shared
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                # It will hold every hand and the signing key.
                path.touch(mode=0o600)
            self._datastore = _Datastore(path)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(f"Cannot open the database {path}: {error}.") from error
        self.events = _Recorder(self._datastore, "events")
        self.snapshots = _Recorder(self._datastore, "snapshots")
        self._idle: list[sqlite3.Connection] = []
        self._readers = BoundedSemaphore(_READERS)

    def create_tables(self) -> None:
        present = {name for (name,) in self.read("SELECT name FROM sqlite_master")}
        if present >= database.RELATIONS | _TRIGGERS:
            self.require_known_schema()
        else:
            self._create_missing()
        if self._shared:
            self.read("PRAGMA journal_mode = WAL")

    def _create_missing(self) -> None:
        with self.transaction() as transaction:
            transaction.run(database.SETTINGS_TABLE)
            transaction.run(database.SCHEMA_VERSION_INSERT)
            database.require_known_schema(transaction.run(database.SCHEMA_VERSION_QUERY)[0][0])
            for statement in [*self.events.create_table_statements, *self.snapshots.create_table_statements]:
                transaction.run(statement)
            for statement in database.TABLES:
                transaction.run(statement.format(blob="BLOB", compact=" WITHOUT ROWID"))
            for change in ("UPDATE", "DELETE"):
                transaction.run(
                    f"CREATE TRIGGER IF NOT EXISTS events_refuse_{change.lower()} BEFORE {change} ON events "
                    "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
                )
            # REPLACE deletes a row without firing the trigger above.
            transaction.run(
                "CREATE TRIGGER IF NOT EXISTS events_refuse_replace BEFORE INSERT ON events WHEN EXISTS "
                "(SELECT 1 FROM events WHERE originator_id = NEW.originator_id "
                "AND originator_version = NEW.originator_version) "
                "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
            )

    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self._readers, _library_errors():
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = _connect(self.path)
            try:
                return connection.execute(statement, parameters).fetchall()
            finally:
                self._idle.append(connection)

    @contextmanager
    def transaction(self) -> Iterator[_Transaction]:
        with self._datastore.transaction(commit=True) as cursor:
            yield _Transaction(cursor, self.events)

    def frozen(self) -> AbstractContextManager[Scan]:
        return frozen_file(self.path)

    def limit_waits(self, seconds: float) -> None:
        self._datastore.limit_waits(seconds)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self._datastore.close_writer()
