"""Makes a live index match one in a scratch database, a batch at a time, while servers go on using it.

Each `mend` returns how many rows were wrong or missing.
"""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from domain.ledger.store.database import Database, Row, Transaction
from domain.ledger.store.index import IndexTables

_BATCH = 2_000


class TermMender:
    """For a table of terms, and the table that says how far each campaign's have got."""

    terms: ClassVar[str]
    progress: ClassVar[str]

    def __init__(self, live: Database, scratch: Database, campaign: str, key: str) -> None:
        self._live, self._scratch, self._campaign, self._key = live, scratch, campaign, key

    def mend_position(self) -> int:
        """Bring the live index's position within the log, and return it."""
        with self._live.transaction() as transaction:
            return self._hold_index(transaction)

    def _hold_index(self, transaction: Transaction) -> int:
        """Keep the servers from moving the index on during this transaction, and say how far it is."""
        key = self._key
        transaction.run(
            f"INSERT INTO {self.progress} (campaign, position) VALUES (?, 0) ON CONFLICT DO NOTHING", (key,)
        )
        [(indexed,)] = transaction.run(
            f"UPDATE {self.progress} SET position = position WHERE campaign = ? RETURNING position", (key,)
        )
        [(head,)] = transaction.run(
            "SELECT MAX(originator_version) FROM events WHERE originator_id = ?", (self._campaign,)
        )
        possible: int = max(0, min(indexed, head))
        transaction.run(f"UPDATE {self.progress} SET position = ? WHERE campaign = ?", (possible, key))
        return possible

    def mend_terms(self, compared: int) -> int:
        """The scratch index is complete through position `compared`."""
        self._scratch.write("DROP TABLE IF EXISTS found")
        self._scratch.write(f"CREATE TABLE found AS SELECT * FROM {self.terms} LIMIT 0")
        last: tuple[Any, ...] = (self._key, "", -1, "")
        while rows := self._live.read(
            f"SELECT * FROM {self.terms} WHERE campaign = ? AND (term, position, audience) > (?, ?, ?) "
            "ORDER BY term, position, audience LIMIT ?",
            (*last, _BATCH),
        ):
            with self._scratch.transaction() as transaction:
                transaction.insert("found", rows)
            last = rows[-1]
        repairs = 0
        for rows in self._batches(f"SELECT * FROM {self.terms} EXCEPT SELECT * FROM found"):
            repairs += len(rows)
            with self._live.transaction() as transaction:
                for row in rows:
                    transaction.run(
                        f"INSERT INTO {self.terms} VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", row
                    )
        for rows in self._batches(f"SELECT * FROM found EXCEPT SELECT * FROM {self.terms}"):
            with self._live.transaction() as transaction:
                indexed = self._hold_index(transaction)
                # Servers have indexed the positions in between since the comparison began.
                for row in (row for row in rows if not compared < row[2] <= indexed):
                    repairs += 1
                    transaction.run(
                        f"DELETE FROM {self.terms} WHERE campaign = ? AND term = ? "
                        "AND position = ? AND audience = ?",
                        row,
                    )
        return repairs

    def _batches(self, query: str) -> Iterator[list[Row]]:
        """The rows of a query on the scratch database, which may be more than memory holds."""
        self._scratch.write("DROP TABLE IF EXISTS batches")
        self._scratch.write(f"CREATE TABLE batches AS {query}")
        done = 0
        while rows := self._scratch.read(
            "SELECT * FROM batches WHERE rowid > ? ORDER BY rowid LIMIT ?", (done, _BATCH)
        ):
            yield rows
            done += _BATCH

    def delete_other_versions(self) -> None:
        for (key,) in self._live.read(
            f"SELECT campaign FROM {self.progress} WHERE campaign <> ? AND (campaign = ? OR campaign LIKE ?)",
            (self._key, self._campaign, f"{self._campaign}/%"),
        ):
            self._delete(key)

    def _delete(self, key: str) -> None:
        batch = f"SELECT * FROM {self.terms} WHERE campaign = ? LIMIT ?"
        while self._live.read(batch, (key, 1)):
            deletion = f"DELETE FROM {self.terms} WHERE (campaign, term, position, audience) IN ({batch})"
            self._live.write(deletion, (key, _BATCH))
        self._live.write(f"DELETE FROM {self.progress} WHERE campaign = ?", (key,))


class WordMender(TermMender):
    terms, progress = "words", "searchable"


class IndexMender(TermMender):
    terms, progress = "terms", "indexed"

    def mend_superseded(self, bring_scratch_to: Callable[[int], None]) -> int:
        """Each rewind rewrites these rows, so both indexes must stand at one position."""
        bring_scratch_to(IndexTables(self._live, self._key).position())
        query = "SELECT * FROM superseded WHERE campaign = ?"
        with self._live.transaction() as transaction:
            bring_scratch_to(self._hold_index(transaction))
            right, found = self._scratch.read(query, (self._key,)), transaction.run(query, (self._key,))
            if differences := len(set(right) ^ set(found)):
                transaction.run("DELETE FROM superseded WHERE campaign = ?", (self._key,))
                transaction.insert("superseded", right)
        return differences

    def _delete(self, key: str) -> None:
        self._live.write("DELETE FROM superseded WHERE campaign = ?", (key,))
        super()._delete(key)
