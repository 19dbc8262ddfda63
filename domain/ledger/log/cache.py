"""The campaigns that this process has used lately, each at the latest head that it knows."""

from collections import OrderedDict
from collections.abc import Mapping
from threading import Lock

from domain import limits
from domain.engine.events import UnreadableEvent
from domain.engine.rulebook import Rulebook
from domain.ledger.log.campaign import Campaign, rulebook_of
from domain.ledger.log.replay import Replay
from domain.ledger.store.store import Store
from domain.refusals import NotFound

CACHED_CAMPAIGNS = 256
CACHED_BYTES = 20 * 2**20
# About what a member, a seat or an upload's name takes.
_RECORD_ITEM_BYTES = 300


class Campaigns:
    def __init__(self, store: Store, rulebooks: Mapping[str, Rulebook]) -> None:
        self.rulebooks = rulebooks
        self._store = store
        self._cache: OrderedDict[str, Campaign] = OrderedDict()
        self._bytes = 0
        self._sizes: dict[str, int] = {}
        self._lock = Lock()

    def get(self, id: str) -> Campaign:
        """The campaign with all that any process has appended to it so far."""
        return self.caught_up(self.cached(id) or self.empty(id))

    def cached(self, id: str) -> Campaign | None:
        """It costs no query, and may be behind."""
        return self._cache.get(id)

    def last_size(self, id: str) -> int:
        """The size of a campaign's table when this process last had it, even if no longer cached, or 0."""
        return self._sizes.get(id, 0)

    def empty(self, id: str) -> Campaign:
        """A stored campaign, before its first event."""
        first = self._store.log.entry(id, 1) if id.isascii() and id.isalnum() else None
        if first is None:
            raise NotFound("campaign", "There is no such campaign.")
        return Campaign.empty(id, rulebook_of(first, self.rulebooks), self._store.log)

    def caught_up(self, campaign: Campaign) -> Campaign:
        try:
            campaign = Replay(self._store, campaign).caught_up()
        except UnreadableEvent:
            if self._store.log.entry(campaign.id, 1):
                raise
            self.forget(campaign.id)
            raise NotFound("campaign", "This campaign has been deleted.") from None
        return self.keep(campaign) if campaign.head else campaign

    def keep(self, campaign: Campaign) -> Campaign:
        with self._lock:
            cached = self._cache.get(campaign.id)
            if cached is None or cached.head < campaign.head:
                self._cache[campaign.id] = campaign
                self._sizes[campaign.id] = campaign.size.total
                self._bytes += _cost(campaign) - (_cost(cached) if cached else 0)
            self._cache.move_to_end(campaign.id)
            while len(self._cache) > CACHED_CAMPAIGNS or self._bytes > CACHED_BYTES:
                self._bytes -= _cost(self._cache.popitem(last=False)[1])
        return campaign

    def forget(self, id: str) -> None:
        with self._lock:
            self._sizes.pop(id, None)
            if cached := self._cache.pop(id, None):
                self._bytes -= _cost(cached)

    def clear(self) -> None:
        with self._lock:
            self._cache.clear()
            self._bytes = 0


def _cost(campaign: Campaign) -> int:
    """One that is over the limit counts as one at the limit, or else every request would load it again."""
    record = campaign.state.record
    items = len(record.members) + len(record.seats) + len(record.decks)
    return min(campaign.size.total + items * _RECORD_ITEM_BYTES, limits.TABLE_BYTES)
