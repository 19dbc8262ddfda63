"""Idempotency keys. A key is stored in the receipt of its command's first event, and found by the index."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import takewhile
from typing import Any

from domain import limits
from domain.engine.events import Event
from domain.engine.secrecy import EVERYTHING
from domain.ledger.followers.index import Index, key_term
from domain.ledger.log.cache import CACHED_CAMPAIGNS
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.sealing import open_entry
from domain.ledger.store.entries import Entry, canonical
from domain.ledger.store.store import Store
from domain.ledger.writing.environment import timestamp
from domain.refusals import Invalid

KEY_LIFETIME = timedelta(days=1)

# How many events past the index are searched in memory, before the index is brought up instead.
_LONGEST_TAIL = 1_000


@dataclass(frozen=True)
class Idempotency:
    """Digests of a member's key, and of the command that was sent with it."""

    key: str
    body: str

    @classmethod
    def of(cls, member: str, key: str, command: str, body: Any) -> "Idempotency":
        digests = (
            hashlib.sha256(canonical(pair)).hexdigest()[:32] for pair in ([member, key], [command, body])
        )
        return cls(*digests)

    def require_same_body(self, earlier: str | None) -> None:
        """An erasure takes a body's digest away, and then any body passes."""
        if earlier not in (self.body, None):
            raise Invalid(
                {"": "This Idempotency-Key was used for another request."}, "idempotency-key-reused"
            )


@dataclass
class _Tail:
    """The keys of the events that the index does not have yet, as far as they have been read."""

    indexed: int = 0
    read_through: int = 0
    keys: dict[str, int] = field(default_factory=dict)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.read_through += 1
            if entry.receipt and entry.receipt.key:
                self.keys[entry.receipt.key] = self.read_through


class UsedKeys:
    """Call it only while holding the campaign's write lock."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tail: Callable[[str], _Tail] = lru_cache(CACHED_CAMPAIGNS)(lambda campaign: _Tail())

    def look_up(self, campaign: Campaign, key: str) -> tuple[int, int | None]:
        """In one query: the log's head, and the key's latest use as far as the index has got."""
        index, tail = Index(self._store, campaign), self._tail(campaign.id)
        head, indexed, position = index.tables.latest(campaign.id, key_term(key))
        if head - indexed > _LONGEST_TAIL:
            index.catch_up(head)
            return self.look_up(campaign, key)
        if indexed != tail.indexed:
            tail.indexed, tail.read_through, tail.keys = indexed, indexed, {}
        return head, position

    def recent_use(self, campaign: Campaign, key: str) -> int | None:
        """The key's latest use between where `look_up` ended and this campaign's head."""
        tail = self._tail(campaign.id)
        tail.add(campaign.entries(tail.read_through, campaign.head))
        return tail.keys.get(key)

    def appended(self, campaign: str, after: int, entries: Sequence[Entry]) -> None:
        """Note what this process has committed, so that it need not be read back."""
        tail = self._tail(campaign)
        if tail.read_through == after and len(tail.keys) < _LONGEST_TAIL:
            tail.add(entries)


def earlier_command(campaign: Campaign, first: int, sent: Idempotency, now: datetime) -> list[Entry]:
    """The entries of the command that began at `first` with the same key, unless that has expired."""

    def event_of(entry: Entry) -> Event:
        return open_entry(entry, campaign.rulebook, EVERYTHING)

    following = campaign.entries(first - 1, first + limits.EVENTS_PER_COMMAND)
    entries = list(takewhile(lambda entry: event_of(entry).command.position == first, following))
    if event_of(entries[0]).time < timestamp(now - KEY_LIFETIME):
        return []
    if entries[0].receipt:
        sent.require_same_body(entries[0].receipt.body)
    return entries
