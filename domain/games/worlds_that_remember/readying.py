"""Choosing the cards of the Ready Hand."""

from typing import Annotated

from domain import kit
from .cards import ActionCard, ConditionCard
from .consequences import Consequences
from .discarding import require_discarded
from .hands import Hand, cards_owed, must_ready
from .state import READY, SPENT, UNREADY, Ref, WorldsState


def require_readied(ref: Ref, character: str) -> None:
    require_discarded(ref, character)
    if must_ready(ref.state, character):
        detail = f"{ref.name(character)} has cards to ready first."
        raise kit.Refusal("must-ready", detail, "WR-12")


def _is_choice(state: WorldsState, character: str) -> bool:
    """Whether the next cards to ready are the player's to name."""
    unready = state.pile(character, UNREADY)
    return (
        state.settings.readying == "chosen"
        and cards_owed(state, character) > 0
        and bool(unready)
        and all(isinstance(card, ActionCard) for card in unready)
    )


class Ready(kit.CharacterCommand):
    """Fill the Ready Hand with the cards of your choice. Under random readying, name none."""

    verb = "ready"

    cards: Annotated[
        kit.CardIds,
        kit.lying_in(UNREADY, SPENT, READY),
        kit.shape("Unready Actions and, if those are too few, Spent ones."),
    ] = []

    def decide(self, ref: Ref) -> None:
        state, character = ref.state, self.character
        if self.cards and ref.settings.readying != "chosen":
            detail = "This table readies cards at random, so they cannot be chosen."
            raise kit.Refusal("readying-random", detail, "WR-12")
        ref.require(
            must_ready(state, character),
            "WR-12",
            "nothing-to-ready",
            f"{ref.name(character)} readies cards as a Scene starts, and when the hand has no Action.",
        )
        hand, named = Consequences(ref).hand_of(character), self.cards
        if not _is_choice(state, character):
            _go_on(hand, cards_owed(state, character))
        elif not named:
            _choose(hand, [])
        while named := _not_yet_come(hand, named):
            if not _is_choice(state, character):
                raise kit.Refusal("wrong-card-count", "That is more cards than fit.", "WR-12")
            named = _choose(hand, named)
        hand.refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        if _is_choice(seen, character):
            unready = seen.pile(character, UNREADY)
            count = min(cards_owed(seen, character), len(unready))
            example = cls(character, [card.id for card in unready[:count]])
            yield kit.Offer(
                "Ready cards", example, {"cards": kit.among_cards(seen, character, unready, count, count)}
            )
        elif must_ready(seen, character):
            yield kit.Offer("Ready cards", cls(character))


def _not_yet_come(hand: Hand, named: list[str]) -> list[str]:
    """Conditions come by themselves, and a player who names them as well has made no mistake."""
    ready = hand.ref.state.pile(hand.character, READY)
    come = {card.id for card in ready if isinstance(card, ConditionCard)}
    return [card for card in named if card not in come]


def _choose(hand: Hand, named: list[str]) -> list[str]:
    """Ready the cards named in Unready. If that empties it, return those left to come from Spent."""
    state, character = hand.ref.state, hand.character
    owed, unready = cards_owed(state, character), state.holding(character).piles[UNREADY]
    later = [card for card in named if card not in unready] if len(unready) < owed else []
    now = [card for card in named if card not in later]
    if not now and later:
        raise kit.Refusal("unready-first", "Every Unready card comes before any that is Spent.", "WR-12")
    cards = kit.choose_cards(hand.ref, character, UNREADY, now, owed, "WR-12")
    hand.take(cards, "chosen")
    _go_on(hand, owed - len(cards))
    return later


def _go_on(hand: Hand, owed: int) -> None:
    hand.owe(0)
    hand.ready(owed)
