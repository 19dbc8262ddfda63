"""Skill cards out of the Hand: as payment, for nothing, and when an ongoing effect is over."""

from collections.abc import Iterable, Sequence

from domain.campaign.commands import CharacterCommand, Choice, Offer, among_cards
from domain.campaign.events import Fact
from domain.campaign.referee import AnyReferee, Rules
from domain.campaign.state import AnyState
from domain.cards.card import CardName
from domain.fields import CardId, CardIds
from domain.games.fated_hand.cards import FatedCard, Skill, skills_among
from domain.games.fated_hand.state import ACTIVE, DISCARD, HAND, FatedState, Ref
from domain.games.fated_hand.timing import (
    may_declare,
    require_nothing_open,
    require_standing,
    require_the_turn,
    skills_held,
)
from domain.mechanics.commitments import CardsDiscarded
from domain.refusals import Refusal


class EffectEnded(Fact):
    """An ongoing Skill left the active pile."""

    card: CardName


def take_skills(ref: Ref, character: str, named: Sequence[str]) -> list[Skill]:
    cards = ref.take(character, HAND, named, "FH-3")
    for card in cards:
        ref.require(
            isinstance(card, Skill),
            "FH-31",
            "not-a-skill",
            f"{card.name} is a Condition, which can only be Discarded for free.",
        )
    return skills_among(cards)


def take_payment(
    ref: Ref, character: str, named: Sequence[str], cost: int, rule: str = "FH-10"
) -> list[Skill]:
    """The Skill cards that a command offers for a cost, if they meet it exactly."""
    cards = take_skills(ref, character, named)
    due = f"This costs {cost} Skill card{'s' * (cost != 1)}"
    if (held := skills_held(ref.state, character)) < cost:
        raise Refusal("cannot-pay", f"{due}, and {ref.name(character)} holds {held}.", rule)
    ref.require(len(cards) >= cost, rule, "wrong-card-count", f"{due}, and {len(cards)} were named to pay.")
    ref.require(len(cards) == cost, "FH-4", "wrong-card-count", f"{due} in payment, and no more.")
    return cards


def pay(ref: Ref, character: str, cards: Sequence[Skill], purpose: str, rules: Rules) -> None:
    if cards:
        payment = ref.move(character, HAND, DISCARD, cards)
        ref.record(CardsDiscarded(purpose, payment=True), character, payment, rules=rules)


def payment_offer(
    seen: FatedState, character: str, cost: int, besides: Skill | None = None
) -> tuple[list[str], Choice]:
    """Some cards that would pay a cost, and all that could."""
    cards = [card for card in skills_among(seen.pile(character, HAND)) if card != besides]
    return [card.id for card in cards[:cost]], among_cards(seen, character, cards, cost, cost)


def sharing_piles(state: FatedState, character: str) -> list[str]:
    """The characters who play from the same piles: one, or all of the GM's units."""
    owner = state.owner(character)
    return [other for other, them in state.play.characters.items() if them.owner == owner]


def ongoing(state: FatedState, character: str) -> list[FatedCard]:
    """The cards of the active pile that are not Burning."""
    burning = {burn.id for other in sharing_piles(state, character) for burn in state.sheet(other).burns}
    return [card for card in state.pile(character, ACTIVE) if card.id not in burning]


def end_effect(ref: Ref, character: str, card: str) -> None:
    """End an ongoing effect, if it has not ended already."""
    for skill in skills_among(ongoing(ref.state, character)):
        if skill.id == card:
            leaving = ref.move(character, ACTIVE, skill.goes_to("play"), [skill])
            ref.record(EffectEnded(skill.named), character, leaving, rules="FH-9")


class Discard(CharacterCommand):
    """Discard any cards, Conditions too, on your own turn. It is no action, and draws nothing."""

    verb = "discard"

    cards: CardIds

    def decide(self, ref: Ref) -> None:
        cards = ref.take(self.character, HAND, self.cards, "FH-6")
        require_standing(ref, self.character)
        require_the_turn(ref, self.character, "FH-6")
        require_nothing_open(ref, "FH-15")
        ref.require(cards, "FH-6", "wrong-card-count", "Name at least one card to Discard.")
        clearing = ref.move(self.character, HAND, DISCARD, cards)
        ref.record(CardsDiscarded("clearing the Hand", payment=False), self.character, clearing, rules="FH-6")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if may_declare(seen, character) and (hand := seen.pile(character, HAND)):
            least_use = max(hand, key=lambda card: card.public)
            choice = among_cards(seen, character, hand, 1, len(hand))
            yield Offer("Discard", cls(character, [least_use.id]), {"cards": choice})


class EndEffect(CharacterCommand):
    """End the ongoing effect of a Played card, which then leaves the active pile."""

    verb = "end-effect"
    for_gm_piles = True

    card: CardId

    def decide(self, ref: Ref) -> None:
        (card,) = ref.take(self.character, ACTIVE, [self.card], "FH-9")
        ref.require(
            card in ongoing(ref.state, self.character),
            "FH-22",
            "still-burning",
            f"{card.name} is a Burn, and stays until it expires.",
        )
        end_effect(ref, self.character, card.id)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Iterable[Offer]:
        for owner in seen.play.holdings:
            if ref.commands(owner) and (cards := ongoing(seen, owner)):
                yield Offer(
                    "End an effect", cls(owner, cards[0].id), {"card": among_cards(seen, owner, cards)}
                )
