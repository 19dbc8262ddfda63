"""Decides a command at a campaign's head, and appends its events."""

import random
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import Lock
from weakref import WeakValueDictionary

from domain.campaign.characters import DeckGiven
from domain.campaign.repairs import Rewound
from domain.engine.events import Event
from domain.engine.referee import AnyReferee
from domain.engine.table_size import require_room
from domain.ledger.caller import Caller
from domain.ledger.followers.past import StoredPast
from domain.ledger.log.cache import Campaigns
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.erasing import append_erasure
from domain.ledger.log.replay import Replay
from domain.ledger.log.sealing import sealed
from domain.ledger.store.entries import Entry, Receipt
from domain.ledger.store.errors import IntegrityError, OperationalError
from domain.ledger.store.store import Store
from domain.ledger.writing.environment import Environment
from domain.ledger.writing.idempotency import Idempotency, UsedKeys, earlier_command
from domain.mechanics.conditions import ConditionGained, ConditionTriggered
from domain.sizes import size_of

_CONTENTION_SECONDS = 20
# The cache keeps the entries of a campaign's latest command, unless they are larger than this.
_KEPT_BYTES = 16_384

Decide = Callable[[AnyReferee], None]


@dataclass(frozen=True)
class Stored:
    """A command's entries, which end at `position`, and the campaign at or after that."""

    campaign: Campaign
    entries: list[Entry]
    position: int
    # The events as they were decided. A repeat of an earlier command has none.
    events: Sequence[Event] = ()


class Writer:
    """One for each process. Several may share a database: a taken position makes the loser decide again."""

    def __init__(self, store: Store, campaigns: Campaigns, environment: Environment) -> None:
        self._store, self._campaigns, self._environment = store, campaigns, environment
        self._used_keys = UsedKeys(store)
        self._locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._lock = Lock()
        # Each is called after an append by this process.
        self.listeners: list[Callable[[Stored], None]] = []

    def execute(
        self, campaign: Campaign, caller: Caller, command: str, decide: Decide, key: Idempotency | None = None
    ) -> Stored:
        """Store what `decide` records, durably and all at once. It is called again if the head has moved."""
        receipt = Receipt(secrets.token_hex(8), *((key.key, key.body) if key else ()))
        deadline = time.monotonic() + _CONTENTION_SECONDS
        with self._write_lock(campaign.id):
            while True:
                campaign, first = self._catch_up(campaign, key)
                caller.require_current(campaign.state)
                if (
                    key
                    and first
                    and (entries := earlier_command(campaign, first, key, self._environment.clock()))
                ):
                    return Stored(campaign, entries, first + len(entries) - 1)
                past = StoredPast(self._store, campaign)
                ref = self._environment.referee(past, campaign.state, caller.member, command)
                decide(ref)
                if via := caller.key(campaign.state):
                    for event in ref.events:
                        event.via = via.position
                if stored := self._append(campaign, ref, receipt):
                    break
                if time.monotonic() > deadline:
                    raise OperationalError("Timed out racing other writers to the campaign")
                time.sleep(random.random() / 500)
        for listener in self.listeners:
            listener(stored)
        return stored

    @contextmanager
    def _write_lock(self, campaign: str) -> Iterator[None]:
        """Lets one thread of this process at a time write to a campaign."""
        with self._lock:
            lock = self._locks.setdefault(campaign, Lock())
        if not lock.acquire(timeout=_CONTENTION_SECONDS):
            raise OperationalError("Timed out waiting to write to the campaign")
        try:
            yield
        finally:
            lock.release()

    def _catch_up(self, campaign: Campaign, key: Idempotency | None) -> tuple[Campaign, int | None]:
        """The campaign at its head, and where an earlier command with the same key began."""
        campaign = max(campaign, self._campaigns.cached(campaign.id) or campaign, key=lambda c: c.head)
        if key is None:
            return self._campaigns.caught_up(campaign), None
        head, indexed_use = self._used_keys.look_up(campaign, key.key)
        if head != campaign.head:
            campaign = self._campaigns.caught_up(campaign)
        return campaign, self._used_keys.recent_use(campaign, key.key) or indexed_use

    def _append(self, campaign: Campaign, ref: AnyReferee, receipt: Receipt) -> Stored | None:
        """None if another writer took the position first."""
        after = campaign.moved_on(ref.state)
        if not any(isinstance(event.fact, Rewound) for event in ref.events):
            facts = [event.fact for event in ref.events]
            require_room(
                campaign.size,
                after.size,
                players_deck=not ref.is_gm and any(isinstance(fact, DeckGiven) for fact in facts),
                conditions=any(isinstance(fact, ConditionGained | ConditionTriggered) for fact in facts),
            )
        placed = sealed(campaign.id, ref.events, self._environment.entropy)
        entries = [each.entry for each in placed]
        entries[0].receipt = receipt
        erases = ref.state.record.erased > campaign.head
        try:
            if erases:
                append_erasure(campaign, ref.events, placed)
            else:
                campaign.log.append(placed)
        except (IntegrityError, OperationalError) as error:
            # A commit whose reply was lost looks like a failure, so see whose event is there.
            found = campaign.log.entry(campaign.id, campaign.head + 1)
            if found is None and isinstance(error, OperationalError):
                raise
            if found is None or found.receipt != receipt:
                return None
        self._used_keys.appended(campaign.id, campaign.head, entries)
        if erases:
            after = Replay(self._store, campaign).loaded_afresh()
        elif size_of(entries) <= _KEPT_BYTES:
            after = replace(after, newest=entries)
        return Stored(self._campaigns.keep(after), entries, ref.state.position, ref.events)
