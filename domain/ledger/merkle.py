"""A campaign's RFC 9162 Merkle tree, of which only the frontier is kept."""

import hashlib
import logging
from dataclasses import dataclass, field

from eventsourcing.persistence import PersistenceError

from domain.ledger.database import Database
from domain.ledger.log import Log
from domain.ledger.snapshots import EVERY

_log = logging.getLogger(__name__)


@dataclass
class Frontier:
    """The roots of the tree's complete subtrees, largest first: one for each set bit of `size`."""

    size: int = 0
    hashes: list[bytes] = field(default_factory=list)

    def add(self, leaf: bytes) -> None:
        self.add_hash(leaf_hash(leaf))

    def add_hash(self, node: bytes) -> None:
        carries = self.size
        while carries & 1:
            node = _parent(self.hashes.pop(), node)
            carries >>= 1
        self.hashes.append(node)
        self.size += 1

    def root(self) -> bytes:
        if not self.hashes:
            return hashlib.sha256().digest()
        *others, node = self.hashes
        for left in reversed(others):
            node = _parent(left, node)
        return node


def leaf_hash(leaf: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + leaf).digest()


def _parent(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\x01" + left + right).digest()


def saved_frontiers(database: Database, campaign: str) -> dict[int, bytes]:
    """By size, the joined hashes of each frontier that has been saved."""
    rows = database.read("SELECT size, hashes FROM frontiers WHERE campaign = ?", (campaign,))
    return {size: bytes(hashes) for size, hashes in rows}


def frontier_at(database: Database, log: Log, campaign: str, size: int) -> Frontier:
    """The tree of the first `size` events, from the nearest saved frontier. It saves those that it passes."""
    rows = database.read(
        "SELECT size, hashes FROM frontiers WHERE campaign = ? AND size <= ? ORDER BY size DESC LIMIT 1",
        (campaign, size),
    )
    start, packed = rows[0] if rows else (0, b"")
    frontier = Frontier(start, [packed[at : at + 32] for at in range(0, len(packed), 32)])
    passed = []
    for entry in log.read(campaign, start, size):
        frontier.add(entry.leaf())
        if frontier.size % EVERY == 0:
            passed.append((campaign, frontier.size, b"".join(frontier.hashes)))
    if passed:
        try:
            with database.transaction() as transaction:
                for row in passed:
                    transaction.run("INSERT INTO frontiers VALUES (?, ?, ?) ON CONFLICT DO NOTHING", row)
        except PersistenceError as error:
            _log.warning("Could not save the tree of %s: %s", campaign, error)
    return frontier
