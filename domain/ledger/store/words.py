"""The search index's tables: `words`, and in `searchable` how far it has got."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from domain.ledger.store.database import Database, Row, Transaction, batches, placeholders

# A term, its event's position, and its audience or None.
WordRow = tuple[str, int, str | None]

_COUNTED = 2_000
_FIRST_ROWS = 64
_MOST_ROWS = 4_096
_POSITIONS_AT_ONCE = 20_000
_EVERYONE = ""


class Progress(NamedTuple):
    position: int = 0
    # A worker that read the log before an erasure must not store what it read. This count tells it so.
    erasures: int = 0


@dataclass(frozen=True)
class WordTables:
    """One campaign's rows, which are stored under `key`."""

    database: Database
    key: str

    def progress(self) -> Progress:
        rows = self.database.read("SELECT position, erasures FROM searchable WHERE campaign = ?", (self.key,))
        return Progress(*rows[0]) if rows else Progress()

    def add(self, start: Progress, through: int, rows: Iterable[WordRow]) -> None:
        """Index a range, unless the progress is no longer what it was before the range was read."""
        stored = sorted({*map(self._stored, rows)})
        with self.database.transaction() as transaction:
            self._begin(transaction)
            if transaction.run(
                "UPDATE searchable SET position = ? WHERE campaign = ? AND position = ? AND erasures = ? "
                "RETURNING position",
                (through, self.key, *start),
            ):
                _insert_missing(transaction, stored)

    def note_erasure(self) -> int:
        """Returns how far the index had got. Whatever is added after this is read from the log afresh."""
        with self.database.transaction() as transaction:
            self._begin(transaction)
            [(position,)] = transaction.run(
                "UPDATE searchable SET erasures = erasures + 1 WHERE campaign = ? RETURNING position",
                (self.key,),
            )
        return int(position)

    def replace(self, positions: Collection[int], rows: Iterable[WordRow]) -> None:
        """Make these the only rows at some positions. Finding the old ones takes a scan, but no lock."""
        right, found, ordered = {*map(self._stored, rows)}, set[Row](), sorted(positions)
        for start in range(0, len(ordered), _POSITIONS_AT_ONCE):
            some = ordered[start : start + _POSITIONS_AT_ONCE]
            query = f"SELECT * FROM words WHERE campaign = ? AND position IN {placeholders(1, len(some))}"
            found.update(self.database.read(query, (self.key, *some)))
        deletion = "DELETE FROM words WHERE campaign = ? AND term = ? AND position = ? AND audience = ?"
        for batch in batches(sorted(found - right)):
            with self.database.transaction() as transaction:
                for row in batch:
                    transaction.run(deletion, row)
        with self.database.transaction() as transaction:
            _insert_missing(transaction, sorted(right - found))

    def clear(self) -> None:
        with self.database.transaction() as transaction:
            for table in ("words", "searchable"):
                transaction.run(f"DELETE FROM {table} WHERE campaign = ?", (self.key,))

    def rough_count(self, any_of: Sequence[str]) -> int:
        """How many rows some terms have, counted only far enough to tell the rare from the common."""
        some = any_of[:_COUNTED]
        [(count,)] = self.database.read(
            "SELECT COUNT(*) FROM (SELECT 1 FROM words WHERE campaign = ? "
            f"AND term IN {placeholders(1, len(some))} LIMIT ?) AS counted",
            (self.key, *some, _COUNTED),
        )
        return int(count)

    def find(
        self, term: str, others: Sequence[Sequence[str]], after: int, through: int, newest_first: bool
    ) -> Iterator[tuple[int, str | None]]:
        """The position and audience of each row of a term, where there is also one of each of the others."""
        also = "".join(
            " AND (SELECT 1 FROM words WHERE campaign = found.campaign AND position = found.position "
            f"AND term IN {placeholders(1, len(any_of))} LIMIT 1) = 1"
            for any_of in others
        )
        query = (
            "SELECT position, audience FROM words AS found WHERE campaign = ? AND term = ? "
            f"AND position > ? AND position <= ?{also} "
            f"ORDER BY position {'DESC' if newest_first else 'ASC'} LIMIT ?"
        )
        limit = _FIRST_ROWS
        while True:
            rows = self.database.read(query, (self.key, term, after, through, *chain(*others), limit))
            # The last position may have rows of further audiences, so the next read begins with it.
            last = rows[-1][0] if len(rows) == limit else None
            yield from ((position, audience or None) for position, audience in rows if position != last)
            if last is None:
                return
            after, through = (after, last) if newest_first else (last - 1, through)
            limit = limit * 2 if rows[0][0] == last else min(limit * 4, _MOST_ROWS)

    def _begin(self, transaction: Transaction) -> None:
        transaction.run("INSERT INTO searchable VALUES (?, 0, 0) ON CONFLICT DO NOTHING", (self.key,))

    def _stored(self, row: WordRow) -> Row:
        term, position, audience = row
        return self.key, term, position, audience or _EVERYONE


def _insert_missing(transaction: Transaction, rows: Sequence[Row]) -> None:
    for batch in batches(rows):
        statement = f"INSERT INTO words VALUES {placeholders(len(batch), 4)} ON CONFLICT DO NOTHING"
        transaction.run(statement, [*chain.from_iterable(batch)])
