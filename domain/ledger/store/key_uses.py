"""When each key was last used. It is no event, as a read would then grow the log."""

from contextlib import suppress
from functools import lru_cache

from domain.ledger.store.database import Database
from domain.ledger.store.errors import PersistenceError


class KeyUses:
    """The host's keys are under the campaign `""`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._store_once = lru_cache(maxsize=4096)(self._store)

    def note(self, campaign: str, key: str, now: str) -> None:
        """It is kept to the minute, so a busy key costs each worker one write a minute."""
        with suppress(PersistenceError):
            self._store_once(campaign, key, f"{now[:16]}:00.000Z")

    def latest(self, campaign: str, key: str) -> str | None:
        rows = self._database.read("SELECT used FROM key_uses WHERE campaign = ? AND id = ?", [campaign, key])
        return rows[0][0] if rows else None

    def _store(self, campaign: str, key: str, minute: str) -> None:
        with self._database.transaction() as transaction:
            transaction.run(
                "INSERT INTO key_uses VALUES (?, ?, ?) "
                "ON CONFLICT (campaign, id) DO UPDATE SET used = excluded.used",
                [campaign, key, minute],
            )
