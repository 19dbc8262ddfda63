"""What belongs to a database as a whole: a few named values, and the digests of its tokens."""

from dataclasses import dataclass

from domain.ledger.caller import Caller
from domain.ledger.store.database import Database


@dataclass(frozen=True)
class Installation:
    database: Database

    def get(self, name: str) -> str | None:
        rows = self.database.read("SELECT value FROM installation WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def keep(self, name: str, value: str) -> str:
        """Store a value unless another process has stored one, and return whichever stands."""
        with self.database.transaction() as transaction:
            transaction.run("INSERT INTO installation VALUES (?, ?) ON CONFLICT DO NOTHING", (name, value))
        return self.get(name) or value

    def starting_with(self, prefix: str) -> dict[str, str]:
        return dict(
            self.database.read("SELECT name, value FROM installation WHERE name LIKE ?", [f"{prefix}%"])
        )

    def forget(self, name: str, value: str) -> None:
        """Delete a value, unless another has taken its place."""
        with self.database.transaction() as transaction:
            transaction.run("DELETE FROM installation WHERE name = ? AND value = ?", (name, value))

    def add_token(self, digest: str, caller: Caller) -> None:
        row = (digest, caller.campaign, caller.member, caller.credential)
        with self.database.transaction() as transaction:
            transaction.run("INSERT INTO tokens VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", row)

    def token_holder(self, digest: str) -> Caller | None:
        rows = self.database.read(
            "SELECT campaign, member, credential FROM tokens WHERE digest = ?", [digest]
        )
        return Caller(*rows[0]) if rows else None
