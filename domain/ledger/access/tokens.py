"""Tokens, of which only digests are kept, and the installation's key."""

import base64
import hashlib
import hmac
import secrets
from functools import cached_property, lru_cache

from domain.ledger.caller import Caller, UnknownToken
from domain.ledger.store.installation import Installation


class Tokens:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        # A row never changes. A miss raises, and so is not cached.
        self._find = lru_cache(maxsize=4096)(self._look_up)

    @cached_property
    def _key(self) -> bytes:
        stored = self._installation.get("key") or self._installation.keep("key", secrets.token_hex(32))
        return bytes.fromhex(stored)

    def derived_key(self, purpose: str) -> bytes:
        """32 secret bytes, the same for every server on this database."""
        return hmac.digest(self._key, purpose.encode(), "sha256")

    @cached_property
    def host_token(self) -> str:
        """The host's token, for a host who has not chosen one."""
        return _spelled("clh", self.derived_key("host token"))

    def issue(self, caller: Caller, secret: bytes | None = None) -> str:
        """Make a token. It is written before the event that announces it, and is useless until then."""
        token = _spelled("cl", secret) if secret else new_token("cl")
        self._installation.add_token(digest_of(token), caller)
        return token

    def issue_repeatably(self, caller: Caller) -> str:
        """A token that comes out the same each time, so that a demo's links last."""
        return self.issue(caller, self.derived_key(f"token {caller.campaign} {caller.credential}"))

    def find(self, token: str) -> Caller:
        return self._find(digest_of(token))

    def _look_up(self, digest: str) -> Caller:
        if caller := self._installation.token_holder(digest):
            return caller
        raise UnknownToken


def new_token(prefix: str) -> str:
    return _spelled(prefix, secrets.token_bytes(32))


def _spelled(prefix: str, secret: bytes) -> str:
    return f"{prefix}_{base64.urlsafe_b64encode(secret).decode().rstrip('=')}"


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
