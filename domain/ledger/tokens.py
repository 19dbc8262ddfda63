"""Tokens, of which only digests are kept."""

import base64
import hashlib
import secrets
from dataclasses import dataclass
from functools import cached_property, lru_cache

from domain.ledger.database import Database
from domain.ledger.installation import Installation


@dataclass(frozen=True)
class Credential:
    """Whose a token is. It works while the campaign's record names this `id` as the member's."""

    campaign: str
    member: str
    id: str


class UnknownToken(Exception):
    """No such token was ever issued, or it has been revoked or replaced."""


class Tokens:
    def __init__(self, database: Database, installation: Installation) -> None:
        self._database = database
        self._installation = installation
        # A row never changes, and a miss, being an exception, is not cached.
        self._find = lru_cache(maxsize=4096)(self._look_up)

    def issue(self, credential: Credential) -> str:
        """Make a token. It is written before the event that announces it, and is useless until then."""
        return self._keep(_spelled("cl", secrets.token_bytes(32)), credential)

    def standing(self, credential: Credential) -> str:
        """A token that comes out the same each time, so that a demo's links last."""
        key = self._installation.derived_key(f"token {credential.campaign} {credential.id}")
        return self._keep(_spelled("cl", key), credential)

    @cached_property
    def host_token(self) -> str:
        """The host's token, for a host who has not chosen one."""
        return _spelled("clh", self._installation.derived_key("host token"))

    def find(self, token: str) -> Credential:
        return self._find(_digest(token))

    def _keep(self, token: str, credential: Credential) -> str:
        row = (_digest(token), credential.campaign, credential.member, credential.id)
        self._database.write("INSERT INTO tokens VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", row)
        return token

    def _look_up(self, digest: str) -> Credential:
        rows = self._database.read(
            "SELECT campaign, member, credential FROM tokens WHERE digest = ?", (digest,)
        )
        if not rows:
            raise UnknownToken
        return Credential(*rows[0])


def _spelled(prefix: str, secret: bytes) -> str:
    return f"{prefix}_{base64.urlsafe_b64encode(secret).decode().rstrip('=')}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
