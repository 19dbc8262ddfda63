"""Renaming a campaign or a member, and closing a campaign to play."""

from typing import Annotated

from msgspec.structs import replace

from domain.campaign.members import find_unerased
from domain.engine.commands import Command, Offer, Offers
from domain.engine.events import Event, RecordFact
from domain.engine.prose import ERASED
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState, Closure
from domain.fields import MemberId, Name, Text, shape
from domain.refusals import Forbidden


class CampaignRenamed(RecordFact):
    """The campaign got a new name."""

    stored_as = "CampaignRenamed"

    name: str
    formerly: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.name = self.name


class MemberRenamed(RecordFact):
    """A member got a new name."""

    stored_as = "MemberRenamed"
    prose_fields = ("name",)
    prose_in_state = True

    member: str
    name: str

    def evolve(self, state: AnyState, event: Event) -> None:
        members = state.record.members
        state.record.members = members | {self.member: replace(members[self.member], name=self.name)}

    def authors(self, actor: str) -> tuple[str, ...]:
        return (self.member,)


class CampaignClosed(RecordFact):
    """The GM closed the campaign to play, or changed the notice of one that was closed."""

    stored_as = "CampaignClosed"
    prose_fields = ("notice",)
    prose_in_state = True

    notice: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.closed = Closure(event.position, self.notice)


class CampaignReopened(RecordFact):
    """The GM opened the campaign to play again."""

    stored_as = "CampaignReopened"

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.closed = None


class _Housekeeping(Command):
    needs_session = False
    judged_again = False
    while_closed = True


class RenameCampaign(_Housekeeping):
    """Give the campaign a new name."""

    verb = "rename-campaign"
    offers_last = True
    sender = "gm"
    public_fields = ("name",)

    name: Name

    def decide(self, ref: AnyReferee) -> None:
        name, formerly = self.name.strip(), ref.state.record.name
        ref.require(name != formerly, None, "same-name", "The campaign has that name already.")
        ref.record(CampaignRenamed(name, formerly))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer(
            "Rename the campaign",
            cls("A new name" if seen.record.name != "A new name" else "Another name"),
            asks=["name"],
            certain=True,
        )


class RenameMember(_Housekeeping, kw_only=True):
    """Give yourself a new name or, as the GM, anyone."""

    verb = "rename-member"
    sender = "anyone"
    public_fields = ("member", "name")
    prose_fields = ("name",)

    member: Annotated[MemberId, shape("Whom. By default, yourself.")] | None = None
    name: Name

    def decide(self, ref: AnyReferee) -> None:
        member = self.member or ref.actor
        if member != ref.actor and not ref.is_gm:
            raise Forbidden("Only a GM may rename another member.", "gm-only")
        name = self.name.strip()
        # When a stored renaming is judged again, both names may have been erased.
        is_new = name != find_unerased(ref, member).name or name == ERASED
        ref.require(is_new, None, "same-name", "That is the name already.")
        ref.record(MemberRenamed(member, name))


class CloseCampaign(_Housekeeping):
    """Close the campaign to play. It can still be read, exported and forked."""

    verb = "close-campaign"
    offers_last = True
    sender = "gm"
    public_fields = ("notice",)
    prose_fields = ("notice",)

    notice: Annotated[Text, shape("What everyone is told, such as where it has moved.")] = ""

    def decide(self, ref: AnyReferee) -> None:
        ref.record(CampaignClosed(self.notice))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        label = "Change the notice" if seen.record.closed else "Close the campaign"
        yield Offer(label, cls(), asks=["notice"], certain=True)


class ReopenCampaign(_Housekeeping):
    """Open a closed campaign to play again."""

    verb = "reopen-campaign"
    sender = "gm"

    def decide(self, ref: AnyReferee) -> None:
        ref.require(ref.state.record.closed, None, "not-closed", "The campaign is not closed.")
        ref.record(CampaignReopened())

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        if seen.record.closed:
            yield Offer("Reopen the campaign", cls())
