"""Commands that read the database directly, as the host."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import click
import msgspec

from api.cli.sources import existing_service, find_member, members_called, reading
from api.cli.terminal import say, say_json
from api.schemas import parse
from domain import limits
from domain.campaign.typed_names import character_id
from domain.engine.state import HOST, AnyState
from domain.refusals import NotFound
from projections.games import GAMES
from projections.reader import PUBLIC, Reader
from projections.sentences.words import spelled
from projections.views.campaigns import campaign_list
from projections.views.filters import HistoryFilter, checked_filter
from projections.views.history import EventView, history_page
from projections.views.table import CharacterView, Time, character_detail, table_view

source_argument = click.argument("source", metavar="CAMPAIGN")
as_option = click.option("--as", "viewpoint", metavar="MEMBER", help="A member's id or name, or `public`.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print what the API would answer.")
POSITION = click.IntRange(1, limits.POSITION)


@click.command()
@as_option
@json_option
def campaigns(viewpoint: str | None, as_json: bool) -> None:
    """List the campaigns, or those that one member is in."""
    with existing_service() as service:
        found = campaign_list(service.ledger.campaigns, service.ledger.store.log.campaigns())
        if viewpoint is not None and viewpoint != PUBLIC:
            ids = [
                c.id for c in found.campaigns if _is_in(service.ledger.campaigns.get(c.id).state, viewpoint)
            ]
            if not ids:
                raise NotFound("member", f"No campaign has a member {viewpoint}.")
            found = campaign_list(service.ledger.campaigns, ids)
    if as_json:
        say_json(found)
        return
    for c in found.campaigns:
        day = clock(c.updated)[:10]
        say(f"{c.id}  {c.game:<20}  {c.head:>7} events  {c.sessions:>3} sessions  {day}  {c.name}")
    for id, cause in found.unreadable.items():
        say(f"{id}  cannot be read: {cause}")
    if not (found.campaigns or found.unreadable):
        say("There are no campaigns yet. `cardledger serve --demo` adds some.")


def _is_in(state: AnyState, named: str) -> bool:
    return any(state.record.members[member].credential for member in members_called(state, named))


@click.command()
@source_argument
@click.option("--after", type=int, help="Only later positions.")
@click.option("--before", type=int, help="Only earlier positions.")
@click.option("--limit", "most", type=click.IntRange(1), help="At most this many events.")
@click.option("--order", type=click.Choice(["asc", "desc"]), help="Oldest first (asc) or newest first.")
@click.option("--search", "q", metavar="WORDS", help="Only events and pages with all of these words.")
@click.option("--session", type=int, help="Only this session.")
@click.option("--character", help="Only events about this character.")
@click.option("--card", help="The life story of a card, or of a design's copies. It needs --character.")
@click.option("--type", help="Only these event types, with commas between.")
@click.option("--actor", metavar="MEMBER", help="Only events caused by this member: an id or a name.")
@click.option("--since", help="Only events at or after this RFC 3339 time.")
@click.option("--until", help="Only events at or before this time.")
@as_option
@json_option
def log(source: str, most: int | None, viewpoint: str | None, as_json: bool, **filters: Any) -> None:
    """Print a campaign's history. CAMPAIGN is an id, the start of a name, or an export file."""
    with reading(source, viewpoint=viewpoint) as reader:
        if filters["actor"] not in (None, HOST):
            filters["actor"] = find_member(reader.campaign.state, filters["actor"])
        wanted = parse({name: value for name, value in filters.items() if value is not None}, HistoryFilter)
        wanted = checked_filter(reader, wanted, GAMES.values())
        events = _every_page(reader, wanted, most or reader.position)
        if as_json:
            say_json({"events": list(events), "next": None})
            return
        event = None
        for event in events:
            say_event(event)
        if event is None:
            click.echo("No event matches.", err=True)


def say_event(event: EventView) -> None:
    mark = f" [superseded at {event.superseded_by}]" if event.superseded else ""
    mark += f" [changed by the retcon at {event.retconned_by}]" if event.retconned_by else ""
    say(f"{event.position:>6}  {clock(event.time)}  {event.text}{mark}")


def clock(time: str) -> str:
    """In the local zone, with its offset, and so exact that `--at-time` finds the event by it."""
    return datetime.fromisoformat(time).astimezone().isoformat(timespec="milliseconds")


def _every_page(reader: Reader, wanted: HistoryFilter, most: int) -> Iterator[EventView]:
    more = True
    while more and most:
        wanted.limit = min(most, limits.PAGE_SIZE)
        events, more = history_page(reader, wanted)
        yield from events
        most -= len(events)
        if more:
            setattr(wanted, "before" if wanted.order == "desc" else "after", events[-1].position)


@click.command()
@source_argument
@click.option("--at", type=POSITION, help="The position to replay to. By default, the head.")
@click.option("--at-time", help="The RFC 3339 time to replay to.")
@click.option("--character", help="Show one character, with how each derived value comes about.")
@as_option
@json_option
def replay(
    source: str,
    at: int | None,
    at_time: str | None,
    character: str | None,
    viewpoint: str | None,
    as_json: bool,
) -> None:
    """Show the table at a position. CAMPAIGN is an id, the start of a name, or an export file."""
    if at and at_time:
        raise click.UsageError("Give --at or --at-time, not both.")
    with reading(source, at, viewpoint) as reader:
        if at_time:
            moment: Any = Time
            if not (position := reader.campaign.position_at(parse(at_time, moment))):
                raise NotFound("position", f"The campaign had not begun by {at_time}.")
            reader = reader.at(position)
        character = character and character_id(reader.seen, character)
        if as_json:
            say_json(character_detail(reader, character) if character else table_view(reader))
        elif character:
            _say_explained(reader, character)
        else:
            _say_table(reader)


def _say_table(reader: Reader) -> None:
    view = table_view(reader)
    session = f"session {view.session}" if view.session else "between sessions"
    say(f"{view.name} ({view.game}), position {view.position} of {view.head}, {session}, {clock(view.time)}")
    _say_values(view.table)
    for id, character in view.characters.items():
        _say_character(id, character)
    say()
    for waiting in view.waiting_for:
        say(waiting.text)


def _say_explained(reader: Reader, character: str) -> None:
    detail = character_detail(reader, character)
    say(f"Position {detail.position} of {detail.head}")
    _say_character(character, detail)
    say()
    for explanation in detail.explanations:
        say(f"{explanation.label}: {spelled(explanation.value)} ({explanation.rule})")
        for part in explanation.parts:
            amount = "" if part.amount is None else f" {part.amount:+}"
            positions = f", at {', '.join(map(str, part.positions))}" if part.positions else ""
            say(f"  {part.label}{amount}{f' ({part.rule})' if part.rule else ''}{positions}")


def _say_character(id: str, character: CharacterView) -> None:
    say()
    say(f"{character.name} ({id})")
    _say_values(character.sheet)
    for name, pile in character.piles.items():
        cards = ", ".join(card.name for card in pile.cards or ())
        say(f"  {name} ({pile.count}){': ' * bool(cards)}{cards}")


def _say_values(values: Any) -> None:
    for name, value in msgspec.to_builtins(values).items():
        if value not in (None, [], {}, ()):
            say(f"  {name.replace('_', ' ')}: {spelled(value)}")
