"""A campaign's RFC 9162 Merkle tree, of which only the frontier is kept."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from domain import limits
from domain.lazy import lazy
from domain.ledger.followers.follower import Follower
from domain.ledger.store.saved import SavedFrontiers
from domain.ledger.store.store import Store

_SAVE_EVERY = 250
_SAVED_AT_ONCE = 20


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


class Tree(Follower):
    """It saves a frontier every so often, so that the root at any position is a short way from one."""

    version = 1

    @lazy
    def saved(self) -> SavedFrontiers:
        return SavedFrontiers(self.store.database, self.key)

    def catch_up(self, through: int) -> Frontier:
        """The tree of the events up to a position."""
        start, packed = self.saved.nearest(through) or (0, b"")
        frontier = Frontier(start, [packed[at : at + 32] for at in range(0, len(packed), 32)])
        passed = {}
        for entry in self.campaign.log.read(self.campaign.id, start, through):
            frontier.add(entry.leaf())
            if frontier.size % _SAVE_EVERY == 0:
                passed[frontier.size] = b"".join(frontier.hashes)
                if len(passed) == _SAVED_AT_ONCE:
                    self.saved.save(passed)
                    passed = {}
        if passed:
            self.saved.save(passed)
        return frontier

    def rebuild(self, scratch: Store, advance: Callable[[int], None]) -> int:
        # Read before the log, so that a frontier which a server saves meanwhile is not taken for a fault.
        found, again = self.saved.all(), Tree(scratch, self.campaign)
        advance(again.catch_up(limits.POSITION).size)
        right = again.saved.all()
        wrong = [size for size, hashes in found.items() if right.get(size) != hashes]
        self.saved.replace({size: right[size] for size in right if found.get(size) != right[size]}, wrong)
        self.saved.delete_other_versions(self.campaign.id)
        return len(wrong)
