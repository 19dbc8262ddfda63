"""The answer to an import or a fork, over HTTP and on the command line."""

from msgspec import Struct

from domain.engine.state import Role
from domain.ledger.transfer.copying import Copy


class MemberToken(Struct):
    id: str
    name: str
    role: Role
    token: str


class CopyAccess(Struct):
    """A new campaign, with its GM's token and one for each member. They are shown only this once."""

    id: str
    token: str
    member: str
    position: int
    members: list[MemberToken]

    @classmethod
    def of(cls, copy: Copy) -> "CopyAccess":
        campaign, known = copy.campaign, copy.campaign.state.record.members
        members = [
            MemberToken(id, known[id].name, known[id].role, token) for id, token in copy.tokens.items()
        ]
        return cls(campaign.id, copy.tokens[copy.gm], copy.gm, copy.position, members)
