"""Works out a campaign's state at any position."""

from collections.abc import Iterable
from itertools import chain

import msgspec

from domain import limits
from domain.campaign.repairs import Rewound
from domain.engine.state import AnyState
from domain.lazy import lazy
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.sealing import open_whole
from domain.ledger.log.snapshots import SNAPSHOT_EVERY, SNAPSHOT_EVERY_BYTES, Snapshots
from domain.ledger.store.erasure import latest_erasure
from domain.ledger.store.log import damaged
from domain.ledger.store.store import Store


class Replay:
    """Snapshots are its cache: it starts from the nearest, and saves those that it finds missing."""

    def __init__(self, store: Store, campaign: Campaign) -> None:
        self._store = store
        self._campaign = campaign

    @lazy
    def _snapshots(self) -> Snapshots:
        return Snapshots(self._store, self._campaign)

    def state_at(self, position: int) -> AnyState:
        """A new state, which the caller may change."""
        return self.evolve(self._snapshots.nearest(position), position)

    def caught_up(self) -> Campaign:
        """The campaign with all that any process has appended to it so far."""
        campaign = self._campaign
        if not campaign.head:
            return self.loaded_afresh()
        entries = campaign.log.stored(campaign.id, campaign.head, limits.POSITION)
        if (first := next(entries, None)) is None:
            return campaign
        state = campaign.rulebook.evolution.copy(campaign.state)
        state = self._apply(state, chain([first], entries))
        return self.loaded_afresh() if state.record.erased > campaign.head else campaign.moved_on(state)

    def loaded_afresh(self) -> Campaign:
        """The campaign at its head, with nothing from memory: that may hold texts which have been erased."""
        empty = Campaign.empty(self._campaign.id, self._campaign.rulebook, self._campaign.log)
        while True:
            replay = Replay(self._store, empty)
            state, known = replay.state_at(limits.POSITION), replay._snapshots.saved.as_of
            if state.record.erased <= known or latest_erasure(self._store.database.read, empty.id) == known:
                return empty.moved_on(state)

    def evolve(self, state: AnyState, through: int) -> AnyState:
        """Bring a state up to a position, in place."""
        return self._apply(state, self._campaign.log.stored(self._campaign.id, state.position, through))

    def _apply(self, state: AnyState, entries: Iterable[bytes]) -> AnyState:
        rulebook = self._campaign.rulebook
        evolve, first_missing = rulebook.evolution.evolve, state.position + SNAPSHOT_EVERY
        unsaved_bytes = 0
        for stored in entries:
            unsaved_bytes += len(stored)
            try:
                event = open_whole(rulebook, stored)
            except msgspec.DecodeError as error:
                raise damaged(state.position + 1, error) from error
            if type(event.fact) is Rewound:
                evolve(state, event, self.state_at(event.fact.to).play)
                # With a snapshot at each rewind, a chain of them is never followed again.
                due = True
            else:
                evolve(state, event)
                due = event.position % SNAPSHOT_EVERY == 0 and event.position >= first_missing
            if due or unsaved_bytes >= SNAPSHOT_EVERY_BYTES:
                self._snapshots.save_soon(state)
                unsaved_bytes = 0
        self._snapshots.flush()
        return state
