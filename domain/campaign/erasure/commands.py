"""`redact` and `erase-member`."""

from collections.abc import Callable
from typing import Annotated

from domain.campaign.erasure.facts import Origin, TextErased
from domain.campaign.erasure.finding import Found, texts_of_command, texts_of_member
from domain.campaign.members import MemberRevoked, find_member, has_another_gm
from domain.engine.commands import Command
from domain.engine.referee import AnyReferee
from domain.fields import MemberId, Position, shape
from domain.refusals import Forbidden, NotFound

_PLACES_PER_EVENT = 1_000


def record_erasure(
    ref: AnyReferee, member: str | None, position: int | None, found: Found, origin: Origin | None = None
) -> None:
    for start in range(0, max(len(found.removed), len(found.hidden), 1), _PLACES_PER_EVENT):
        some = slice(start, start + _PLACES_PER_EVENT)
        ref.record(TextErased(member, position, found.removed[some], found.hidden[some], origin))


def _found(ref: AnyReferee, find: Callable[[], Found]) -> Found:
    """A stored erasure's texts are gone, so when it is judged again they are taken from its events."""
    facts = [event.fact for event in ref.as_stored if isinstance(event.fact, TextErased)]
    if not facts:
        return find()
    return Found([p for fact in facts for p in fact.removed], [p for fact in facts for p in fact.hidden])


class _Erasing(Command):
    sender = "anyone"
    needs_session = False
    judged_again = False
    while_closed = True


class Redact(_Erasing):
    """Erase for good the text that was typed in one move or note. It is for its author or a GM."""

    verb = "redact"
    public_fields = ("position",)

    position: Annotated[Position, shape("Any event of the command whose text is to go.")]

    def decide(self, ref: AnyReferee) -> None:
        if self.position > ref.state.position:
            raise NotFound(
                "position", f"There is no event {self.position}. The latest is {ref.state.position}."
            )
        if not ref.is_gm and ref.actor not in ref.context.past.event(self.position).authors:
            raise Forbidden("Only its author or a GM may erase an event's text.", "not-the-author")
        found = _found(ref, lambda: texts_of_command(ref, self.position, None if ref.is_gm else ref.actor))
        detail = (
            f"Event {self.position} has no text{' of yours' * (not ref.is_gm)} to erase. "
            "Names of cards and characters, cuts, numbers and outcomes stay for good."
        )
        ref.require(found, None, "nothing-to-erase", detail)
        record_erasure(ref, None, self.position, found)


class EraseMember(_Erasing):
    """Revoke a member, and erase for good their name and all that they typed. It is for them or a GM."""

    verb = "erase-member"
    public_fields = ("member",)

    member: MemberId

    def decide(self, ref: AnyReferee) -> None:
        if not ref.is_gm and self.member != ref.actor:
            raise Forbidden("Only a GM may erase another member.", "gm-only")
        is_current = find_member(ref.state, self.member).credential is not None
        if is_current:
            ref.require(has_another_gm(ref.state, self.member), None, "last-gm", "A campaign needs a GM.")
        found = _found(ref, lambda: texts_of_member(ref, self.member))
        ref.require(found or is_current, None, "nothing-to-erase", "That member has been erased already.")
        if is_current:
            ref.record(MemberRevoked(self.member))
        record_erasure(ref, self.member, None, found)
