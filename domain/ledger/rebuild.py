"""Makes a campaign's index, tree and snapshots again from its events, while servers go on using them.

A half-emptied index would give wrong answers, and one long transaction would stop play. So all is made in
a scratch database, and only what differs is changed, a batch at a time.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from domain.campaign.rulebook import Rulebook
from domain.ledger.campaign import Campaign
from domain.ledger.database import Database, Transaction
from domain.ledger.index import Index
from domain.ledger.ledger import Ledger
from domain.ledger.log import Log
from domain.ledger.merkle import frontier_at, saved_frontiers
from domain.ledger.sqlite import SQLiteDatabase

_BATCH = 2_000
_SNAPSHOT_BATCH = 50
_STEP = 10_000

_Rows = list[tuple[Any, ...]]


@dataclass(frozen=True)
class Rebuilt:
    """`repairs` counts the rows of the index and the tree that were wrong, or missing from the index."""

    name: str
    events: int
    repairs: int


def rebuild(ledger: Ledger, id: str, advance: Callable[[int], None]) -> Rebuilt:
    rulebook = ledger.rulebook_of(next(ledger.log.read(id, 0, 1)))
    with (
        TemporaryDirectory(prefix="cardledger-rebuild-") as folder,
        closing(SQLiteDatabase(Path(folder, "scratch.db"), shared=False)) as scratch,
    ):
        scratch.create_tables()
        return _Rebuild(ledger.database, scratch, ledger.log, id, rulebook).run(advance)


class _Rebuild:
    def __init__(self, live: Database, scratch: Database, log: Log, id: str, rulebook: Rulebook) -> None:
        self._live, self._scratch, self._log, self._id, self._rulebook = live, scratch, log, id, rulebook
        self._index = Index(scratch, log, id, rulebook)

    def run(self, advance: Callable[[int], None]) -> Rebuilt:
        # What is saved is noted before the log is read, so that nothing newer is taken for a fault.
        frontiers = saved_frontiers(self._live, self._id)
        snapshots = self._live.read(
            "SELECT originator_id, originator_version FROM snapshots WHERE originator_id LIKE ?",
            (f"{self._id}/%",),
        )
        campaign = Campaign.load(self._id, self._rulebook, self._scratch, self._log)
        with self._live.transaction() as transaction:
            indexed = self._hold_index(transaction)
        for step in range(_STEP, max(campaign.head, indexed) + _STEP, _STEP):
            self._index.catch_up(min(step, indexed))
            frontier_at(self._scratch, self._log, self._id, min(step, campaign.head))
            advance(min(step, campaign.head))
        repairs = self._mend_terms(indexed) + self._mend_superseded() + self._mend_tree(frontiers)
        self._replace_snapshots(snapshots)
        Index(self._live, self._log, self._id, self._rulebook).catch_up(campaign.head)
        return Rebuilt(campaign.state.record.name, campaign.head, repairs)

    def _hold_index(self, transaction: Transaction) -> int:
        """Keep the servers from moving the index on during this transaction, and say how far it is."""
        id = self._id
        transaction.run("INSERT INTO indexed VALUES (?, 0) ON CONFLICT DO NOTHING", (id,))
        [(indexed,)] = transaction.run(
            "UPDATE indexed SET position = position WHERE campaign = ? RETURNING position", (id,)
        )
        [(head,)] = transaction.run(
            "SELECT MAX(originator_version) FROM events WHERE originator_id = ?", (id,)
        )
        possible: int = max(0, min(indexed, head))
        transaction.run("UPDATE indexed SET position = ? WHERE campaign = ?", (possible, id))
        return possible

    def _mend_terms(self, compared: int) -> int:
        self._scratch.write("CREATE TABLE found AS SELECT * FROM terms LIMIT 0")
        last: tuple[Any, ...] = (self._id, "", -1, "")
        while rows := self._live.read(
            "SELECT * FROM terms WHERE campaign = ? AND (term, position, audience) > (?, ?, ?) "
            "ORDER BY term, position, audience LIMIT ?",
            (*last, _STEP),
        ):
            with self._scratch.transaction() as transaction:
                transaction.insert("found", rows)
            last = rows[-1]
        repairs = 0
        for rows in self._batches("SELECT * FROM terms EXCEPT SELECT * FROM found", _BATCH):
            repairs += len(rows)
            with self._live.transaction() as transaction:
                for row in rows:
                    transaction.run("INSERT INTO terms VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", row)
        for rows in self._batches("SELECT * FROM found EXCEPT SELECT * FROM terms", _BATCH):
            with self._live.transaction() as transaction:
                indexed = self._hold_index(transaction)
                # Servers have indexed the positions in between since the comparison began.
                for row in (row for row in rows if not compared < row[2] <= indexed):
                    repairs += 1
                    transaction.run(
                        "DELETE FROM terms WHERE campaign = ? AND term = ? AND position = ? AND audience = ?",
                        row,
                    )
        return repairs

    def _mend_superseded(self) -> int:
        """Each rewind rewrites these rows, so both indexes must stand at one position."""
        self._index.catch_up(Index(self._live, self._log, self._id, self._rulebook).position())
        query = "SELECT * FROM superseded WHERE campaign = ?"
        with self._live.transaction() as transaction:
            self._index.catch_up(self._hold_index(transaction))
            right, found = self._scratch.read(query, (self._id,)), transaction.run(query, (self._id,))
            if differences := len(set(right) ^ set(found)):
                transaction.run("DELETE FROM superseded WHERE campaign = ?", (self._id,))
                transaction.insert("superseded", right)
        return differences

    def _mend_tree(self, found: dict[int, bytes]) -> int:
        right = saved_frontiers(self._scratch, self._id)
        wrong = [size for size, hashes in found.items() if right.get(size) != hashes]
        with self._live.transaction() as transaction:
            for size in wrong:
                transaction.run("DELETE FROM frontiers WHERE campaign = ? AND size = ?", (self._id, size))
            for size in (size for size, hashes in right.items() if found.get(size) != hashes):
                transaction.run(
                    "INSERT INTO frontiers VALUES (?, ?, ?) "
                    "ON CONFLICT (campaign, size) DO UPDATE SET hashes = excluded.hashes",
                    (self._id, size, right[size]),
                )
        return len(wrong)

    def _replace_snapshots(self, found: _Rows) -> None:
        """Those of other releases go too."""
        for rows in self._batches("SELECT * FROM snapshots", _SNAPSHOT_BATCH):
            with self._live.transaction() as transaction:
                for row in rows:
                    transaction.run(
                        "INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT "
                        "(originator_id, originator_version) DO UPDATE SET state = excluded.state",
                        row,
                    )
        made = set(self._scratch.read("SELECT originator_id, originator_version FROM snapshots"))
        stale = [key for key in found if key not in made]
        for start in range(0, len(stale), _SNAPSHOT_BATCH):
            with self._live.transaction() as transaction:
                for key in stale[start : start + _SNAPSHOT_BATCH]:
                    transaction.run(
                        "DELETE FROM snapshots WHERE originator_id = ? AND originator_version = ?", key
                    )

    def _batches(self, query: str, size: int) -> Iterator[_Rows]:
        """The rows of a query on the scratch database, which may be more than memory holds."""
        self._scratch.write("DROP TABLE IF EXISTS batches")
        self._scratch.write(f"CREATE TABLE batches AS {query}")
        done = 0
        while rows := self._scratch.read(
            "SELECT * FROM batches WHERE rowid > ? ORDER BY rowid LIMIT ?", (done, size)
        ):
            yield rows
            done += size
