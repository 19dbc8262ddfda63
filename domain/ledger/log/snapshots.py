"""Saved states, which only save time: any of them may be lost or damaged, and no answer changes."""

import logging
import zlib
from contextlib import suppress

import msgspec

from domain.engine.state import AnyState
from domain.ledger.log.campaign import Campaign
from domain.ledger.store.erasure import latest_erasure
from domain.ledger.store.saved import SavedSnapshots
from domain.ledger.store.store import Store

SNAPSHOT_EVERY = 250
# A replay that has read this much saves one too, however few the events.
SNAPSHOT_EVERY_BYTES = 8_388_608
_MOST_HELD_BYTES = 262_144

_log = logging.getLogger(__name__)


class Snapshots:
    """A release whose states have another shape keeps its snapshots under another key."""

    def __init__(self, store: Store, campaign: Campaign) -> None:
        self._evolution = campaign.rulebook.evolution
        as_of = campaign.head or latest_erasure(store.database.read, campaign.id)
        self.saved = SavedSnapshots(store.database, f"{campaign.id}/{self._evolution.version}", as_of)
        self._held: dict[int, bytes] = {}

    def save(self, state: AnyState) -> None:
        self.save_soon(state)
        self.flush()

    def save_soon(self, state: AnyState) -> None:
        """Hold it back until `flush` at the latest, so that a long replay commits many at once."""
        self._held[state.position] = zlib.compress(self._evolution.pack(state), 1)
        if sum(map(len, self._held.values())) >= _MOST_HELD_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._held:
            self.saved.save(self._held)
            self._held = {}

    def nearest(self, through: int) -> AnyState:
        """The latest sound snapshot at or before a position, or else the state before any event."""
        self.flush()
        while found := self.saved.nearest(through):
            position, packed = found
            with suppress(zlib.error, msgspec.DecodeError, TypeError, KeyError):
                state = self._evolution.unpack(zlib.decompress(packed))
                if state.position == position:
                    return state
            _log.warning("Dropping damaged snapshot %s of %s", position, self.saved.key)
            self.saved.save({}, delete=[position])
            through = position - 1
        return self._evolution.initial()
