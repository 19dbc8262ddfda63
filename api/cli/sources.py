"""Finds the campaign that a command line names: one in the database, or an export file."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from api.cli.terminal import progress
from api.schemas import parse
from api.service import Service, database_address, open_service
from domain.engine.state import HOST, AnyState
from domain.ledger.log.campaign import Campaign
from domain.ledger.proof.replay import Watcher
from domain.ledger.transfer.lines import FULL
from domain.ledger.transfer.spooling import Spool, spooled
from domain.names import Names
from domain.refusals import NotFound, Refusal
from projections.games import GAMES
from projections.reader import PUBLIC, Reader
from projections.render_check import RenderCheck
from projections.views.campaigns import campaign_list


def new_or_existing_service() -> closing[Service]:
    """The database's service, which makes the database if there is none."""
    return closing(open_service(database_address()))


def existing_service() -> closing[Service]:
    """A mistyped path must not yield an empty answer, a new key, or a backup of nothing."""
    address = database_address()
    if "://" not in address and not os.path.exists(os.path.expanduser(address)):
        raise Refusal(
            "no-database",
            f"There is no database at {address}. Set CARDLEDGER_DATABASE, or run `cardledger serve` first.",
        )
    return new_or_existing_service()


def find_campaign_id(service: Service, named: str) -> str:
    """The campaign with this id, else the one with this name, else the one whose id or name starts so."""
    ids, wanted = service.ledger.store.log.campaigns(), named.casefold()
    if named in ids:
        return named
    names = {summary.id: summary.name for summary in campaign_list(service.ledger.campaigns, ids).campaigns}
    matches = [id for id, name in names.items() if name.casefold() == wanted] or [
        id for id in ids if id.startswith(named) or names.get(id, "").casefold().startswith(wanted)
    ]
    if not (named and matches):
        raise NotFound(
            "campaign", f"No campaign or file is called {named}. `cardledger campaigns` lists them."
        )
    if len(matches) > 1:
        known = ", ".join(f"{id} ({names.get(id, 'unreadable')})" for id in matches)
        raise Refusal("ambiguous", f"{named} could be any of {known}. Give the id.")
    return matches[0]


def find_campaign(service: Service, named: str) -> Campaign:
    return service.ledger.campaigns.get(find_campaign_id(service, named))


def members_called(state: AnyState, named: str) -> list[str]:
    """The members with this id or name."""
    return Names({key: member.name for key, member in state.record.members.items()}).matching(named)


def find_member(state: AnyState, named: str) -> str:
    """The member with this id or name, or else the player of the character with this id."""
    members, seat = state.record.members, state.record.seats.get(named)
    matches = members_called(state, named)
    if not matches and seat and seat.player:
        return seat.player
    if len(matches) != 1:
        known = ", ".join(f"{member.name} ({key})" for key, member in members.items())
        raise NotFound("member", f"{named} does not name one member. The members are {known}.")
    return matches[0]


def find_viewpoint(state: AnyState, named: str | None) -> str | None:
    return named if named is None or named == PUBLIC else find_member(state, named)


def names_a_file(source: str) -> bool:
    found = os.path.exists(source) and not os.path.isdir(source)
    return found or source == "-" or source.endswith((".jsonl", ".ndjson", ".json", ".gz", ".txt"))


@contextmanager
def archive_file(path: str) -> Iterator[io.BufferedReader]:
    """A file, or for `-` the standard input."""
    try:
        file = open(0 if path == "-" else path, "rb")  # noqa: SIM115
    except OSError as error:
        raise Refusal("unreadable-file", f"Cannot read {path}: {error.strerror}.") from error
    with file:
        yield file


@contextmanager
def spooled_file(path: str) -> Iterator[Spool]:
    rulebooks = {id: presentation.rulebook for id, presentation in GAMES.items()}
    with archive_file(path) as file, spooled(file, rulebooks, parse) as spool:
        yield spool


def reporting_to(advance: Callable[[int], None]) -> Watcher:
    """Moves a progress bar along with a replay."""
    return lambda entry, event, state: None if event.position % 1000 else advance(event.position)


@contextmanager
def reading(source: str, at: int | None = None, viewpoint: str | None = None) -> Iterator[Reader]:
    """Read a campaign in the database as the host, or an export as whoever took it."""
    if not names_a_file(source):
        with existing_service() as service:
            campaign = find_campaign(service, source)
            yield service.reader(campaign, HOST, at, find_viewpoint(campaign.state, viewpoint))
        return
    with spooled_file(source) as spool:
        with progress("Checking the export", spool.header.events) as advance:
            past = spool.sound_campaign([RenderCheck(GAMES, spool.header.events), reporting_to(advance)])
        campaign = past.campaign
        view, viewpoint = spool.header.view, find_viewpoint(campaign.state, viewpoint)
        caller = view if view in campaign.state.record.members else HOST
        if caller == HOST and view != FULL:
            viewpoint = PUBLIC
        yield Reader(past, GAMES[campaign.rulebook.game.id], caller, at or campaign.head, viewpoint)
