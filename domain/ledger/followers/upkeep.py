"""Keeps all derived data near the head, and makes it again from the events."""

import logging
from collections.abc import Callable, Sequence

from domain.campaign.repairs import Rewound
from domain.engine.events import Event
from domain.ledger.followers.follower import Follower
from domain.ledger.followers.index import Index
from domain.ledger.followers.search import SearchIndex
from domain.ledger.followers.tree import Tree
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.replay import Replay
from domain.ledger.log.snapshots import SNAPSHOT_EVERY, Snapshots
from domain.ledger.store.copies import discard_abandoned
from domain.ledger.store.errors import PersistenceError
from domain.ledger.store.store import Store, scratch_store

# The search index follows only when it is asked, so that no command waits for it.
_KEPT_UP: Sequence[type[Follower]] = (Index, Tree)
FOLLOWERS: Sequence[type[Follower]] = (*_KEPT_UP, SearchIndex)

_log = logging.getLogger(__name__)


def update_derived_data(store: Store, campaign: Campaign, appended: Sequence[Event]) -> None:
    """After a command: every so often, take a snapshot and bring the followers up."""
    due = (appended[0].position - 1) // SNAPSHOT_EVERY < campaign.head // SNAPSHOT_EVERY
    if due or any(isinstance(event.fact, Rewound) for event in appended):
        Snapshots(store, campaign).save(campaign.state)
    if due:
        try:
            catch_up_followers(store, campaign)
        except PersistenceError as error:
            _log.warning("Could not index %s, which its next reader will do: %s", campaign.id, error)


def catch_up_followers(store: Store, campaign: Campaign) -> None:
    for follower in _KEPT_UP:
        follower(store, campaign).catch_up(campaign.head)


def rebuild(store: Store, empty: Campaign, advance: Callable[[int], None]) -> tuple[Campaign, int]:
    """Rebuild from a campaign's empty state. Returns it at its head, and how many rows were wrong."""
    discard_abandoned(store.database)
    with scratch_store() as scratch:
        live, right = Snapshots(store, empty).saved, Snapshots(scratch, empty).saved
        # Read before the log, so that a snapshot which a server saves meanwhile is not taken for a stale one.
        found = live.positions()
        campaign = Replay(scratch, empty).caught_up()
        made = right.positions()
        for position in made:
            live.replace(dict(filter(None, [right.nearest(position)])))
        live.delete(sorted({*found} - {*made}))
        live.delete_other_versions(campaign.id)
        return campaign, sum(follower(store, campaign).rebuild(scratch, advance) for follower in FOLLOWERS)
