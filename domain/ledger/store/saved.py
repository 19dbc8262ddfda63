"""Values saved at some positions of a log, to start from: snapshots, and frontiers of the tree."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, ClassVar

from domain.ledger.store.database import Database, Row, Transaction, batches
from domain.ledger.store.erasure import latest_erasure
from domain.ledger.store.errors import PersistenceError

_DELETIONS_AT_ONCE = 50

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SavedValues:
    """Those under one key."""

    database: Database
    key: str

    table: ClassVar[str]
    # The columns of the key, the position and the value.
    columns: ClassVar[tuple[str, str, str]]
    # One row to insert, with a `?` for each of those three.
    row: ClassVar[str]

    def nearest(self, through: int) -> tuple[int, bytes] | None:
        """The latest at or before a position."""
        rows = self._run(
            "SELECT {1}, {2} FROM {table} WHERE {0} = ? AND {1} <= ? ORDER BY {1} DESC LIMIT 1", through
        )
        return rows[0] if rows else None

    def positions(self) -> list[int]:
        return [position for (position,) in self._run("SELECT {1} FROM {table} WHERE {0} = ? ORDER BY {1}")]

    def all(self) -> dict[int, bytes]:
        return dict(self._run("SELECT {1}, {2} FROM {table} WHERE {0} = ?"))

    def save(self, values: Mapping[int, bytes], delete: Iterable[int] = ()) -> None:
        """They only save time, so a failure is logged, and not raised."""
        try:
            self.replace(values, delete)
        except PersistenceError as error:
            _log.warning("Could not save the %s of %s: %s", self.table, self.key, error)

    def replace(self, values: Mapping[int, bytes], delete: Iterable[int] = ()) -> None:
        """Write some values over any at their positions, and delete others. It raises if it fails."""
        with self.database.transaction() as transaction:
            if self._is_outdated(transaction):
                return
            for position in delete:
                transaction.run(
                    self._filled("DELETE FROM {table} WHERE {0} = ? AND {1} = ?"), (self.key, position)
                )
            for batch in batches((self.key, position, value) for position, value in values.items()):
                upsert = f"INSERT INTO {self.table} VALUES {', '.join([self.row] * len(batch))} "
                upsert += self._filled("ON CONFLICT ({0}, {1}) DO UPDATE SET {2} = excluded.{2}")
                transaction.run(upsert, [*chain.from_iterable(batch)])

    def delete(self, positions: Sequence[int]) -> None:
        for start in range(0, len(positions), _DELETIONS_AT_ONCE):
            self.replace({}, positions[start : start + _DELETIONS_AT_ONCE])

    def delete_other_versions(self, campaign: str) -> None:
        """Delete what other releases have saved of the same campaign, under their own keys."""
        query = "SELECT DISTINCT {0} FROM {table} WHERE {0} <> ? AND ({0} = ? OR {0} LIKE ?)"
        for (key,) in self._run(query, campaign, f"{campaign}/%"):
            other = replace(self, key=key)
            other.delete(other.positions())

    def _is_outdated(self, transaction: Transaction) -> bool:
        return False

    def _run(self, query: str, *parameters: Any) -> list[Row]:
        return self.database.read(self._filled(query), (self.key, *parameters))

    def _filled(self, statement: str) -> str:
        return statement.format(*self.columns, table=self.table)


@dataclass(frozen=True)
class SavedSnapshots(SavedValues):
    """`as_of` is a position that the log had reached before the events behind a new snapshot were read."""

    as_of: int

    table = "snapshots"
    columns = ("originator_id", "originator_version", "state")
    row = "(?, ?, 'State', ?)"

    def _is_outdated(self, transaction: Transaction) -> bool:
        """After a later erasure, a snapshot might bring its texts back."""
        campaign = self.key.partition("/")[0]
        transaction.lock(campaign)
        return latest_erasure(transaction.run, campaign) > self.as_of


class SavedFrontiers(SavedValues):
    table = "frontiers"
    columns = ("campaign", "size", "hashes")
    row = "(?, ?, ?)"
