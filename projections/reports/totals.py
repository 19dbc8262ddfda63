"""What each character did in a session, counted from the events that still stand."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct, field

from domain.campaign.characters import CharacterAdded
from domain.campaign.corrections import Corrected
from domain.engine.state import GM
from domain.fields import shape
from domain.mechanics.commitments import CardBurned, CardPlayed, CardsDiscarded
from domain.mechanics.conditions import TRASH, ConditionGained, ConditionRemoved
from domain.mechanics.rests import RestTaken
from projections.reader import Reader
from projections.views.history import EventView


class CardsCommitted(Struct):
    """Cards by how they were used. `paid` were discarded as a payment, and `discarded` for anything else."""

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
    drawn: Annotated[int, shape("Cards that came off the deck, flips included.")] = 0
    rests: list[RestEntry] = []
    conditions_gained: list[ConditionChange] = []
    conditions_lost: list[ConditionChange] = []
    deck: Annotated[list[DeckCount], shape("The deck's depletion, in order.")] = []


def character_totals(reader: Reader, events: Sequence[EventView]) -> dict[str, CharacterTotals]:
    """The totals of a session, given all of its events."""
    standing = [event for event in events if event.data.of_play and not event.superseded]
    # A rewind may reach back past the session's start, so begin with the play that these events followed.
    start = reader.at(standing[0].position - 1 if standing else events[-1].position).seen
    record, deck = reader.campaign.state.record, reader.presentation.game.deck
    totals = {character: CharacterTotals(record.seats[character].name) for character in start.play.characters}

    def of(character: str) -> CharacterTotals:
        name = "The GM" if character == GM else record.seats[character].name
        return totals.setdefault(character, CharacterTotals(name))

    for owner in start.play.holdings:
        of(owner).deck.append(DeckCount(events[0].position, start.count(owner, deck)))
    for event in standing:
        if isinstance(event.data, CharacterAdded) or event.character in totals:
            _count(of(event.character or GM), event)
        for move in event.moves:
            if change := move.count * ((move.target == deck) - (move.source == deck)):
                _deplete(of(move.owner).deck, event.position, change)
                if change < 0 and move.target not in (None, TRASH) and not isinstance(event.data, Corrected):
                    of(event.character or move.owner).drawn += move.count
    return totals


def _deplete(series: list[DeckCount], position: int, change: int) -> None:
    count = series[-1].count if series else 0
    if series and series[-1].position == position:
        series.pop()
    series.append(DeckCount(position, count + change))


def _count(totals: CharacterTotals, event: EventView) -> None:
    cards = sum(move.count for move in event.moves)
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
        case ConditionGained(card=card):
            totals.conditions_gained.append(ConditionChange(event.position, card.id, card.name))
        case ConditionRemoved(card=card):
            totals.conditions_lost.append(ConditionChange(event.position, card.id, card.name))
