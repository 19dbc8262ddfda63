"""What each character did in a session, counted from the events that still stand."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Struct, field

from domain.campaign.characters import CharacterAdded
from domain.engine.state import GM
from domain.fields import shape
from domain.mechanics.commitments import CardBurned, CardPlayed, CardsDiscarded
from domain.mechanics.rests import RestTaken
from projections.counting import Counting
from projections.reader import Reader
from projections.reports.conditions import condition_changes
from projections.sentences.glossary import Names
from projections.views.former_names import FormerNames
from projections.views.history import EventView


class CardsCommitted(Struct):
    """Cards by how they were used. `paid` left the hand as a payment, and `discarded` for nothing."""

    played: int = 0
    burned: int = 0
    paid: int = 0
    discarded: int = 0


class RestEntry(Struct):
    position: int
    kind: str
    healed: int


class ConditionChange(Struct):
    position: int
    card: str
    name: str


class DeckCount(Struct):
    """The size of a deck, from this position until the next one listed."""

    position: int
    count: int


class CharacterTotals(Struct):
    """One character's session. A unit has no `deck`: it draws on the one that stands under `gm`."""

    name: str
    committed: CardsCommitted = field(default_factory=CardsCommitted)
    drawn: Annotated[int, shape("Cards drawn, flipped or readied.")] = 0
    rests: list[RestEntry] = []
    conditions_gained: list[ConditionChange] = []
    conditions_lost: list[ConditionChange] = []
    deck: Annotated[list[DeckCount], shape("The deck's depletion, in order.")] = []


def character_totals(reader: Reader, events: Sequence[EventView]) -> dict[str, CharacterTotals]:
    """The totals of a session, given all of its events."""
    standing = [event for event in events if event.data.of_play and not event.superseded]
    # A rewind may reach back past the session's start, so begin with the play that these events followed.
    start = reader.at(standing[0].position - 1 if standing else events[-1].position)
    deck, seen = reader.presentation.game.deck, start.seen
    names = Names(reader.campaign.state.record, partial(FormerNames(reader).at, events[-1].position))
    totals = {character: CharacterTotals(names.name(character)) for character in seen.play.characters}

    def of(character: str) -> CharacterTotals:
        return totals.setdefault(character, CharacterTotals(names.name(character)))

    for owner in seen.play.holdings:
        of(owner).deck.append(DeckCount(events[0].position, seen.count(owner, deck)))
    for event in standing:
        if isinstance(event.data, CharacterAdded) or event.character in totals:
            _count(of(event.character or GM), event, reader.presentation.counting)
        for move in event.moves:
            if change := move.count * ((move.target == deck) - (move.source == deck)):
                _deplete(of(move.owner).deck, event.position, change)
    for character, gained, position, card, name in condition_changes(start, standing):
        changes = of(character).conditions_gained if gained else of(character).conditions_lost
        changes.append(ConditionChange(position, card, name))
    return totals


def _deplete(series: list[DeckCount], position: int, change: int) -> None:
    count = series[-1].count if series else 0
    if series and series[-1].position == position:
        series.pop()
    series.append(DeckCount(position, count + change))


def _count(totals: CharacterTotals, event: EventView, counting: Counting) -> None:
    cards = sum(move.count for move in event.moves)
    if isinstance(event.data, counting.draws):
        totals.drawn += cards
    if isinstance(event.data, counting.discards):
        totals.committed.discarded += cards
    match event.data:
        case CardPlayed():
            totals.committed.played += 1
        case CardBurned():
            totals.committed.burned += 1
        case CardsDiscarded(payment=True):
            totals.committed.paid += cards
        case CardsDiscarded():
            totals.committed.discarded += cards
        case RestTaken(kind=kind, healed=healed):
            totals.rests.append(RestEntry(event.position, kind, healed))
