"""Founding campaigns and seating members: the steps that hand out a token."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.campaign import members
from domain.engine.referee import AnyReferee
from domain.engine.rulebook import Rulebook
from domain.engine.state import Dealing, Role, Settings
from domain.ledger.access.tokens import Tokens
from domain.ledger.caller import THE_HOST, Caller
from domain.ledger.log.campaign import Campaign
from domain.ledger.store.log import Log
from domain.ledger.writing.writer import Writer


@dataclass(frozen=True)
class Admission:
    """A member's new token, and the campaign once it has announced it."""

    campaign: Campaign
    member: str
    token: str


@dataclass(frozen=True)
class Membership:
    log: Log
    writer: Writer
    tokens: Tokens
    entropy: Callable[[int], str]

    def found_campaign(
        self, rulebook: Rulebook, name: str, dealing: Dealing, settings: Settings, gm_name: str
    ) -> Admission:
        def found(ref: AnyReferee, gm: Caller) -> None:
            members.create_campaign(ref, name, dealing, settings)
            members.add_member(ref, gm.member, gm_name, "gm", gm.credential)

        return self._admit(
            Campaign.empty(self.entropy(8), rulebook, self.log), THE_HOST, "create-campaign", found
        )

    def add_member(self, campaign: Campaign, caller: Caller, name: str, role: Role) -> Admission:
        def add(ref: AnyReferee, new: Caller) -> None:
            members.add_member(ref, new.member, name, role, new.credential)

        return self._admit(campaign, caller, "add-member", add)

    def reissue_token(self, campaign: Campaign, caller: Caller, member: str) -> Admission:
        def reissue(ref: AnyReferee, new: Caller) -> None:
            members.reissue_token(ref, member, new.credential)

        members.find_member(campaign.state, member)
        return self._admit(campaign, caller, "reissue-token", reissue, member)

    def new_caller(self, campaign: str, member: str | None = None) -> Caller:
        """A new credential, for this member or for a new one."""
        return Caller(campaign, member or f"m-{self.entropy(5)}", self.entropy(6))

    def _admit(
        self,
        campaign: Campaign,
        caller: Caller,
        command: str,
        announce: Callable[[AnyReferee, Caller], None],
        member: str | None = None,
    ) -> Admission:
        new = self.new_caller(campaign.id, member)
        token = self.tokens.issue(new)
        stored = self.writer.execute(campaign, caller, command, lambda ref: announce(ref, new))
        return Admission(stored.campaign, new.member, token)
