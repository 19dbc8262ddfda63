"""Finds the campaign that a command line names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from api.service import Service, database_address
from domain.campaign.state import HOST, AnyState
from domain.ledger.campaign import Campaign
from domain.refusals import NotFound, Refusal
from projections.campaigns import campaign_list
from projections.reader import PUBLIC, Reader


def open_service() -> closing[Service]:
    return closing(Service(database_address()))


def find_campaign(service: Service, named: str) -> Campaign:
    """The campaign with this id, or else the one whose id or name starts so."""
    ids = service.ledger.log.campaigns()
    matches = [id for id in ids if id.startswith(named)] or [
        summary.id
        for summary in campaign_list(service.ledger, ids).campaigns
        if summary.name.casefold().startswith(named.casefold())
    ]
    if not matches:
        raise NotFound(
            "campaign", f"No campaign or file is called {named}. `cardledger campaigns` lists them."
        )
    if len(matches) > 1:
        raise Refusal("ambiguous", f"{named} could be any of {', '.join(matches)}. Give the id.")
    return service.ledger.campaign(matches[0])


def find_member(state: AnyState, named: str) -> str:
    """The member with this id or name, or else the player of the character with this id."""
    members, seat = state.record.members, state.record.seats.get(named)
    matches = [key for key, member in members.items() if named.casefold() in (key, member.name.casefold())]
    if not matches and seat and seat.player:
        return seat.player
    if len(matches) != 1:
        known = ", ".join(f"{member.name} ({key})" for key, member in members.items())
        raise NotFound("member", f"{named} does not name one member. The members are {known}.")
    return matches[0]


@contextmanager
def reading(source: str, at: int | None = None, viewpoint: str | None = None) -> Iterator[Reader]:
    """Read a campaign in the database as the host, or from a member's viewpoint."""
    with open_service() as service:
        campaign = find_campaign(service, source)
        if viewpoint not in (None, PUBLIC):
            viewpoint = find_member(campaign.state, viewpoint or "")
        yield service.reader(campaign, HOST, at, viewpoint)
