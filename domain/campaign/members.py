"""The campaign's founding, and its members. Tokens are kept elsewhere: an event names only a credential."""

from typing import Any

import msgspec
from msgspec.structs import replace

from domain import limits
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState, Dealing, Member, Role, Settings
from domain.fields import merged
from domain.refusals import NotFound, Refusal


class CampaignCreated(RecordFact):
    """A campaign began."""

    stored_as = "CampaignCreated"

    name: str
    game: str
    dealing: Dealing
    settings: dict[str, Any]

    def evolve(self, state: AnyState, event: Event) -> None:
        record = state.record
        record.name, record.dealing = self.name, self.dealing
        record.settings = merged(record.settings, self.settings)


class MemberAdded(RecordFact):
    """Someone joined the campaign."""

    stored_as = "MemberAdded"
    version = 2
    prose_fields = ("name",)
    prose_in_state = True

    member: str
    name: str
    role: Role
    credential: str

    def evolve(self, state: AnyState, event: Event) -> None:
        member = Member(self.name, self.role, self.credential)
        state.record.members = state.record.members | {self.member: member}

    def authors(self, actor: str) -> tuple[str, ...]:
        return (self.member,)


class TokenReissued(RecordFact):
    """A member got a new token, and their old one stopped working."""

    stored_as = "TokenReissued"

    member: str
    credential: str

    def evolve(self, state: AnyState, event: Event) -> None:
        _set_credential(state, self.member, self.credential)


class MemberRevoked(RecordFact):
    """A member's token stopped working."""

    stored_as = "MemberRevoked"

    member: str

    def evolve(self, state: AnyState, event: Event) -> None:
        _set_credential(state, self.member, None)


def _set_credential(state: AnyState, member: str, credential: str | None) -> None:
    members = state.record.members
    state.record.members = members | {member: replace(members[member], credential=credential)}
    state.record.keys = {id: key for id, key in state.record.keys.items() if key.member != member}


def create_campaign(ref: AnyReferee, name: str, dealing: Dealing, settings: Settings) -> None:
    ref.record(CampaignCreated(name, ref.game.id, dealing, msgspec.to_builtins(settings)))
    ref.dealer.renew_secret()


def add_member(ref: AnyReferee, member: str, name: str, role: Role, credential: str) -> None:
    ref.require_gm()
    _require_room(ref)
    ref.record(MemberAdded(member, name, role, credential))


def _require_room(ref: AnyReferee) -> None:
    if sum(m.credential is not None for m in ref.state.record.members.values()) >= limits.MEMBERS:
        detail = f"A campaign has at most {limits.MEMBERS} members. Revoke one first."
        raise Refusal("too-many-members", detail)


def reissue_token(ref: AnyReferee, member: str, credential: str) -> None:
    ref.require_gm()
    if find_unerased(ref, member).credential is None:
        _require_room(ref)
    ref.record(TokenReissued(member, credential))


def revoke_member(ref: AnyReferee, member: str) -> None:
    ref.require_gm()
    found = find_member(ref.state, member)
    ref.require(found.credential, None, "already-revoked", f"{found.name} has been revoked already.")
    ref.require(has_another_gm(ref.state, member), None, "last-gm", "A campaign needs a GM.")
    ref.record(MemberRevoked(member))


def has_another_gm(state: AnyState, member: str) -> bool:
    return any(m.role == "gm" and m.credential for key, m in state.record.members.items() if key != member)


def find_member(state: AnyState, member: str) -> Member:
    if member not in state.record.members:
        raise NotFound("member", f"There is no member {member} in this campaign.")
    return state.record.members[member]


def find_unerased(ref: AnyReferee, member: str) -> Member:
    found = find_member(ref.state, member)
    ref.require(not found.erased, None, "member-erased", "That member has been erased. Add a new one.")
    return found
