"""Who is asking."""

from dataclasses import dataclass

from domain.engine.state import HOST, AnyState


class UnknownToken(Exception):
    """No such token was ever issued, or it has been revoked or replaced."""


@dataclass(frozen=True)
class Caller:
    """A member of one campaign, or `THE_HOST`. `credential` names the token that they came with."""

    campaign: str
    member: str
    credential: str

    def is_current(self, state: AnyState) -> bool:
        """Whether their token is still the one that the campaign's record names."""
        member = state.record.members.get(self.member)
        return self is THE_HOST or (member is not None and member.credential == self.credential)

    def require_current(self, state: AnyState) -> None:
        if not self.is_current(state):
            raise UnknownToken


THE_HOST = Caller("", HOST, "")
