"""What the ledger needs of a database. Statements use `?` for parameters, and SQL that both kinds share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from eventsourcing.persistence import AggregateRecorder, StoredEvent

SCHEMA_VERSION = 1

# What cannot be made again, and so goes into a backup.
KEPT_TABLES = ("installation", "tokens", "events")
# Tables that can be dropped and made again from the events.
DERIVED_TABLES = ("indexed", "terms", "superseded", "frontiers")

# `{blob}` and `{compact}` are filled in for each kind of database.
TABLES = (
    "CREATE TABLE IF NOT EXISTS tokens (digest TEXT PRIMARY KEY, "
    "campaign TEXT NOT NULL, member TEXT NOT NULL, credential TEXT NOT NULL){compact}",
    "CREATE TABLE IF NOT EXISTS indexed (campaign TEXT PRIMARY KEY, position BIGINT NOT NULL){compact}",
    "CREATE TABLE IF NOT EXISTS terms (campaign TEXT, term TEXT, position BIGINT, audience TEXT, "
    "PRIMARY KEY (campaign, term, position, audience)){compact}",
    "CREATE TABLE IF NOT EXISTS superseded (campaign TEXT, first BIGINT NOT NULL, last BIGINT, "
    "rewind BIGINT NOT NULL, PRIMARY KEY (campaign, last)){compact}",
    "CREATE TABLE IF NOT EXISTS frontiers (campaign TEXT, size BIGINT, hashes {blob} NOT NULL, "
    "PRIMARY KEY (campaign, size))",
    "CREATE INDEX IF NOT EXISTS campaigns ON events (originator_id) WHERE originator_version = 1",
)
# With all of these there, opening a database writes nothing, and so waits for no writer.
RELATIONS = frozenset({*KEPT_TABLES, *DERIVED_TABLES, "snapshots", "campaigns"})
SETTINGS_TABLE = "CREATE TABLE IF NOT EXISTS installation (name TEXT PRIMARY KEY, value TEXT NOT NULL)"
SCHEMA_VERSION_QUERY = "SELECT value FROM installation WHERE name = 'schema'"
SCHEMA_VERSION_INSERT = (
    f"INSERT INTO installation VALUES ('schema', '{SCHEMA_VERSION}') ON CONFLICT DO NOTHING"
)

# Gives every row of a table.
Scan = Callable[[str], Iterable[Sequence[Any]]]


class UnusableDatabase(Exception):
    """The database cannot be opened, or is not one that this release can use."""


def require_known_schema(version: str) -> None:
    if not version.isdecimal() or int(version) > SCHEMA_VERSION:
        raise UnusableDatabase(
            f"This database has schema version {version}, and this release of Cardledger knows versions "
            f"up to {SCHEMA_VERSION}. Upgrade Cardledger to open it."
        )


class Transaction(Protocol):
    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]: ...

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None: ...

    def append(self, events: Sequence[StoredEvent]) -> None:
        """Add events through the recorder, as part of this transaction."""


class Database(ABC):
    """Its methods raise the `eventsourcing` library's persistence errors."""

    events: AggregateRecorder
    snapshots: AggregateRecorder

    @abstractmethod
    def create_tables(self) -> None:
        """Create whatever is missing, safely beside other processes, and refuse a newer schema."""

    @abstractmethod
    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Transaction]:
        """A durable write, which is whole or nothing."""

    @abstractmethod
    def frozen(self) -> AbstractContextManager[Scan]:
        """The database as it is at one moment, however long it takes to read. Writers do not wait."""

    @abstractmethod
    def limit_waits(self, seconds: float) -> None:
        """From now on, fail where the database keeps one statement waiting for longer."""

    @abstractmethod
    def close(self) -> None: ...

    def require_known_schema(self) -> None:
        require_known_schema(self.read(SCHEMA_VERSION_QUERY)[0][0])

    def write(self, statement: str, parameters: Sequence[Any] = ()) -> None:
        with self.transaction() as transaction:
            transaction.run(statement, parameters)
