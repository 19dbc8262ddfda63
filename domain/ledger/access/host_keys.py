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
from domain.ledger.writing.idempotency import Idempotency
from domain.refusals import Invalid, NotFound, Refusal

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

    def issue(self, name: str, expires: str | None, once: Idempotency | None = None) -> tuple[HostKey, str]:
        """The key, and its token. No token is kept, so a repeat gets a second one for the same key."""
        require_future(expires, now := self.environment.now())
        id, standing = f"k-{once.key[:10] if once else self.environment.entropy(5)}", self.all()
        key = next((key for key in standing if key.id == id), HostKey(id, name, now, expires))
        if (key.name, key.expires) != (name, expires):
            raise Invalid(
                {"": "This Idempotency-Key was used for another request."}, "idempotency-key-reused"
            )
        if len(standing) >= limits.HOST_KEYS and key not in standing:
            raise Refusal("too-many-keys", f"The host has at most {limits.HOST_KEYS} keys. Revoke one first.")
        token = new_token(PREFIX)
        self.installation.keep(_STORED + digest_of(token), msgspec.json.encode(key).decode())
        return key, token

    def find(self, token: str) -> HostKey:
        stored = self.installation.get(_STORED + digest_of(token))
        key = _decode(stored) if stored else None
        if key is None or (key.expires and key.expires <= self.environment.now()):
            raise UnknownToken
        return key

    def all(self) -> list[HostKey]:
        keys = {key.id: key for key in map(_decode, self.installation.starting_with(_STORED).values())}
        return sorted(keys.values(), key=lambda key: key.created)

    def revoke(self, id: str) -> None:
        rows = self.installation.starting_with(_STORED).items()
        found = [(name, stored) for name, stored in rows if _decode(stored).id == id]
        if not found:
            raise NotFound("key", f"The host has no key {id[: limits.ID_LENGTH]}.")
        for row in found:
            self.installation.forget(*row)
