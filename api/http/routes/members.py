"""Members and their tokens."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from api.http.call import Call, Moment
from api.http.routing import CAMPAIGN, Routes
from domain.campaign import members
from domain.engine.state import Role, Scope
from domain.fields import Name, shape
from domain.ledger.access.membership import Admission
from domain.ledger.caller import UnknownToken
from domain.ledger.writing.idempotency import Idempotency
from domain.refusals import Forbidden
from projections.views.table import MemberView, member_views

routes = Routes("Members")

# A replaced token is good for one thing: to repeat the request that replaced it. Since it may have been
# replaced for having leaked, the key must then be too long to guess.
_UNGUESSABLE_KEY = 16


class NewMember(Struct):
    name: Name
    role: Role = "player"


class MemberAccess(Struct):
    """A member's token, which is shown only this once."""

    id: str
    token: str
    position: int


class MemberList(Struct):
    members: list[MemberView]


class Me(MemberView, kw_only=True):
    """The member whose token this is, and the characters that are theirs."""

    characters: list[str]
    scope: Annotated[Scope, shape("That of the key. A member's own token has `full`.")]
    key: Annotated[str, shape("The key's id, if it is one.")] | UnsetType = UNSET


@routes.add("POST", f"{CAMPAIGN}/members", "gm", 201, keyed=True)
def add_member(call: Call, body: NewMember) -> MemberAccess:
    """Add a member."""
    key = call.idempotency("add-member", body)
    added = call.ledger.membership.add_member(call.campaign, call.caller, body.name, body.role, key)
    return MemberAccess(added.member, added.token, added.position)


@routes.add("GET", f"{CAMPAIGN}/members", scope="public")
def list_members(call: Call, query: Moment) -> MemberList:
    """List the members."""
    return MemberList(member_views(call.reader(query).seen))


@routes.add("GET", f"{CAMPAIGN}/me", scope="public")
def get_me(call: Call) -> Me:
    """Say whose token this is."""
    state = call.campaign.state
    member = state.record.members[call.caller.member]
    characters = [c for c in state.play.characters if state.record.seats[c].player == call.caller.member]
    key = call.caller.credential if call.caller.key(state) else UNSET
    return Me(
        call.caller.member, member.name, member.role, False, characters=characters, scope=call.scope, key=key
    )


@routes.add("DELETE", f"{CAMPAIGN}/members/<member>", "gm")
def revoke_member(call: Call, member: str) -> MemberList:
    """Revoke a member's token. Reissuing it lets them back in."""
    stored = call.ledger.writer.execute(
        call.campaign, call.caller, "revoke-member", lambda ref: members.revoke_member(ref, member)
    )
    return MemberList(member_views(stored.campaign.state))


@routes.add("POST", f"{CAMPAIGN}/members/<member>/token", "own", 201, keyed=True)
def reissue_token(call: Call, campaign: str, member: str) -> MemberAccess:
    """Replace a member's token. The GM may replace anyone's, and the host a GM's."""
    try:
        issued = _reissue(call, campaign, member)
    except UnknownToken:
        sender = call.ledger.tokens.find(call.token)
        if (sender.campaign, sender.member) != (campaign, member) or len(call.key or "") < _UNGUESSABLE_KEY:
            raise
        key = Idempotency.of(member, call.key or "", "reissue-token", member)
        issued = call.ledger.membership.repeat_own_reissue(call.campaign, sender, key)
    return MemberAccess(member, issued.token, issued.position)


def _reissue(call: Call, campaign: str, member: str) -> Admission:
    if call.is_host:
        call.require_host(campaign)
        if members.find_member(call.campaign.state, member).role != "gm":
            raise Forbidden("The host reissues only a GM's token.", "gm-only")
    else:
        call.require_gm(campaign)
    key = call.idempotency("reissue-token", member)
    return call.ledger.membership.reissue_token(call.campaign, call.caller, member, key)
