"""The index's tables: `terms`, the `superseded` ranges, and in `indexed` how far both have got."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from domain.ledger.store.database import Database, Row, Transaction, placeholders

_DENSE = 10
_SEEKS = 500
# The audience of a public term.
_EVERYONE = ""


@dataclass(frozen=True)
class IndexTables:
    """One campaign's rows, which are stored under `key`."""

    database: Database
    key: str

    def position(self) -> int:
        rows = self.database.read("SELECT position FROM indexed WHERE campaign = ?", (self.key,))
        return rows[0][0] if rows else 0

    def add(
        self,
        after: int,
        through: int,
        terms: Iterable[tuple[str, int, str | None]],
        rewinds: Mapping[int, int],
    ) -> None:
        """Index a range: each term with its position and audience, and where each rewind went back to."""
        rows = {(self.key, term, position, audience or _EVERYONE) for term, position, audience in terms}
        # A rewind's row has its target in place of an audience, so a chain is followed without the events.
        rows |= {(self.key, "rewind", position, str(to)) for position, to in rewinds.items()}
        with self.database.transaction() as transaction:
            transaction.run("INSERT INTO indexed VALUES (?, 0) ON CONFLICT DO NOTHING", (self.key,))
            # Of several workers that index the same range, one wins this update.
            if transaction.run(
                "UPDATE indexed SET position = ? WHERE campaign = ? AND position = ? RETURNING position",
                (through, self.key, after),
            ):
                transaction.insert("terms", sorted(rows))
                for position, to in rewinds.items():
                    self._supersede(transaction, position, to)

    def _supersede(self, transaction: Transaction, rewind: int, to: int) -> None:
        """Going back into a superseded range makes part of it count again, less its own rewinds."""
        ranges = [(to + 1, rewind - 1, rewind)]
        while around := transaction.run(
            "SELECT first FROM superseded WHERE campaign = ? AND last >= ? ORDER BY last LIMIT 1",
            (self.key, to),
        ):
            earlier = transaction.run(
                "SELECT position, audience FROM terms WHERE campaign = ? AND term = 'rewind' "
                "AND position >= ? AND position <= ? ORDER BY position DESC LIMIT 1",
                (self.key, around[0][0], to),
            )
            if not earlier:
                break
            position, to = earlier[0][0], int(earlier[0][1])
            ranges.append((to + 1, position - 1, position))
        transaction.run("DELETE FROM superseded WHERE campaign = ? AND last >= ?", (self.key, to))
        transaction.insert("superseded", [(self.key, *row) for row in ranges if row[0] <= row[1]])

    def superseded_by(self, positions: Sequence[int]) -> dict[int, int]:
        if positions and positions[-1] - positions[0] <= len(positions) * _DENSE:
            ranges = self.database.read(
                "SELECT first, last, rewind FROM superseded WHERE campaign = ? AND last >= ? AND last <= "
                "COALESCE((SELECT MIN(last) FROM superseded WHERE campaign = ? AND last >= ?), ?)",
                (self.key, positions[0], self.key, positions[-1], positions[-1]),
            )
        else:
            # Ask for each position's own range, so that the rewinds between them cost nothing.
            ranges = [
                found
                for n in range(0, len(positions), _SEEKS)
                for found in self._around(positions[n : n + _SEEKS])
            ]
        return {
            position: rewind
            for first, last, rewind in ranges
            for position in positions[bisect_left(positions, first) : bisect_right(positions, last)]
        }

    def _around(self, positions: Sequence[int]) -> list[Row]:
        return self.database.read(
            f"WITH wanted (n) AS (VALUES {placeholders(len(positions))}) "
            "SELECT first, last, rewind FROM superseded WHERE campaign = ? AND last IN "
            "(SELECT (SELECT MIN(last) FROM superseded WHERE campaign = ? AND last >= n) FROM wanted)",
            (*positions, self.key, self.key),
        )

    def spread(self, term: str, after: int, through: int, limit: int) -> list[int]:
        """It hops from one position to the next that is far enough on, and reads none in between."""
        following = (
            "(SELECT position FROM terms WHERE campaign = ? AND term = ? "
            "AND position >= {} AND position <= ? ORDER BY position LIMIT 1)"
        )
        rows = self.database.read(
            f"WITH RECURSIVE hop (n) AS (SELECT {following.format('?')} UNION ALL "
            f"SELECT {following.format('n + ?')} FROM hop WHERE n IS NOT NULL) "
            "SELECT n FROM hop WHERE n IS NOT NULL",
            (
                self.key,
                term,
                after + 1,
                through,
                self.key,
                term,
                ceil((through - after) / limit),
                through,
            ),
        )
        return [position for (position,) in rows]

    def find(
        self,
        any_of: Sequence[str],
        others: Sequence[str],
        after: int,
        through: int,
        limit: int,
        newest_first: bool,
    ) -> list[tuple[int, str | None]]:
        """The position and audience of each row of some terms, where the others are there in public."""
        also = (
            " AND (SELECT 1 FROM terms WHERE campaign = found.campaign AND term = ? "
            "AND position = found.position AND audience = '') = 1"
        )
        rows = self.database.read(
            "SELECT position, audience FROM terms AS found "
            "WHERE campaign = ? AND position > ? AND position <= ? "
            f"AND term IN {placeholders(1, len(any_of))}{also * len(others)} "
            f"ORDER BY position {'DESC' if newest_first else 'ASC'} LIMIT ?",
            (self.key, after, through, *any_of, *others, limit),
        )
        return [(position, audience or None) for position, audience in rows]

    def among(self, positions: Sequence[int], any_of: Sequence[str]) -> list[tuple[int, str | None]]:
        """The position and audience of each row of some terms, at some positions."""
        rows = self.database.read(
            "SELECT position, audience FROM terms WHERE campaign = ? "
            f"AND term IN {placeholders(1, len(any_of))} AND position IN {placeholders(1, len(positions))}",
            (self.key, *any_of, *positions),
        )
        return [(position, audience or None) for position, audience in rows]

    def last_of_each(self, terms: Sequence[str], through: int) -> list[tuple[int, str | None]]:
        """The position and audience of each term's latest row."""
        latest = (
            "FROM terms WHERE campaign = ? AND term = name AND position <= ? ORDER BY position DESC LIMIT 1"
        )
        rows = self.database.read(
            f"WITH wanted (name) AS (VALUES {placeholders(len(terms))}) "
            f"SELECT (SELECT position {latest}), (SELECT audience {latest}) FROM wanted",
            (*terms, self.key, through, self.key, through),
        )
        return [(position, audience or None) for position, audience in rows if position]

    def latest(self, campaign: str, term: str) -> tuple[int, int, int | None]:
        """In one query: the log's head, how far the index has got, and its latest position with a term."""
        ((head, indexed, position),) = self.database.read(
            "SELECT (SELECT MAX(originator_version) FROM events WHERE originator_id = ?), "
            "(SELECT position FROM indexed WHERE campaign = ?), "
            "(SELECT MAX(position) FROM terms WHERE campaign = ? AND term = ?)",
            (campaign, self.key, self.key, term),
        )
        return head or 0, indexed or 0, position
