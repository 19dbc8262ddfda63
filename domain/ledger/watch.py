"""Wakes those who follow a campaign when any process appends to it.

One thread reads the database for all followers, and runs only while there are some.
"""

import logging
import sqlite3
import time
from collections.abc import Callable, Collection
from contextlib import closing
from threading import Condition, Event, Lock, Thread
from typing import Protocol

from eventsourcing.persistence import PersistenceError

from domain.campaign.rulebook import UnreadableEvent
from domain.ledger.campaign import Campaign
from domain.ledger.ledger import Ledger, Outcome
from domain.ledger.sqlite import SQLiteDatabase

_TICK_SECONDS = 0.02
# A signal can be lost, so the log itself is asked this often.
_SLOW_POLL_SECONDS = 1.0
# Waking a thread takes time from commands, so a crowd is woken less often, with more events at once.
_REST_PER_FOLLOWER = 0.001
# As many followers as this are no crowd: the writer wakes them itself.
_A_TABLE = 16

_log = logging.getLogger(__name__)


class Signals(Protocol):
    """How one kind of database tells of other processes' appends."""

    def send(self, campaign: str) -> None:
        """Tell other processes of an append, without making the caller wait."""

    def received(self, campaigns: Collection[str]) -> bool:
        """Whether one of these may have grown since the last call."""

    def close(self) -> None:
        """Stop receiving, until `received` is next called."""


class _DataVersion:
    """SQLite changes a connection's `data_version` whenever another connection commits."""

    def __init__(self, database: SQLiteDatabase) -> None:
        self._path = database.path
        self._connection: sqlite3.Connection | None = None
        self._version = None

    def send(self, campaign: str) -> None:
        """The commit is its own signal."""

    def received(self, campaigns: Collection[str]) -> bool:
        earlier = self._version
        try:
            self._connection = self._connection or sqlite3.connect(self._path)
            (self._version,) = self._connection.execute("PRAGMA data_version").fetchone()
        except sqlite3.Error:
            self.close()
        return self._version != earlier

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._version = None


class Feed:
    """The latest known state of a campaign that is being followed."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.followers = 0
        self.ended = False
        self.rests_until = 0.0
        self._changed = Condition()

    def wait(self, position: int, seconds: float) -> None:
        """Return once the head is past a position, or the feed has ended, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.ended or self.campaign.head > position, seconds)

    def publish(self, campaign: Campaign) -> None:
        with self._changed:
            if campaign.head > self.campaign.head:
                self.campaign = campaign
                self.rests_until = time.monotonic() + self.followers * _REST_PER_FOLLOWER
                self._changed.notify_all()

    def end(self) -> None:
        with self._changed:
            self.ended = True
            self._changed.notify_all()


class Watch:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._signals = _signals_for(ledger)
        self._feeds: dict[str, Feed] = {}
        self._stirred = Event()
        self._lock = Lock()
        self._reading = Lock()
        self._ended = False
        ledger.listeners.append(self._appended)

    def follow(self, campaign: Campaign) -> tuple[Feed, Callable[[], None]]:
        """A feed that is at least as new as this campaign, and the way to leave it."""
        with self._lock:
            if not self._feeds:
                # Each reader has its own dictionary, and stops once that is empty.
                self._feeds = {}
                Thread(target=self._read, args=[self._feeds], name="watch", daemon=True).start()
            feed = self._feeds.get(campaign.id)
            if feed is None or feed.ended:
                feed = self._feeds[campaign.id] = Feed(campaign)
            feed.followers += 1
            if self._ended:
                feed.end()
        feed.publish(campaign)
        self._stirred.set()
        return feed, lambda: self._leave(feed)

    def end(self) -> None:
        """End every feed, now and from now on."""
        with self._lock:
            self._ended = True
            for feed in self._feeds.values():
                feed.end()

    def _leave(self, feed: Feed) -> None:
        with self._lock:
            feed.followers -= 1
            if not feed.followers and self._feeds.get(feed.campaign.id) is feed:
                del self._feeds[feed.campaign.id]

    def _appended(self, outcome: Outcome) -> None:
        self._signals.send(outcome.campaign.id)
        feed = self._feeds.get(outcome.campaign.id)
        if feed and feed.followers <= _A_TABLE:
            feed.publish(outcome.campaign)
        elif feed:
            self._stirred.set()

    def _read(self, feeds: dict[str, Feed]) -> None:
        with self._reading, closing(self._signals):
            due = 0.0
            while True:
                stirred = self._stirred.wait(_TICK_SECONDS)
                self._stirred.clear()
                with self._lock:
                    followed = dict(feeds)
                if not followed:
                    return
                if self._signals.received(followed) or stirred or time.monotonic() >= due:
                    began = time.thread_time()
                    due = self._catch_up(followed)
                    # However busy the database, this thread takes a twentieth of a core at most.
                    time.sleep(min(20 * (time.thread_time() - began), _SLOW_POLL_SECONDS))

    def _catch_up(self, feeds: dict[str, Feed]) -> float:
        """Publish what is new, and say when to look again."""
        due = time.monotonic() + _SLOW_POLL_SECONDS
        try:
            for feed in [feeds[id] for id in self._grown(feeds)]:
                if feed.rests_until > time.monotonic():
                    due = min(due, feed.rests_until)
                    continue
                try:
                    feed.publish(self._ledger.campaign(feed.campaign.id))
                except UnreadableEvent:
                    feed.end()
        except PersistenceError as error:
            _log.warning("Streams wait for the database: %s", error)
        except Exception:
            # Followers that start again find the fault for themselves, where these would hear nothing more.
            _log.exception("Could not follow the log")
            for feed in feeds.values():
                feed.end()
        return due

    def _grown(self, feeds: dict[str, Feed]) -> list[str]:
        rows = self._ledger.database.read(
            f"WITH followed (id, head) AS (VALUES {', '.join(['(?, ?)'] * len(feeds))}) "
            "SELECT id FROM followed WHERE "
            "(SELECT 1 FROM events WHERE originator_id = id AND originator_version = head + 1) = 1",
            [value for id, feed in feeds.items() for value in (id, feed.campaign.head)],
        )
        return [id for (id,) in rows]


def _signals_for(ledger: Ledger) -> Signals:
    if isinstance(ledger.database, SQLiteDatabase):
        return _DataVersion(ledger.database)
    # As in `open_database`, a SQLite user need not wait for psycopg to load.
    from domain.ledger.notifications import Notifications

    return Notifications(ledger.database)
