"""Skill cards out of the Hand: as payment, or for nothing."""

from collections.abc import Sequence
from typing import Annotated

from domain import kit
from .cards import Skill, skills_among
from .state import DISCARD, HAND, FatedState, Ref
from .timing import may_declare, require_nothing_open, require_standing, require_the_turn, skills_held


class CardsDiscarded(kit.CardsDiscarded):
    """Cards were Discarded: to pay for `purpose`, or freely."""


def take_skills(ref: Ref, character: str, named: Sequence[str], rule: str = "FH-3") -> list[Skill]:
    cards = ref.take(character, HAND, named, rule)
    for card in cards:
        if not isinstance(card, Skill):
            detail = f"{card.name} is a Condition, which can only be Discarded for free."
            raise kit.Refusal("not-a-skill", detail, "FH-31")
    return skills_among(cards)


def take_payment(
    ref: Ref, character: str, named: Sequence[str], cost: int, rule: str = "FH-10"
) -> list[Skill]:
    """The Skill cards that a command offers for a cost, if they meet it exactly."""
    cards = take_skills(ref, character, named)
    due = f"This costs {cost} Skill card{'s' * (cost != 1)}"
    if (held := skills_held(ref.state, character)) < cost:
        raise kit.Refusal("cannot-pay", f"{due}, and {ref.name(character)} holds {held}.", rule)
    ref.require(len(cards) >= cost, rule, "wrong-card-count", f"{due}, and {len(cards)} were named to pay.")
    ref.require(len(cards) == cost, "FH-4", "wrong-card-count", f"{due} in payment, and no more.")
    return cards


def pay(ref: Ref, character: str, cards: Sequence[Skill], purpose: str, rules: kit.Rules) -> None:
    if cards:
        payment = ref.move(character, HAND, DISCARD, cards)
        ref.record(CardsDiscarded(purpose, payment=True), character, payment, rules=rules)


def payment_offer(
    seen: FatedState, character: str, cost: int, besides: Skill | None = None
) -> tuple[list[str], kit.Choice]:
    """Some cards that would pay a cost, and all that could."""
    cards = [card for card in skills_among(seen.pile(character, HAND)) if card is not besides]
    return [card.id for card in cards[:cost]], kit.among_cards(seen, character, cards, cost, cost)


class Discard(kit.CharacterCommand):
    """Discard any cards, Conditions too, on your own turn. It is no action, and draws nothing."""

    verb = "discard"

    cards: Annotated[kit.CardIds, kit.lying_in(HAND)]

    def decide(self, ref: Ref) -> None:
        cards = ref.take(self.character, HAND, self.cards, "FH-6")
        require_standing(ref, self.character)
        require_the_turn(ref, self.character, "FH-6")
        require_nothing_open(ref, "FH-15")
        ref.require(cards, "FH-6", "wrong-card-count", "Name at least one card to Discard.")
        ref.checks_passed()
        clearing = ref.move(self.character, HAND, DISCARD, cards)
        ref.record(CardsDiscarded("free", payment=False), self.character, clearing, rules="FH-6")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if may_declare(seen, character) and (hand := seen.pile(character, HAND)):
            least_use = max(hand, key=lambda card: card.public)
            choice = kit.among_cards(seen, character, hand, 1, len(hand))
            yield kit.Offer("Discard", cls(character, [least_use.id]), {"cards": choice})
