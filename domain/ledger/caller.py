"""Who is asking."""

from dataclasses import dataclass
from typing import get_args

from domain.engine.state import HOST, AnyState, Key, Scope
from domain.refusals import Forbidden

_WIDENING = get_args(Scope)


class UnknownToken(Exception):
    """No such token was ever issued, or it has been revoked or replaced, or has expired."""


@dataclass(frozen=True)
class Caller:
    """A member of one campaign, or `THE_HOST`. `credential` names the token or key that they came with."""

    campaign: str
    member: str
    credential: str

    def key(self, state: AnyState) -> Key | None:
        key = state.record.keys.get(self.credential)
        return key if key and key.member == self.member else None

    def is_current(self, state: AnyState) -> bool:
        """Whether the campaign's record still names their token or key."""
        member = state.record.members.get(self.member)
        has_token = member is not None and member.credential == self.credential
        return has_token or self is THE_HOST or self.key(state) is not None

    def require_current(self, state: AnyState) -> None:
        if not self.is_current(state):
            raise UnknownToken

    def has_expired(self, state: AnyState, now: str) -> bool:
        """`now` is a timestamp, as events have them."""
        key = self.key(state)
        return key is not None and key.has_expired(now)

    def scope(self, state: AnyState) -> Scope:
        self.require_current(state)
        key = self.key(state)
        return key.scope if key else "full"

    def require_scope(self, state: AnyState, needed: Scope) -> None:
        if _WIDENING.index(scope := self.scope(state)) < _WIDENING.index(needed):
            detail = f"This key has the scope {scope}, and this needs at least {needed}."
            raise Forbidden(detail, "out-of-scope")


THE_HOST = Caller("", HOST, "")
