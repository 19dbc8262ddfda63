"""What each character did in a session, counted from the events that still stand."""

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
from projections.reports.conditions import bears_on_conditions, condition_changes
from projections.sentences.glossary import Names
from projections.views.former_names import FormerNames
from projections.views.history import EventView
from projections.views.sessions import SessionView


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


class Tally:
    """Counts a session's totals, one event at a time."""

    def __init__(self, reader: Reader, session: SessionView) -> None:
        self._reader, self._session = reader, session
        self._names = Names(reader.campaign.state.record, partial(FormerNames(reader).at, session.last))
        self._totals: dict[str, CharacterTotals] = {}
        self._start: Reader | None = None
        self._about_conditions: list[EventView] = []

    def add(self, event: EventView) -> None:
        if not event.data.of_play or event.superseded:
            return
        # A rewind may reach back past the session's start, so begin with the play that this event followed.
        self._start = self._start or self._begin(event.position - 1)
        deck, counting = self._reader.presentation.game.deck, self._reader.presentation.counting
        if isinstance(event.data, CharacterAdded) or event.character in self._totals:
            _count(self._of(event.character or GM), event, counting)
        for move in event.moves:
            if change := move.count * ((move.target == deck) - (move.source == deck)):
                _deplete(self._of(move.owner).deck, event.position, change)
        if bears_on_conditions(event.data, event.moves, counting.condition_pile):
            self._about_conditions.append(event)

    def totals(self) -> dict[str, CharacterTotals]:
        """Call it once, after the last event."""
        start = self._start or self._begin(self._session.last)
        for character, gained, position, card, name in condition_changes(start, self._about_conditions):
            totals = self._of(character)
            changes = totals.conditions_gained if gained else totals.conditions_lost
            changes.append(ConditionChange(position, card, name))
        return self._totals

    def _begin(self, position: int) -> Reader:
        start, deck = self._reader.at(position), self._reader.presentation.game.deck
        for character in start.seen.play.characters:
            self._of(character)
        for owner in start.seen.play.holdings:
            self._of(owner).deck.append(DeckCount(self._session.first, start.seen.count(owner, deck)))
        return start

    def _of(self, character: str) -> CharacterTotals:
        if character not in self._totals:
            self._totals[character] = CharacterTotals(self._names.name(character))
        return self._totals[character]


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
