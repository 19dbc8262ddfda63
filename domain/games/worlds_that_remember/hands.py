"""The Ready Hand, and how it is filled."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain import kit
from .cards import ActionCard, ConditionCard, WorldsCard
from .state import READY, SPENT, UNREADY, Ref, WorldsState


class CardsDrawn(kit.CardsDrawn):
    """Cards became Ready. `purpose` says how: `random`, `chosen`, `conditions-first` or `effect`."""

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        # A choice settles what was owed. Whatever is still to choose is owed afresh after it.
        if self.purpose == "chosen":
            state.sheet(event.character).scene.to_ready = 0


class SpentReturned(kit.Fact):
    """A character's Spent cards became Unready."""

    stored_as = "SpentReturned"


class ReadyingOwed(kit.Fact):
    """A character's player now has `count` cards to choose for the Ready Hand, which may be none."""

    stored_as = "ReadyingOwed"

    count: int

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.sheet(event.character).scene.to_ready = self.count
        state.character(event.character).caused("to_ready", event.position, afresh=True)


class DiscardOwed(kit.Fact):
    """A character's player now has `count` Ready cards to discard, which may be none."""

    stored_as = "DiscardOwed"

    count: int

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.sheet(event.character).scene.to_discard = self.count
        state.character(event.character).caused("to_discard", event.position, afresh=True)


def discards_owed(state: WorldsState, character: str) -> int:
    """How many Ready cards a character must discard before they can go on."""
    return min(state.sheet(character).scene.to_discard, state.count(character, READY))


def has_action(state: WorldsState, character: str, *piles: str) -> bool:
    return any(isinstance(card, ActionCard) for pile in piles for card in state.pile(character, pile))


def room_in_hand(state: WorldsState, character: str) -> int:
    return max(0, state.settings.ready_size - state.count(character, READY))


def cards_owed(state: WorldsState, character: str) -> int:
    """How many cards a character must ready before they can go on."""
    owed = state.sheet(character).scene.to_ready or (
        room_in_hand(state, character) if _lacks_action(state, character) else 0
    )
    return min(owed, state.count(character, UNREADY) + state.count(character, SPENT))


def must_ready(state: WorldsState, character: str) -> bool:
    """Whether `ready` has anything to do: cards to ready, or Spent Actions to bring within reach."""
    return cards_owed(state, character) > 0 or (
        _lacks_action(state, character) and not has_action(state, character, UNREADY)
    )


def _lacks_action(state: WorldsState, character: str) -> bool:
    """A hand is refilled after its owner's roll, so that the card just played stays Spent until then."""
    table = state.table
    return (
        table.scene is not None
        and not state.is_benched(character)
        and (table.action is None or table.action.character != character)
        and not has_action(state, character, READY)
        and has_action(state, character, UNREADY, SPENT)
    )


@dataclass(frozen=True)
class Hand:
    """One character's Ready Hand. `conditions` triggers those that come into it."""

    ref: Ref
    character: str
    conditions: kit.Conditions[ConditionCard]

    def fill(self) -> None:
        self.ready(room_in_hand(self.ref.state, self.character))
        self.refill()

    def refill(self) -> None:
        """Fill a hand that holds no Action, as far as that takes no choice."""
        state = self.ref.state
        while _lacks_action(state, self.character) and not self._to_choose:
            room = room_in_hand(state, self.character)
            if not room:
                if not has_action(state, self.character, UNREADY):
                    self._return_spent()
                return
            self.ready(room)

    def ready(self, count: int) -> None:
        """Ready so many more cards. Those that the player is to choose are left owing."""
        while count > 0 and (cards := self._without_choice(count)):
            count -= len(cards)
            self.conditions.trigger(self.character, cards)
        if count > 0 and self.ref.state.count(self.character, UNREADY):
            self.owe(self._to_choose + count)

    def take(self, cards: Sequence[WorldsCard], purpose: str) -> None:
        move = self.ref.move(self.character, UNREADY, READY, cards)
        self.ref.record(CardsDrawn(purpose), self.character, move, rules="WR-12")

    def ready_condition(self, condition: str) -> None:
        """Ready one card of a Condition: an Unready one, or else a Spent one, if the character has either."""
        ref = self.ref
        for pile in (UNREADY, SPENT):
            for card in ref.state.pile(self.character, pile):
                if isinstance(card, ConditionCard) and card.condition == condition:
                    move = ref.move(self.character, pile, READY, [card])
                    ref.record(CardsDrawn("effect"), self.character, move, rules="WR-2")
                    self.conditions.trigger(self.character, [card])
                    return

    def demand_discards(self, count: int, source: str) -> None:
        """The player is left to choose the cards, unless the whole hand must go."""
        ready = self.ref.state.pile(self.character, READY)
        count += discards_owed(self.ref.state, self.character)
        if ready and count >= len(ready):
            self.discard(ready, source)
        self.owe_discards(count if count < len(ready) else 0)

    def discard(self, cards: Sequence[WorldsCard], source: str) -> None:
        move = self.ref.move(self.character, READY, SPENT, cards)
        self.ref.record(kit.CardsDiscarded(source, payment=False), self.character, move, rules="WR-4")

    def owe_discards(self, count: int) -> None:
        if count != self.ref.sheet(self.character).scene.to_discard:
            self.ref.record(DiscardOwed(count), self.character, rules="WR-4")

    def owe(self, count: int) -> None:
        if count != self._to_choose:
            self.ref.record(ReadyingOwed(count), self.character, rules="WR-12")

    @property
    def _to_choose(self) -> int:
        return self.ref.sheet(self.character).scene.to_ready

    def _without_choice(self, count: int) -> Sequence[WorldsCard]:
        ref = self.ref
        if not ref.state.count(self.character, UNREADY) and ref.state.count(self.character, SPENT):
            self._return_spent()
        if ref.settings.readying == "random":
            return ref.dealer.pick(self.character, count, UNREADY, READY, "random", "WR-12")
        unready = sorted(ref.state.pile(self.character, UNREADY), key=lambda card: card.id)
        if first := [card for card in unready if isinstance(card, ConditionCard)][:count]:
            self.take(first, "conditions-first")
        return first

    def _return_spent(self) -> None:
        move = self.ref.move_all(self.character, SPENT, UNREADY)
        self.ref.record(SpentReturned(), self.character, move, rules="WR-12")
