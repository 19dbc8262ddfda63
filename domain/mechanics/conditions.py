"""Conditions: cards that join a deck, trigger each time they are held, and stay until trashed."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeVar

from domain import limits
from domain.cards.card import Card
from domain.cards.piles import TRASH
from domain.engine.draft import Rules
from domain.engine.events import CardFact, Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.engine.table_size import conditions_have_room
from domain.fields import Text, shape
from domain.mechanics.effects import EffectSkipped
from domain.refusals import NoRoom
from domain.sizes import size_of

# Older cards leave the trash, so that a campaign's state does not grow with its age.
TRASH_KEPT = 50
# Conditions can set one another off without end, and a character can hold hundreds. So a command
# has room for so many steps, each of at most four events, which keeps it under EVENTS_PER_COMMAND.
# The first of them go to whoever needs them. Past those each character has an equal share of the
# rest, so that one player's Conditions cannot stop another's.
COMMON_STEPS = 150
SHARED_STEPS = 700

GainCause = Literal[
    "cost", "failure", "exposure", "catastrophe", "world", "success", "card", "tag", "relic", "other"
]
GainSource = Annotated[Text, shape("What gives it, in a few words.")]
RemovalCause = Literal["card", "tag", "relic", "world"]


class Condition(Card, frozen=True, kw_only=True, tag="condition"):
    """A Condition's card. `condition` is which one it is; a game's subclass says what it does."""

    public = True

    condition: str
    text: str = ""


class ConditionGained(CardFact):
    """A character gained a Condition: their `number`th of its kind."""

    stored_as = "ConditionGained"
    version = 2
    prose_fields: ClassVar[tuple[str, ...]] = ("source",)

    condition: str
    number: int
    cause: str
    ready: bool
    source: str = ""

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


class TriggersStopped(CardFact):
    """A character's Conditions had done all that one command allows. From this card on, none triggered."""

    stored_as = "TriggersStopped"


class ConditionRemoved(CardFact):
    """A character is rid of a Condition, whose card was trashed unless the effect said otherwise."""

    stored_as = "ConditionRemoved"
    version = 2
    prose_fields = ("source",)

    condition: str
    cause: str
    source: str

    def prose_paths(self, verb: str) -> list[str]:
        """In any other command, `source` is the name of a card."""
        return ["source"] * (verb in ("remove-condition", "approve"))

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


def no_room_for_condition(state: AnyState, character: str) -> NoRoom | None:
    """Why a character cannot hold one more Condition, if so."""
    if len(state.holding(character).cards) < limits.DECK_CARDS:
        return None
    if len(conditions_of(state, character, Condition)) < limits.CONDITIONS_BESIDE_DECK:
        return None
    return NoRoom("too-many-cards", f"{state.name(character)} has as many Conditions as fit.")


@contextmanager
def skipped_if_no_room(
    ref: AnyReferee, character: str | None, effect: str, source: str, rules: Rules
) -> Iterator[None]:
    """One full sheet or deck must not stop a command that the whole table waits for."""
    try:
        yield
    except NoRoom as full:
        ref.record(EffectSkipped(effect, source, full.detail), character, rules=rules)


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
    def steps_in(self, card: K) -> int:
        """How much a Condition has to do as it triggers: one step for a simple effect."""

    @abstractmethod
    def take_effect(self, character: str, card: K) -> None:
        """Record what a Condition does as it triggers."""


class Conditions(ConditionRules[K]):
    """The mechanic, for a character with piles of their own. A game's subclass supplies the rules.

    `Character.causes_of(card.id)` gives the positions of a card's gain and of its latest trigger.
    """

    # The facts that a game which uses this must list.
    records: tuple[type[Fact], ...] = (ConditionGained, ConditionTriggered, TriggersStopped, ConditionRemoved)

    def __init__(self, ref: AnyReferee) -> None:
        self.ref = ref

    def gain(self, character: str, condition: str, cause: str, ready: bool = False, source: str = "") -> None:
        ref, deck = self.ref, self.ref.game.deck
        number, card = self.card_to_gain(character, condition)
        arrival = ref.move(character, None, self.hand if ready else deck, [card], shown=True)
        fact = ConditionGained(card.named, condition, number, cause, ready, source)
        ref.record(fact, character, arrival, rules=self.gain_rules)
        if ready:
            self.trigger(character, [card])
        elif ref.game.secret_deck:
            ref.dealer.shuffle(character, rules=self.gain_rules)

    def card_to_gain(self, character: str, condition: str) -> tuple[int, K]:
        """The card that `gain` would give, with its number. It is refused if there is no room."""
        ref = self.ref
        if full := no_room_for_condition(ref.state, character):
            raise full
        number, id = self._next_card(character, condition)
        card = self.new_card(condition, id)
        if not conditions_have_room(ref.context.table_bytes(), ref.recorded_bytes + size_of(card)):
            raise NoRoom("table-full", f"The table has no room for another card of {card.name}.")
        return number, card

    def _next_card(self, character: str, condition: str) -> tuple[int, str]:
        """The number and the id of a Condition's next card, such as `wounded-2`.

        Everyone sees them, so they must not count hidden cards of the same name. No other card's id has
        a dot. `wounded.2` is therefore used on a clash, and always where the GM could probe for one.
        """
        state = self.ref.state
        cards, number = (
            state.holding(character).cards,
            state.character(character).gained.get(condition, 0) + 1,
        )
        if not self.ref.game.secret_deck:
            while f"{condition}-{number}" in cards:
                number += 1
        elif f"{condition}-{number}" in cards or not state.settings.gm_sees_hands:
            return number, f"{condition}.{number}"
        return number, f"{condition}-{number}"

    def trigger(self, character: str, arrivals: Iterable[Any]) -> None:
        """Trigger each Condition among cards that have just come into the hand, if it is still there."""
        for card in arrivals:
            if isinstance(card, self.kind) and self.in_hand(character, card):
                self.set_off(character, card)

    def set_off(self, character: str, card: K) -> None:
        """Trigger one Condition, wherever it lies."""
        ref = self.ref
        if self._may_trigger(character, card):
            ref.record(ConditionTriggered(card.named, card.condition), character, rules=self.trigger_rules)
            self.take_effect(character, card)
        elif not any(
            e.character == character and type(e.fact) is TriggersStopped for e in reversed(ref.events)
        ):
            ref.record(TriggersStopped(card.named), character, rules=self.trigger_rules)

    def _may_trigger(self, character: str, card: K) -> bool:
        if not conditions_have_room(self.ref.context.table_bytes(), self.ref.recorded_bytes):
            return False
        taken = self.ref.trigger_steps
        taken[character] += 1 + self.steps_in(card)
        # One character never has more than the common steps, which bounds how deep a chain can go.
        share = min(COMMON_STEPS, SHARED_STEPS // len(self.ref.state.play.holdings))
        return taken[character] <= share or taken.total() <= COMMON_STEPS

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
