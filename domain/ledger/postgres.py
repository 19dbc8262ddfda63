"""The ledger in PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, tuple_row

from domain.ledger import database
from domain.ledger.database import Database, Scan, UnusableDatabase
from domain.ledger.postgres_connections import DEFAULT_OPTIONS, Datastore, Stale

_PLAIN_ROWS = 12
_SETUP_LOCK = 0x63617264

_PRESENT = (
    "SELECT relname::text FROM pg_class WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) "
    "UNION SELECT tgname::text FROM pg_trigger WHERE tgrelid = to_regclass('events')"
)
_TRIGGER = "events_refuse_change"
_APPEND_ONLY = (
    "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'events are append-only'; END $$",
    f"CREATE TRIGGER {_TRIGGER} BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
    "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()",
)


class _Recorder(PostgresAggregateRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Try once. The library's ten tries would hold a request while the database is away."""
        with self.datastore.get_connection() as connection:
            self.insert_within(connection, stored_events)

    def insert_within(self, connection: psycopg.Connection[DictRow], events: Sequence[StoredEvent]) -> None:
        with connection.cursor() as cursor:
            if len(events) > _PLAIN_ROWS:
                self._insert_stored_events(cursor, events)
            elif events:
                # The library's array of composites spells every byte out, and is slower for a command's few.
                rows = ", ".join(["(%s, %s, %s, %b)"] * len(events))
                values = [
                    v for e in events for v in (e.originator_id, e.originator_version, e.topic, e.state)
                ]
                cursor.execute(f"INSERT INTO {self.events_table_name} VALUES {rows}".encode(), values)


class _Transaction:
    def __init__(self, connection: psycopg.Connection[DictRow], recorder: _Recorder) -> None:
        self._connection = connection
        self._recorder = recorder

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self._connection.cursor(row_factory=tuple_row, binary=True) as cursor:
            cursor.execute(statement.replace("?", "%s").encode(), parameters or None)
            return cursor.fetchall() if cursor.rownumber is not None else []

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._connection.cursor().copy(f"COPY {table} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)

    def append(self, events: Sequence[StoredEvent]) -> None:
        self._recorder.insert_within(self._connection, events)


class PostgresDatabase(Database):
    events: _Recorder
    snapshots: _Recorder

    def __init__(self, url: str) -> None:
        self.url = url
        try:
            self._datastore = Datastore(DEFAULT_OPTIONS | conninfo_to_dict(url))
            with self._datastore.get_connection() as connection:
                schema = connection.execute("SELECT current_schema() AS name").fetchall()[0]["name"]
        except (psycopg.Error, PersistenceError) as error:
            cause = str(error).replace(url, "the URL").strip()
            raise UnusableDatabase(f"Cannot reach the PostgreSQL database: {cause}") from error
        self._datastore.schema = schema or "public"
        self.events = _Recorder(self._datastore, events_table_name="events")
        self.snapshots = _Recorder(self._datastore, events_table_name="snapshots")

    def create_tables(self) -> None:
        if database.RELATIONS | {_TRIGGER} <= {name for (name,) in self.read(_PRESENT)}:
            self.require_known_schema()
            # Another process may have made the tables since the recorders looked for their row type.
            self._datastore.register_type_adapters()
            return
        with self.transaction() as transaction:
            transaction.run("SELECT pg_advisory_xact_lock(?)", [_SETUP_LOCK])
            transaction.run(database.SETTINGS_TABLE)
            transaction.run(database.SCHEMA_VERSION_INSERT)
            database.require_known_schema(transaction.run(database.SCHEMA_VERSION_QUERY)[0][0])
            self.events.create_table()
            self.snapshots.create_table()
            for statement in database.TABLES:
                transaction.run(statement.format(blob="BYTEA", compact=""))
            if (_TRIGGER,) not in transaction.run(_PRESENT):
                for statement in _APPEND_ONLY:
                    transaction.run(statement)

    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        try:
            return self._read(statement, parameters)
        except Stale:
            return self._read(statement, parameters)

    def _read(self, statement: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
        with self._datastore.get_connection() as connection:
            return _Transaction(connection, self.events).run(statement, parameters)

    @contextmanager
    def transaction(self) -> Iterator[_Transaction]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._begun())
            except Stale:
                connection = stack.enter_context(self._begun())
            yield _Transaction(connection, self.events)

    @contextmanager
    def _begun(self) -> Iterator[psycopg.Connection[DictRow]]:
        with self._datastore.get_connection() as connection, connection.transaction():
            yield connection

    @contextmanager
    def frozen(self) -> Iterator[Scan]:
        with self._begun() as connection:
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

            def scan(table: str) -> Iterator[tuple[Any, ...]]:
                cursor = connection.cursor(table, row_factory=tuple_row, binary=True)
                cursor.execute(f"SELECT * FROM {table}".encode())
                while rows := cursor.fetchmany(1_000):
                    yield from rows
                cursor.close()

            yield scan

    def limit_waits(self, seconds: float) -> None:
        self._datastore.patience = seconds

    def close(self) -> None:
        self._datastore.close()
