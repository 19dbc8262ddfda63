"""The host's keys, which only create campaigns. They belong to no campaign, so they are in no log."""

from dataclasses import dataclass

import msgspec
from msgspec import Struct

from domain import limits
from domain.campaign.keys import require_future
from domain.ledger.access.tokens import digest_of, new_token
from domain.ledger.caller import UnknownToken
from domain.ledger.store.installation import Installation
from domain.ledger.writing.environment import Environment
from domain.refusals import NotFound, Refusal

PREFIX = "clc"
# The name is this and the token's digest.
_STORED = "host key "


class HostKey(Struct):
    id: str
    name: str
    created: str
    expires: str | None


_decode = msgspec.json.Decoder(HostKey).decode


@dataclass(frozen=True)
class HostKeys:
    installation: Installation
    environment: Environment

    def issue(self, name: str, expires: str | None) -> tuple[HostKey, str]:
        """The key, and its token."""
        require_future(expires, now := self.environment.now())
        if len(self.all()) >= limits.HOST_KEYS:
            raise Refusal("too-many-keys", f"The host has at most {limits.HOST_KEYS} keys. Revoke one first.")
        key, token = HostKey(f"k-{self.environment.entropy(5)}", name, now, expires), new_token(PREFIX)
        self.installation.keep(_STORED + digest_of(token), msgspec.json.encode(key).decode())
        return key, token

    def find(self, token: str) -> HostKey:
        stored = self.installation.get(_STORED + digest_of(token))
        key = _decode(stored) if stored else None
        if key is None or (key.expires and key.expires <= self.environment.now()):
            raise UnknownToken
        return key

    def all(self) -> list[HostKey]:
        stored = self.installation.starting_with(_STORED).values()
        return sorted(map(_decode, stored), key=lambda key: key.created)

    def revoke(self, id: str) -> None:
        for name, stored in self.installation.starting_with(_STORED).items():
            if _decode(stored).id == id:
                return self.installation.forget(name, stored)
        raise NotFound("key", f"The host has no key {id[: limits.ID_LENGTH]}.")
