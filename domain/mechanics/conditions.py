"""Conditions: cards that join a deck, trigger each time they are held, and stay until trashed."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Literal, Protocol, TypeVar

from domain import limits
from domain.cards.card import Card
from domain.engine.draft import Rules
from domain.engine.events import CardFact, Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.refusals import Refusal

TRASH = "trash"
# Older cards leave the trash, so that a campaign's state does not grow with its age.
TRASH_KEPT = 50
# A Condition can give another, which triggers and gives another.
TRIGGERS_PER_COMMAND = 100

GainCause = Literal["cost", "failure", "exposure", "catastrophe", "world"]
RemovalCause = Literal["card", "tag", "relic", "world"]


class Condition(Card, frozen=True, kw_only=True, tag="condition"):
    """A Condition's card. `condition` is which one it is; a game's subclass says what it does."""

    public = True

    condition: str
    text: str = ""


class ConditionGained(CardFact):
    """A character gained a Condition: their `number`th of its kind."""

    stored_as = "ConditionGained"

    condition: str
    number: int
    cause: str
    ready: bool

    def evolve(self, state: AnyState, event: Event) -> None:
        state.character(event.character).gained[self.condition] = self.number
        state.character(event.character).caused(self.card.id, event.position, afresh=True)


class ConditionTriggered(CardFact):
    """A Condition triggered in public, as it does on coming into the hand. Its effects follow."""

    stored_as = "ConditionTriggered"

    condition: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character = state.character(event.character)
        character.causes[self.card.id] = [character.causes_of(self.card.id)[0], event.position]


class ConditionRemoved(CardFact):
    """A character is rid of a Condition, whose card was trashed unless the effect said otherwise."""

    stored_as = "ConditionRemoved"

    condition: str
    cause: str
    source: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.character(event.character).causes.pop(self.card.id, None)


K = TypeVar("K", bound=Condition)


def conditions_of(state: AnyState, character: str, kind: type[K]) -> list[K]:
    """A character's Conditions that are not trashed, wherever they lie. Everyone knows these."""
    holding = state.play.holdings.get(character)
    if holding is None:
        return []
    cards = map(holding.cards.__getitem__, sorted(holding.cards.keys() - holding.piles[TRASH]))
    return [card for card in cards if isinstance(card, kind)]


class ConditionRules(Protocol[K]):
    """What a game supplies: what its Conditions are and do, and the ids of the rules that say so."""

    kind: type[K]
    # The pile in which a card counts as held.
    hand: ClassVar[str]
    gain_rules: ClassVar[Rules]
    trigger_rules: ClassVar[Rules]
    removal_rules: ClassVar[Rules]

    @abstractmethod
    def new_card(self, condition: str, card: str) -> K:
        """A new card of a Condition, with this id. Refuse a Condition that the table does not have."""

    @abstractmethod
    def take_effect(self, character: str, card: K) -> None:
        """Record what a Condition does as it triggers."""


class Conditions(ConditionRules[K]):
    """The mechanic, for a character with piles of their own. A game's subclass supplies the rules.

    `Character.causes_of(card.id)` gives the positions of a card's gain and of its latest trigger.
    """

    # The facts that a game which uses this must list.
    records: tuple[type[Fact], ...] = (ConditionGained, ConditionTriggered, ConditionRemoved)

    def __init__(self, ref: AnyReferee) -> None:
        self.ref = ref

    def gain(self, character: str, condition: str, cause: str, ready: bool = False) -> None:
        ref, deck = self.ref, self.ref.game.deck
        cards = ref.state.holding(character).cards
        if len(cards) >= limits.DECK_CARDS:
            raise Refusal("too-many-cards", f"At most {limits.DECK_CARDS} cards fit.")
        number = ref.state.character(character).gained.get(condition, 0) + 1
        while f"{condition}-{number}" in cards:
            number += 1
        card = self.new_card(condition, f"{condition}-{number}")
        arrival = ref.move(character, None, self.hand if ready else deck, [card], shown=True)
        fact = ConditionGained(card.named, condition, number, cause, ready)
        ref.record(fact, character, arrival, rules=self.gain_rules)
        if ready:
            self.trigger(character, [card])
        elif ref.game.secret_deck:
            ref.dealer.shuffle(character, rules=self.gain_rules)

    def trigger(self, character: str, arrivals: Iterable[Any]) -> None:
        """Trigger each Condition among cards that have just come into the hand, if it is still there."""
        for card in arrivals:
            if isinstance(card, self.kind) and self.in_hand(character, card):
                self.set_off(character, card)

    def set_off(self, character: str, card: K) -> None:
        """Trigger one Condition, wherever it lies."""
        ref = self.ref
        ref.record(ConditionTriggered(card.named, card.condition), character, rules=self.trigger_rules)
        if sum(isinstance(event.fact, ConditionTriggered) for event in ref.events) <= TRIGGERS_PER_COMMAND:
            self.take_effect(character, card)

    def in_hand(self, character: str, card: K) -> bool:
        return card.id in self.ref.state.holding(character).piles[self.hand]

    def held(self, character: str) -> list[K]:
        return conditions_of(self.ref.state, character, self.kind)

    def find(self, character: str, card: str, rule: str) -> K:
        """The Condition that a command names, by its card's id."""
        found = [held for held in self.held(character) if held.id == card]
        self.ref.require(
            found, rule, "card-not-held", f"{self.ref.name(character)} does not have that Condition."
        )
        return found[0]

    def remove(self, character: str, card: K, cause: str, source: str = "", trash: bool = True) -> None:
        ref, pile = self.ref, self.ref.state.holding(character).pile_of(card.id)
        moves = [ref.move(character, pile, TRASH if trash else None, [card])]
        if trash:
            moves.append(ref.move(character, TRASH, None, ref.state.pile(character, TRASH)[: 1 - TRASH_KEPT]))
        fact = ConditionRemoved(card.named, card.condition, cause, source)
        ref.record(fact, character, *moves, rules=self.removal_rules)

    def remove_one(self, character: str, condition: str, cause: str, source: str = "") -> None:
        """Trash one card of a Condition, if the character has any."""
        for card in [held for held in self.held(character) if held.condition == condition][:1]:
            self.remove(character, card, cause, source)
