"""What the store needs of a driver. Statements use `?` for parameters, and SQL that both databases share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any, ClassVar, Literal, Protocol

Row = tuple[Any, ...]
# Gives every row of a table.
Scan = Callable[[str], Iterable[Sequence[Any]]]
Dialect = Literal["sqlite", "postgres"]

ROWS_PER_INSERT = 200
# Reads and writes of many rows stop at the row that passes this.
BATCH_BYTES = 1_048_576


class Transaction(Protocol):
    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Row]: ...

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None: ...

    def lock(self, name: str) -> None:
        """Wait for any other transaction that has locked the same name."""


class Signals(Protocol):
    """How one kind of database tells of other processes' appends."""

    def send(self, campaign: str) -> None:
        """Tell other processes of an append, without making the caller wait."""

    def received(self, campaigns: Collection[str]) -> Collection[str]:
        """Those of these to which another process may have appended since the last call."""

    def close(self) -> None:
        """Stop receiving, until `received` is next called."""


class ProcessLock(Protocol):
    """One process at a time holds it, and loses it however that process ends."""

    def hold(self) -> bool:
        """Take it if it is free, without waiting. Whether this process holds it now."""

    def release(self) -> None: ...


class Database(ABC):
    dialect: ClassVar[Dialect]

    @abstractmethod
    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[Row]: ...

    @abstractmethod
    def read_batch(self, statement: str, parameters: Sequence[Any]) -> list[Row]:
        """The first rows of a query for `originator_version, state`, up to `BATCH_BYTES` of the states."""

    @abstractmethod
    def write(self, statement: str, parameters: Sequence[Any] = ()) -> None:
        """One statement, committed durably."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Transaction]:
        """Several statements, committed durably, or not at all."""

    @abstractmethod
    def schema_change(self) -> AbstractContextManager[Transaction]:
        """A transaction that waits, however long, until no other process is changing the schema."""

    @abstractmethod
    def object_names(self) -> set[str]:
        """The tables, indexes and triggers that exist."""

    @abstractmethod
    def primary_key(self, table: str) -> list[str]:
        """The names of its columns, in order."""

    @abstractmethod
    def frozen(self) -> AbstractContextManager[Scan]:
        """The database as it is at one moment, however long it takes to read. Writers do not wait."""

    @abstractmethod
    def signals(self) -> Signals: ...

    @abstractmethod
    def process_lock(self, name: str) -> ProcessLock: ...

    @abstractmethod
    def limit_waits(self, seconds: float) -> None:
        """From now on, fail where the database keeps one statement waiting for longer."""

    @abstractmethod
    def forget_old_pages(self) -> None:
        """After an erasure, drop the database's own copies of the old rows, where it lets us."""

    @abstractmethod
    def close(self) -> None: ...

    def insert(self, table: str, rows: Sequence[Sequence[Any]]) -> None:
        """Add all of the rows, or none."""
        if 0 < len(rows) <= ROWS_PER_INSERT:
            self.write(*insertion(table, rows))
        else:
            with self.transaction() as transaction:
                transaction.insert(table, rows)


def batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    """As many rows at a time as one statement should insert. A row's bulk is its last value, if bytes."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row[-1]) if isinstance(row[-1], bytes) else 0
        if len(batch) == ROWS_PER_INSERT or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def insertion(table: str, rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """One statement for many rows. Each statement gives up the GIL, and may wait long to get it back."""
    return f"INSERT INTO {table} VALUES {placeholders(len(rows), len(rows[0]))}", [*chain.from_iterable(rows)]


def placeholders(rows: int, columns: int = 1) -> str:
    """`(?, ?), (?, ?)`."""
    return ", ".join([f"({', '.join('?' * columns)})"] * rows)
