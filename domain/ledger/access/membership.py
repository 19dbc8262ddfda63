"""Founding campaigns and seating members: the steps that hand out a token."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from domain.campaign import keys, members
from domain.engine.referee import AnyReferee
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import EVERYTHING
from domain.engine.state import Dealing, Role, Scope, Settings
from domain.ledger.access.tokens import Tokens
from domain.ledger.caller import THE_HOST, Caller, UnknownToken
from domain.ledger.followers.past import StoredPast
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.sealing import open_entry
from domain.ledger.store.store import Store
from domain.ledger.writing.creations import new_campaign_id
from domain.ledger.writing.environment import Environment
from domain.ledger.writing.idempotency import Idempotency
from domain.ledger.writing.writer import Stored, Writer


@dataclass(frozen=True)
class Admission:
    """A member's new token, which the campaign announced in the command that ends at `position`."""

    campaign: str
    member: str
    credential: str
    token: str
    position: int


@dataclass(frozen=True)
class Membership:
    """No token is kept, so a repeated key gets a second one, which stands and falls with the first."""

    store: Store
    writer: Writer
    tokens: Tokens
    environment: Environment

    def found_campaign(
        self,
        rulebook: Rulebook,
        name: str,
        dealing: Dealing,
        settings: Settings,
        gm_name: str,
        key: Idempotency | None = None,
    ) -> Admission:
        def found(ref: AnyReferee, gm: Caller) -> None:
            ref.require(not ref.state.position, None, "key-expired", "This Idempotency-Key has just expired.")
            members.create_campaign(ref, name, dealing, settings)
            members.add_member(ref, gm.member, gm_name, "gm", gm.credential)

        id = new_campaign_id(self.store.installation, self.environment, key)
        return self._admit(
            Campaign.empty(id, rulebook, self.store.log), THE_HOST, "create-campaign", found, key
        )

    def add_member(
        self, campaign: Campaign, caller: Caller, name: str, role: Role, key: Idempotency | None = None
    ) -> Admission:
        def add(ref: AnyReferee, new: Caller) -> None:
            members.add_member(ref, new.member, name, role, new.credential)

        return self._admit(campaign, caller, "add-member", add, key)

    def reissue_token(
        self, campaign: Campaign, caller: Caller, member: str, key: Idempotency | None = None
    ) -> Admission:
        def reissue(ref: AnyReferee, new: Caller) -> None:
            members.reissue_token(ref, member, new.credential)

        members.find_member(campaign.state, member)
        return self._admit(campaign, caller, "reissue-token", reissue, key, member)

    def issue_key(
        self,
        campaign: Campaign,
        caller: Caller,
        name: str,
        scope: Scope,
        expires: str | None,
        key: Idempotency | None = None,
    ) -> Admission:
        def issue(ref: AnyReferee, new: Caller) -> None:
            keys.issue_key(ref, new.credential, name, scope, expires, caller.credential)

        return self._admit(campaign, caller, "issue-key", issue, key, caller.member)

    def repeat_own_reissue(self, campaign: Campaign, replaced: Caller, key: Idempotency) -> Admission:
        """Answer again a GM who replaced their own token, never heard, and so has only the old one."""

        def never_sent(ref: AnyReferee) -> NoReturn:
            raise UnknownToken

        stored = self.writer.execute(campaign, THE_HOST, "reissue-token", never_sent, key)
        before = stored.position - len(stored.entries)
        replaced.require_scope(StoredPast(self.store, stored.campaign).state_at(before), "full")
        _announced(stored).require_current(stored.campaign.state)
        return self._repeated(stored)

    def new_caller(self, campaign: str, member: str | None = None) -> Caller:
        """A new credential, for this member or for a new one."""
        entropy = self.environment.entropy
        return Caller(campaign, member or f"m-{entropy(5)}", entropy(6))

    def _admit(
        self,
        campaign: Campaign,
        caller: Caller,
        command: str,
        announce: Callable[[AnyReferee, Caller], None],
        key: Idempotency | None,
        member: str | None = None,
    ) -> Admission:
        new = self.new_caller(campaign.id, member)
        token = self.tokens.issue(new)
        stored = self.writer.execute(campaign, caller, command, lambda ref: announce(ref, new), key)
        if not stored.events:
            return self._repeated(stored)
        return Admission(campaign.id, new.member, new.credential, token, stored.position)

    def _repeated(self, stored: Stored) -> Admission:
        holder = _announced(stored)
        token = self.tokens.issue(holder)
        return Admission(holder.campaign, holder.member, holder.credential, token, stored.position)


def _announced(stored: Stored) -> Caller:
    """The credential that a stored command gave out."""
    for entry in stored.entries:
        event = open_entry(entry, stored.campaign.rulebook, EVERYTHING)
        if isinstance(fact := event.fact, members.MemberAdded | members.TokenReissued):
            return Caller(stored.campaign.id, fact.member, fact.credential)
        if isinstance(fact, keys.KeyIssued):
            return Caller(stored.campaign.id, event.actor, fact.key)
    raise LookupError("The command gave out no credential.")
