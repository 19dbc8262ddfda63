"""What characters and their cards did over many sessions. Events are added up as they pass, and not kept."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Struct, field

from domain import limits
from domain.cards.card import CardName
from domain.engine.events import Event
from domain.fields import shape
from domain.mechanics.commitments import CardBurned, CardPlayed
from domain.mechanics.health import DamageTaken
from domain.mechanics.rests import RestTaken
from projections.counting import Counting
from projections.reports.conditions import Change


class Figures(Struct, gc=False):
    """A character's counts. `uses` are cards played or burned."""

    uses: int = 0
    attempts: Annotated[int, shape("Checks, tests or actions that came to an outcome.")] = 0
    successes: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    rests: int = 0
    conditions_gained: int = 0
    conditions_lost: int = 0


class CardFigures(Struct, gc=False):
    """A card's counts. Its `attempts` are those that it decided, and its damage is theirs or its own."""

    uses: int = 0
    attempts: int = 0
    successes: int = 0
    damage_dealt: int = 0


class CardSums(Struct):
    """All of one character's cards of this name."""

    name: str
    total: CardFigures = field(default_factory=CardFigures)
    periods: Annotated[dict[int, CardFigures], shape("By period's index, where anything was counted.")] = {}


class ConditionSums(Struct):
    name: str
    gained: int = 0
    lost: int = 0


class CharacterSums(Struct):
    """One character's sessions. Their cards are listed by use, and their Conditions by how often gained."""

    name: str
    total: Figures = field(default_factory=Figures)
    periods: Annotated[dict[int, Figures], shape("By period's index, where anything was counted.")] = {}
    cards: list[CardSums] = []
    conditions: list[ConditionSums] = []


class Sums:
    def __init__(self, counting: Counting, name_of: Callable[[str], str]) -> None:
        self._counting, self._name_of = counting, name_of
        self._characters: dict[str, CharacterSums] = {}
        self._cards: dict[tuple[str, str], CardSums] = {}
        self._conditions: dict[tuple[str, str], ConditionSums] = {}
        # By character, the card with which they last acted in the command that is being read.
        self._acting: dict[str, CardName | None] = {}
        self._command = 0
        self.is_complete = True

    def add(self, event: Event, period: int) -> None:
        fact, who = event.fact, event.character
        if event.command.position != self._command:
            self._command, self._acting = event.command.position, {}
        if who is None:
            return
        if isinstance(fact, CardPlayed | CardBurned):
            self._acting[who] = fact.card
            self._count_with_card(who, period, uses=1)
        elif attempt := self._counting.attempt(fact):
            self._acting[who] = attempt.card
            self._count_with_card(who, period, attempts=1, successes=int(attempt.succeeded))
        elif isinstance(fact, RestTaken):
            self._count(who, period, rests=1)
        elif amount := self._counting.damage(fact):
            self._count(who, period, damage_taken=amount)
            if isinstance(fact, DamageTaken) and fact.attacker:
                self._count_with_card(fact.attacker, period, damage_dealt=amount)

    def add_condition(self, change: Change, period: int) -> None:
        way, key = "gained" if change.gained else "lost", (change.character, change.name)
        self._count(change.character, period, **{f"conditions_{way}": 1})
        if key not in self._conditions and self._has_room():
            self._conditions[key] = ConditionSums(change.name)
            self._characters[change.character].conditions.append(self._conditions[key])
        if key in self._conditions:
            _increase(self._conditions[key], {way: 1})

    def characters(self) -> dict[str, CharacterSums]:
        """Those who did the most come first."""
        for one in self._characters.values():
            one.cards.sort(key=lambda card: (-card.total.uses, -card.total.attempts, card.name))
            one.conditions.sort(key=lambda condition: (-condition.gained, condition.name))
        return dict(sorted(self._characters.items(), key=lambda c: -c[1].total.uses - c[1].total.attempts))

    def _count(self, who: str, period: int, **amounts: int) -> None:
        if who not in self._characters:
            self._characters[who] = CharacterSums(self._name_of(who))
        character = self._characters[who]
        _increase(character.total, amounts)
        _increase(character.periods.setdefault(period, Figures()), amounts)

    def _count_with_card(self, who: str, period: int, **amounts: int) -> None:
        self._count(who, period, **amounts)
        if (card := self._acting.get(who)) is None:
            return
        if (who, card.name) not in self._cards and self._has_room():
            self._cards[who, card.name] = CardSums(card.name)
            self._characters[who].cards.append(self._cards[who, card.name])
        if sums := self._cards.get((who, card.name)):
            _increase(sums.total, amounts)
            _increase(sums.periods.setdefault(period, CardFigures()), amounts)

    def _has_room(self) -> bool:
        self.is_complete = len(self._cards) + len(self._conditions) < limits.REPORT_ROWS
        return self.is_complete


def _increase(counts: Struct, amounts: dict[str, int]) -> None:
    for name, amount in amounts.items():
        setattr(counts, name, getattr(counts, name) + amount)
