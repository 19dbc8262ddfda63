"""Wakes a campaign's subscribers when any process appends to it.

One thread reads the database for all subscribers, and runs only while there are some.
"""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from threading import Condition, Event, Lock, Thread

from domain.engine.events import UnreadableEvent
from domain.ledger.log.cache import Campaigns
from domain.ledger.log.campaign import Campaign
from domain.ledger.store.errors import PersistenceError
from domain.ledger.store.store import Store
from domain.refusals import NotFound

_TICK_SECONDS = 0.02
# A signal can be lost, so the log itself is asked this often.
_SLOW_POLL_SECONDS = 1.0
# Waking a thread takes time from commands, so many subscribers are woken less often.
_PAUSE_PER_SUBSCRIBER = 0.001
# Up to this many subscribers are woken at once, by the thread that appended.
_WOKEN_DIRECTLY = 16

_log = logging.getLogger(__name__)


class Feed:
    """The latest known state of a campaign that is being followed."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.subscribers = 0
        self.ended = False
        self.paused_until = 0.0
        self._changed = Condition()

    def wait(self, position: int, seconds: float) -> None:
        """Return once the head is past a position, or the feed has ended, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.ended or self.campaign.head > position, seconds)

    def publish(self, campaign: Campaign) -> None:
        with self._changed:
            if campaign.head > self.campaign.head:
                self.campaign = campaign
                self.paused_until = time.monotonic() + self.subscribers * _PAUSE_PER_SUBSCRIBER
                self._changed.notify_all()

    def end(self) -> None:
        with self._changed:
            self.ended = True
            self._changed.notify_all()


class Watch:
    def __init__(self, store: Store, campaigns: Campaigns) -> None:
        self._log, self._campaigns = store.log, campaigns
        self._signals = store.database.signals()
        self._feeds: dict[str, Feed] = {}
        self._woken = Event()
        self._lock = Lock()
        self._reading = Lock()
        self._ended = False

    def subscribe(self, campaign: Campaign) -> tuple[Feed, Callable[[], None]]:
        """A feed that is at least as new as this campaign, and the way to leave it."""
        with self._lock:
            if not self._feeds:
                # Each reader has its own dictionary, and stops once that is empty.
                self._feeds = {}
                Thread(target=self._read, args=[self._feeds], name="watch", daemon=True).start()
            feed = self._feeds.get(campaign.id)
            if feed is None or feed.ended:
                feed = self._feeds[campaign.id] = Feed(campaign)
            feed.subscribers += 1
            if self._ended:
                feed.end()
        feed.publish(campaign)
        self._woken.set()
        return feed, lambda: self._leave(feed)

    def end(self) -> None:
        """End every feed, now and from now on."""
        with self._lock:
            self._ended = True
            for feed in self._feeds.values():
                feed.end()

    def _leave(self, feed: Feed) -> None:
        with self._lock:
            feed.subscribers -= 1
            if not feed.subscribers and self._feeds.get(feed.campaign.id) is feed:
                del self._feeds[feed.campaign.id]

    def appended(self, campaign: Campaign) -> None:
        """This process has appended to a campaign."""
        self._signals.send(campaign.id)
        feed = self._feeds.get(campaign.id)
        if feed and feed.subscribers <= _WOKEN_DIRECTLY:
            feed.publish(campaign)
        elif feed:
            self._woken.set()

    def _read(self, feeds: dict[str, Feed]) -> None:
        with self._reading, closing(self._signals):
            due = 0.0
            while True:
                woken = self._woken.wait(_TICK_SECONDS)
                self._woken.clear()
                with self._lock:
                    followed = dict(feeds)
                if not followed:
                    return
                signalled = self._signals.received(followed)
                if time.monotonic() >= due:
                    due, _ = self._catch_up(followed)
                elif woken or signalled:
                    again, asking = self._catch_up(
                        followed if woken else {id: followed[id] for id in signalled}
                    )
                    due = min(due, again)
                    # However many signals come, asking about them takes a twentieth of a core at most.
                    time.sleep(min(20 * asking, _SLOW_POLL_SECONDS))

    def _catch_up(self, feeds: dict[str, Feed]) -> tuple[float, float]:
        """Publish what is new. Gives when to look again, and the processor time of asking what had grown."""
        due = time.monotonic() + _SLOW_POLL_SECONDS
        began, asking = time.thread_time(), 0.0
        try:
            grown = self._log.grown({id: feed.campaign.head for id, feed in feeds.items()})
            asking = time.thread_time() - began
            for feed in [feeds[id] for id in grown]:
                if feed.paused_until > time.monotonic():
                    due = min(due, feed.paused_until)
                    continue
                try:
                    feed.publish(self._campaigns.get(feed.campaign.id))
                except (UnreadableEvent, NotFound):
                    feed.end()
        except PersistenceError as error:
            _log.warning("Streams wait for the database: %s", error)
        except Exception:
            # Subscribers that start again find the fault for themselves, where these would hear nothing more.
            _log.exception("Could not follow the log")
            for feed in feeds.values():
                feed.end()
        return due, asking
