"""The few values that belong to a database as a whole, such as its secret key."""

import hmac
import secrets
from functools import cached_property

from domain.ledger.database import Database


class Installation:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str | None:
        rows = self._database.read("SELECT value FROM installation WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def keep(self, name: str, value: str) -> str:
        """Store a value unless another process has stored one, and return whichever stands."""
        self._database.write("INSERT INTO installation VALUES (?, ?) ON CONFLICT DO NOTHING", (name, value))
        return self.get(name) or value

    @cached_property
    def _key(self) -> bytes:
        return bytes.fromhex(self.get("key") or self.keep("key", secrets.token_hex(32)))

    def derived_key(self, purpose: str) -> bytes:
        """32 secret bytes, the same for every server on this database. The key is made on first use."""
        return hmac.digest(self._key, purpose.encode(), "sha256")
