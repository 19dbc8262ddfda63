"""PostgreSQL's NOTIFY and LISTEN, as signals that a campaign has grown."""

import time
from collections.abc import Collection
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

import psycopg

from domain.ledger.store.database import Database
from domain.ledger.store.errors import PersistenceError

_CHANNEL = "cardledger"
_GATHER_SECONDS = 0.025
_RECONNECT_SECONDS = 1.0


class Notifications:
    """They go out from a thread of their own: NOTIFY within a write would serialise all commits."""

    def __init__(self, database: Database, options: dict[str, Any]) -> None:
        self._options = options
        self._database = database
        self._unsent: set[str] = set()
        self._sending = False
        self._lock = Lock()
        self._listener: psycopg.Connection[Any] | None = None
        self._connect_at = 0.0

    def send(self, campaign: str) -> None:
        with self._lock:
            self._unsent.add(campaign)
            if self._sending:
                return
            self._sending = True
        Thread(target=self._send_all, name="notify", daemon=True).start()

    def _send_all(self) -> None:
        while True:
            with self._lock:
                campaigns, self._unsent = list(self._unsent), set()
                self._sending = bool(campaigns)
            if not campaigns:
                return
            # Listeners poll for what is lost here.
            with suppress(PersistenceError):
                self._database.read(
                    f"SELECT pg_notify('{_CHANNEL}', id) FROM unnest(?::text[]) AS id", [campaigns]
                )
            time.sleep(_GATHER_SECONDS)

    def received(self, campaigns: Collection[str]) -> Collection[str]:
        try:
            if self._listener:
                return {note.payload for note in self._listener.notifies(timeout=0)}.intersection(campaigns)
            if time.monotonic() >= self._connect_at:
                self._listener = psycopg.connect(**self._options, autocommit=True)
                self._listener.execute(f"LISTEN {_CHANNEL}")
                return campaigns
        except psycopg.Error:
            self.close()
            self._connect_at = time.monotonic() + _RECONNECT_SECONDS
        return ()

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None
