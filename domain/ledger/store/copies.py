"""Stores a whole campaign, as a fork or an import does, without making other campaigns wait.

SQLite has one writer at a time, so there a copy is written in short transactions, and its first event in the
last of them. Nothing finds a campaign that has no first event. Until then a row of `installation` marks the
copy as unfinished, so that what a crash leaves can be deleted.
"""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from domain.ledger.store.database import Database, Row, Scan, Transaction, batches
from domain.ledger.store.errors import IntegrityError, OperationalError, PersistenceError
from domain.ledger.store.migrations import changing_events

_MARK = "unfinished "
# A copy that has written nothing for this long has lost its process.
_ABANDONED_SECONDS = 60
# A transaction begins no further statement after this long.
_STEP_SECONDS = 0.025
_ROWS_AT_ONCE = 10


def store_copy(database: Database, rows: Iterator[Row]) -> None:
    """Store the events of a new campaign, from its first. All of them appear, or none.

    Of two attempts with one id, the later waits, and gets `IntegrityError` if the earlier succeeds.
    """
    if database.dialect == "postgres":
        with database.transaction() as transaction:
            for batch in batches(rows):
                transaction.insert("events", batch)
        return
    first = next(rows)
    copy = _UnfinishedCopy(database, first[0])
    discard_abandoned(database)
    while not copy.begin():
        time.sleep(0.2)
        discard_abandoned(database)
    try:
        for batch in batches(rows):
            copy.add(batch)
        copy.finish(first)
    except BaseException:
        with suppress(PersistenceError):
            copy.discard()
        raise


def discard_abandoned(database: Database) -> None:
    for name, value in database.read("SELECT name, value FROM installation WHERE name LIKE ?", [f"{_MARK}%"]):
        if float(value.split()[0]) < time.time() - _ABANDONED_SECONDS:
            copy = _UnfinishedCopy(database, name.removeprefix(_MARK))
            if copy.take_over(value):
                copy.discard()


def finished_rows(scan: Scan, table: str) -> Iterator[Sequence[Any]]:
    """A table's rows, without those of unfinished copies."""
    marks = {name for name, _ in scan("installation") if name.startswith(_MARK)}
    left_out = {mark.removeprefix(_MARK) for mark in marks} if table == "events" else marks
    return (row for row in scan(table) if row[0] not in left_out)


class _UnfinishedCopy:
    """Its mark says when it was last written to, and by whom. Only that holder adds or deletes its rows."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database, self._campaign = database, campaign
        self._name, self._holder = _MARK + campaign, secrets.token_hex(8)

    def begin(self) -> bool:
        """False while another holds the mark."""
        with self._database.transaction() as transaction:
            if transaction.run("SELECT 1 FROM installation WHERE name = ?", [self._name]):
                return False
            if self._lowest(transaction) is not None:
                raise IntegrityError(f"There is a campaign {self._campaign} already")
            transaction.insert("installation", [(self._name, f"{time.time()} {self._holder}")])
        return True

    def take_over(self, abandoned_mark: str) -> bool:
        with self._database.transaction() as transaction:
            return self._renew(transaction, abandoned_mark)

    def add(self, rows: Sequence[Sequence[Any]]) -> None:
        while rows:
            with self._step() as transaction:
                deadline = time.monotonic() + _STEP_SECONDS
                while rows and time.monotonic() < deadline:
                    transaction.insert("events", rows[:_ROWS_AT_ONCE])
                    rows = rows[_ROWS_AT_ONCE:]

    def finish(self, first: Row) -> None:
        with self._step() as transaction:
            transaction.insert("events", [first])
            transaction.run("DELETE FROM installation WHERE name = ?", [self._name])

    def discard(self) -> None:
        while True:
            with self._step() as transaction:
                lowest = self._lowest(transaction)
                if lowest is None or lowest == 1:
                    transaction.run("DELETE FROM installation WHERE name = ?", [self._name])
                    return
                deadline = time.monotonic() + _STEP_SECONDS
                with changing_events(transaction, "sqlite"):
                    while lowest is not None and time.monotonic() < deadline:
                        transaction.run(
                            "DELETE FROM events WHERE originator_id = ? AND originator_version < ?",
                            [self._campaign, lowest + _ROWS_AT_ONCE],
                        )
                        lowest = self._lowest(transaction)

    @contextmanager
    def _step(self) -> Iterator[Transaction]:
        """Other processes' writers do not queue, but try now and then. So the lock is free half the time."""
        with self._database.transaction() as transaction:
            began = time.monotonic()
            if not self._renew(transaction, f"% {self._holder}"):
                raise OperationalError("The copy stood still for so long that it was given up")
            yield transaction
        time.sleep(time.monotonic() - began)

    def _renew(self, transaction: Transaction, expected: str) -> bool:
        return bool(
            transaction.run(
                "UPDATE installation SET value = ? WHERE name = ? AND value LIKE ? RETURNING name",
                [f"{time.time()} {self._holder}", self._name, expected],
            )
        )

    def _lowest(self, transaction: Transaction) -> int | None:
        query = "SELECT MIN(originator_version) FROM events WHERE originator_id = ?"
        lowest: int | None = transaction.run(query, [self._campaign])[0][0]
        return lowest
