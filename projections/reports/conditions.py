"""The Conditions that characters gained and lost in a session, by whatever command."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.campaign.characters import CharacterRetired
from domain.campaign.retcons.facts import CardsRetconned
from domain.campaign.retcons.standing import gaps_before
from domain.cards.piles import TRASH, Move
from domain.engine.events import Fact
from domain.mechanics.conditions import ConditionGained
from projections.reader import Reader
from projections.views.filters import HistoryFilter
from projections.views.history import EventView, MoveView, history_page


class Change(NamedTuple):
    character: str
    gained: bool
    position: int
    card: str
    name: str


def bears_on_conditions(fact: Fact, moves: Sequence[Move | MoveView], condition_pile: str | None) -> bool:
    """Whether `condition_changes` needs it. Most events of a session it does not."""
    piles = (condition_pile,) if condition_pile else (None, TRASH)
    return isinstance(fact, ConditionGained) or any(
        move.source in piles or move.target in piles for move in moves
    )


def condition_changes(start: Reader, standing: Sequence[EventView]) -> Iterator[Change]:
    """`standing` are the session's events of play that no rewind took back, and they follow `start`."""
    # A character who leaves takes their cards along, and is cured of nothing.
    events = [event for event in standing if not isinstance(event.data, CharacterRetired)]
    if pile := start.presentation.counting.condition_pile:
        return _while_in_pile(start, events, pile)
    return _until_trashed(start, events)


def _until_trashed(start: Reader, events: Sequence[EventView]) -> Iterator[Change]:
    """A Condition's own card counts wherever it lies, but for the trash."""
    names = _condition_names(start)
    for event in events:
        if isinstance(event.data, CardsRetconned) and any(move.source is None for move in event.moves):
            names |= _condition_names(start.at(event.position))
        if isinstance(event.data, ConditionGained):
            names[event.character or "", event.data.card.id] = start.presentation.counting.condition_name(
                event.data
            )
        for move in event.moves:
            had, has = (pile not in (None, TRASH) for pile in (move.source, move.target))
            for card in move.cards or ():
                if (name := names.get((move.owner, card.id))) and had != has:
                    yield Change(move.owner, has, event.position, card.id, name)
                if move.target is None:
                    names.pop((move.owner, card.id), None)


def _condition_names(reader: Reader) -> dict[tuple[str, str], str]:
    """By owner and card."""
    return {
        (owner, card.id): card.name
        for owner, holding in reader.seen.play.holdings.items()
        for card in holding.cards.values()
        if card.public
    }


def _while_in_pile(start: Reader, events: Sequence[EventView], pile: str) -> Iterator[Change]:
    """An ordinary card is a Condition from its gain until it leaves the pile, maybe sessions later."""
    for character in dict.fromkeys(event.character or "" for event in events if event.moves):
        own = [event for event in events if event.character == character]
        held: dict[str, str] = {}
        size = 0
        for event in [*_since_empty(start, character, pile), *own]:
            size += _growth(event, pile)
            left = {c.id for m in event.moves if m.source == pile != m.target for c in m.cards or ()}
            # Whoever may not see the cards that left still knows that an empty pile holds none.
            changes = [(False, card, held.pop(card)) for card in list(held) if card in left or not size]
            if isinstance(gained := event.data, ConditionGained):
                held[gained.card.id] = start.presentation.counting.condition_name(gained)
                changes.append((True, gained.card.id, held[gained.card.id]))
            if event.position > start.position:
                yield from (Change(character, gain, event.position, *card) for gain, *card in changes)


def _since_empty(start: Reader, character: str, pile: str) -> list[EventView]:
    """A character's events that stood at `start`, from when the pile was last empty."""
    size = start.seen.count(character, pile) if character in start.seen.play.holdings else 0
    found: list[EventView] = []
    before, more = start.position + 1, True
    while size and more:
        page, more = history_page(start, HistoryFilter(character=character, before=before, order="desc"))
        # An event's `superseded` is as of today, and a later rewind does not count here.
        gaps = gaps_before(start.past, start.position, page[-1].position if page else before)
        for event in page:
            before = event.position
            if size and not any(gap.to < event.position < gap.rewind for gap in gaps):
                size -= _growth(event, pile)
                found.append(event)
    return found[::-1]


def _growth(event: EventView, pile: str) -> int:
    return sum(move.count * ((move.target == pile) - (move.source == pile)) for move in event.moves)
