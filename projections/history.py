"""Events as people read them: told in sentences, filtered, paged, and marked if superseded."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType

import projections.sentences  # noqa: F401  (registers the shared facts' sentences)
from domain import limits
from domain.campaign.events import CommandRef, Event
from domain.campaign.sessions import SessionEnded, session_term
from domain.campaign.state import GM, Record
from domain.cards.card import CardName
from domain.cards.chance import Chance
from domain.fields import CardId, CharacterId, MemberId, Position, shape
from domain.ledger.index import card_term
from domain.refusals import Invalid, NotFound
from projections.narration import Telling, narrate
from projections.reader import Reader
from projections.table import Time


class MoveView(Struct, rename={"source": "from", "target": "to"}):
    """Cards changed place. `from` is null as they enter the campaign, and `to` as they leave it.

    A move within one pile shows cards or, in a deck, cycles the top one. It has no `cards` if the
    reader may not know them.
    """

    owner: str
    source: str | None
    target: str | None
    count: int
    cards: list[CardName] | UnsetType = UNSET


class EventView(Struct):
    """An event. A secret shortens it, and never hides it."""

    position: int
    type: str
    time: Time
    session: int | None
    actor: str
    character: str | None
    command: CommandRef
    text: str
    data: Annotated[Any, shape(of_game="data")]
    moves: list[MoveView]
    rules: Annotated[list[str], shape("The ids of the rules that it applied.")]
    reported: Annotated[bool, shape("It rests on real cards or dice, as someone reported them.")]
    superseded: Annotated[bool, shape("A rewind or an undo has since taken it back.")] = False
    superseded_by: int | None = None
    chance: Chance | UnsetType = UNSET


def event_view(event: Event, record: Record[Any]) -> EventView:
    return EventView(
        position=event.position,
        type=event.type,
        time=event.time,
        session=event.session,
        actor=event.actor,
        character=event.character,
        command=event.command,
        text=narrate(event.fact, Telling(event, record)),
        data=event.fact,
        moves=[MoveView(m.owner, m.source, m.target, m.count, m.cards or UNSET) for m in event.moves],
        rules=event.rules,
        reported=getattr(event.fact, "reported", False) is True
        or event.type == "CardsReported"
        or any(move.how == "reported" for move in event.moves),
        chance=event.chance or UNSET,
    )


def event_views(reader: Reader, events: Iterable[Event]) -> list[EventView]:
    """Views of events in ascending order, marked as they are superseded today."""
    events = list(events)
    views = [event_view(event, reader.campaign.state.record) for event in events]
    if not events:
        return views
    index = reader.campaign.index()
    # A sparse page asks for each event alone, so that the rewinds between them cost nothing.
    dense = events[-1].position - events[0].position < limits.PAGE_SIZE * 10
    spans = [(events[0], events[-1])] if dense else [(event, event) for event in events]
    ranges = iter([found for a, b in spans for found in index.superseded(a.position, b.position)])
    current = next(ranges, None)
    for event, view in zip(events, views, strict=True):
        while current and current.last < event.position:
            current = next(ranges, None)
        if current and current.first <= event.position and event.fact.of_play:
            view.superseded, view.superseded_by = True, current.by
    return views


class HistoryFilter(Struct, kw_only=True):
    after: Annotated[int, shape("Only later positions.", minimum=0, maximum=limits.POSITION)] = 0
    before: Annotated[Position, shape("Only earlier positions.")] | None = None
    limit: Annotated[int, shape(minimum=1, maximum=limits.PAGE_SIZE)] = 100
    order: Literal["asc", "desc"] = "asc"
    session: Annotated[int, shape(minimum=1)] | None = None
    character: CharacterId | None = None
    card: Annotated[CardId, shape("A card's life story. It needs `character`.")] | None = None
    type: (
        Annotated[str, shape("Event types, with commas between.", pattern="^[A-Za-z,]+$", maxLength=1000)]
        | None
    ) = None
    actor: MemberId | None = None
    since: Annotated[Time, shape("Only events at or after this time.")] | None = None
    until: Annotated[Time, shape("Only events at or before this time.")] | None = None


def history_page(reader: Reader, wanted: HistoryFilter) -> tuple[list[EventView], bool]:
    """One page in the order asked for, and whether more follow."""
    after, through = _bounds(reader, wanted)
    backwards = wanted.order == "desc"
    if searches := _searches(reader, wanted):
        index = reader.campaign.index()
        found = {
            position
            for terms in searches
            for position in index.find(terms, reader.viewer, after, through, wanted.limit + 1, backwards)
        }
        more = len(found) > wanted.limit
        events = reader.pick(sorted(found, reverse=backwards)[: wanted.limit])
    else:
        more = through - after > wanted.limit
        if more:
            after, through = (through - wanted.limit, through) if backwards else (after, after + wanted.limit)
        events = list(reader.events(after, through))
    return event_views(reader, events)[:: -1 if backwards else 1], more


def session_range(reader: Reader, number: int) -> tuple[int, int]:
    """A session's first position and its last, which for one that is running is the reader's."""
    marks: Sequence[Event] = list(reader.find(session_term(number)))
    if not marks:
        raise NotFound("session", f"There is no session {number}.")
    return marks[0].position, marks[-1].position if isinstance(
        marks[-1].fact, SessionEnded
    ) else reader.position


def _bounds(reader: Reader, wanted: HistoryFilter) -> tuple[int, int]:
    after, through = wanted.after, min(reader.position, (wanted.before or limits.POSITION) - 1)
    if wanted.session is not None:
        try:
            first, last = session_range(reader, wanted.session)
        except NotFound:
            return 0, 0
        after, through = max(after, first - 1), min(through, last)
    if wanted.since is not None:
        # Without its final Z, a time sorts just before itself.
        after = max(after, reader.campaign.position_at(wanted.since[:-1]))
    if wanted.until is not None:
        through = min(through, reader.campaign.position_at(wanted.until))
    return after, through


def _searches(reader: Reader, wanted: HistoryFilter) -> list[list[str]]:
    """The lists of terms, rarest first, of which an event must have one."""
    first, last = [], [f"actor:{wanted.actor}"] if wanted.actor else []
    if wanted.card is not None:
        if wanted.character is None:
            raise Invalid({"/character": "Say whose card it is."})
        character = reader.campaign.state.play.characters.get(wanted.character)
        owner = GM if character and character.owner == GM else wanted.character
        first = [card_term(owner, reader.presentation.game.card_id(wanted.card).replace("\0", " "))]
    elif wanted.character is not None:
        last.insert(0, f"character:{wanted.character}")
    if wanted.type is None:
        return [first + last] if first or last else []
    return [[*first, f"type:{name}", *last] for name in set(wanted.type.split(","))]
