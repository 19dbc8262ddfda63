"""The ledger in PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row

from domain.ledger import database
from domain.ledger.database import Database, UnusableDatabase

_POOL = 8
_WAIT_SECONDS = 2
_SETUP_LOCK = 0x63617264

_APPEND_ONLY = (
    "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'events are append-only'; END $$",
    "CREATE TRIGGER events_refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
    "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()",
)


class _Recorder(PostgresAggregateRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Try once. The library's ten tries would hold a request while the database is away."""
        with self.datastore.get_connection() as connection:
            self.insert_within(connection, stored_events)

    def insert_within(self, connection: psycopg.Connection[DictRow], events: Sequence[StoredEvent]) -> None:
        with connection.cursor() as cursor:
            self._insert_stored_events(cursor, events)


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
            options: dict[str, Any] = {"connect_timeout": 5} | conninfo_to_dict(url)
            # Connecting once by hand gives the cause of a failure, where the pool would only time out.
            with psycopg.connect(**options) as connection:
                schema = connection.execute("SELECT current_schema()").fetchall()[0][0]
        except psycopg.Error as error:
            cause = str(error).replace(url, "the URL").strip()
            raise UnusableDatabase(f"Cannot reach the PostgreSQL database: {cause}") from error
        self._datastore = PostgresDatastore(
            *("",) * 5,
            connect_timeout=_WAIT_SECONDS,
            pool_size=1,
            max_overflow=_POOL - 1,
            schema=schema or "",
            originator_id_type="text",
        )
        # The datastore takes no URL, and a hosted database needs the URL's options.
        self._datastore.pool.kwargs = options | {"row_factory": dict_row}
        self.events = _Recorder(self._datastore, events_table_name="events")
        self.snapshots = _Recorder(self._datastore, events_table_name="snapshots")

    def create_tables(self) -> None:
        with self.transaction() as transaction:
            transaction.run("SELECT pg_advisory_xact_lock(?)", [_SETUP_LOCK])
            transaction.run(database.SETTINGS_TABLE)
            transaction.run(database.SCHEMA_VERSION_INSERT)
            database.require_known_schema(transaction.run(database.SCHEMA_VERSION_QUERY)[0][0])
            self.events.create_table()
            self.snapshots.create_table()
            for statement in database.TABLES:
                transaction.run(statement.format(blob="BYTEA", compact=""))
            if not transaction.run("SELECT 1 FROM pg_trigger WHERE tgrelid = 'events'::regclass"):
                for statement in _APPEND_ONLY:
                    transaction.run(statement)

    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        for _ in range(_POOL):
            with self._datastore.get_connection() as connection:
                try:
                    return _Transaction(connection, self.events).run(statement, parameters)
                except psycopg.OperationalError:
                    # After a restart of the server, each pooled connection fails once.
                    if not connection.broken:
                        raise
        raise OperationalError("Every connection to the database was lost")

    @contextmanager
    def transaction(self) -> Iterator[_Transaction]:
        with self._datastore.get_connection() as connection, connection.transaction():
            yield _Transaction(connection, self.events)

    def close(self) -> None:
        self._datastore.close()
