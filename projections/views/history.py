"""Events as people read them: told in sentences, filtered, paged, and marked if superseded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType

from domain import limits
from domain.cards.card import CardName
from domain.cards.chance import SeedUse
from domain.engine.dealers.facts import CardsReported, DiceRolled
from domain.engine.events import CommandRef, Event
from domain.engine.prose import ERASED
from domain.engine.state import Record
from domain.fields import shape
from domain.refusals import NotFound
from projections.presentation import AnyPresentation
from projections.reader import Reader
from projections.views.filters import HistoryFilter, searches
from projections.views.former_names import FormerNames
from projections.views.pages import fill_page
from projections.views.retcons import standing_edits
from projections.views.search import Search
from projections.views.sessions import session_view
from projections.views.table import Time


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
    chance: SeedUse | UnsetType = UNSET
    retconned_by: (
        Annotated[int, shape("The event by which a retcon has dropped or changed its command.")] | None
    ) = None
    via: Annotated[str, shape("The name of the key that it was sent with.")] | UnsetType = UNSET
    erasable: Annotated[bool, shape("It has text that `redact` can erase.")] | UnsetType = UNSET
    erased: Annotated[bool, shape("Some of its text is gone, and reads `[erased]`.")] | UnsetType = UNSET


def event_view(
    presentation: AnyPresentation,
    event: Event,
    record: Record[Any],
    former: FormerNames | None = None,
    key_name: Callable[[int], str] | None = None,
) -> EventView:
    return EventView(
        position=event.position,
        type=event.type,
        time=event.time,
        session=event.session,
        actor=event.actor,
        character=event.character,
        command=event.command,
        text=presentation.narrator.tell(
            event, record, partial(former.at, event.position) if former else None
        ),
        data=event.fact,
        moves=[MoveView(m.owner, m.source, m.target, m.count, m.cards or UNSET) for m in event.moves],
        rules=event.rules,
        reported=(isinstance(event.fact, DiceRolled) and event.fact.reported)
        or isinstance(event.fact, CardsReported)
        or any(move.how == "reported" for move in event.moves),
        chance=event.chance or UNSET,
        via=key_name(event.via) if event.via and key_name else UNSET,
        erasable=any(text != ERASED for text in event.prose().values()) or UNSET,
        erased=bool(event.erased) or UNSET,
    )


def event_views(reader: Reader, events: Iterable[Event]) -> Iterator[EventView]:
    """Views of any number of events, of which a page at a time is in memory."""
    events = iter(events)
    while page := event_page(reader, events):
        yield from page


def event_page(reader: Reader, events: Iterable[Event]) -> list[EventView]:
    """Views of as many of the events as fill a page, marked as they are superseded today."""
    record, former = reader.campaign.state.record, FormerNames(reader)
    views = fill_page(
        event_view(reader.presentation, event, record, former, reader.key_name) for event in events
    )
    mark_superseded(reader, views)
    return views


def mark_superseded(reader: Reader, views: Sequence[EventView]) -> None:
    of_play = sorted(view.position for view in views if view.data.of_play)
    if of_play and (rewinds := reader.past.index.superseded_by(of_play)):
        for view in views:
            view.superseded_by = rewinds.get(view.position)
            view.superseded = view.superseded_by is not None
    # No retcon edits a command that was stored without its body.
    if of_play and reader.campaign.state.record.rules:
        edits = standing_edits(reader, min(view.command.position for view in views), of_play[-1])
        for view in views:
            if view.data.of_play and (edit := edits.get(view.command.position)):
                view.retconned_by = edit.position


def history_page(reader: Reader, wanted: HistoryFilter) -> tuple[list[EventView], bool]:
    """One page in the order asked for, and whether more follow."""
    after, through = _bounds(reader, wanted)
    backwards = wanted.order == "desc"
    if wanted.q is not None:
        matches = Search(reader, wanted.q).events(after, through, backwards, searches(reader, wanted))
        page = event_page(reader, islice(matches, wanted.limit))
        return page, next(matches, None) is not None
    positions: Sequence[int] = range(through, after, -1) if backwards else range(after + 1, through + 1)
    if sought := searches(reader, wanted):
        index = reader.past.index
        found = {
            position
            for terms in sought
            for position in index.find(terms, reader.viewer, after, through, wanted.limit + 1, backwards)
        }
        positions = sorted(found, reverse=backwards)
    page = event_page(reader, reader.pick(positions[: wanted.limit], backwards))
    return page, len(page) < len(positions)


def _bounds(reader: Reader, wanted: HistoryFilter) -> tuple[int, int]:
    after, through = wanted.after, min(reader.position, (wanted.before or limits.POSITION) - 1)
    if wanted.session is not None:
        try:
            session = session_view(reader, wanted.session)
        except NotFound:
            return 0, 0
        after, through = max(after, session.first - 1), min(through, session.last)
    if wanted.since is not None:
        # Without its final Z, a time sorts just before itself.
        after = max(after, reader.campaign.position_at(wanted.since[:-1]))
    if wanted.until is not None:
        through = min(through, reader.campaign.position_at(wanted.until))
    return after, through
