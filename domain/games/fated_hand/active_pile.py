"""The active pile: whose it is, and the ongoing effects that lie there until they are ended."""

from collections.abc import Iterable

from domain.campaign.commands import CharacterCommand, Offer, among_cards
from domain.campaign.events import Fact
from domain.campaign.referee import AnyReferee
from domain.campaign.state import AnyState
from domain.cards.card import CardName
from domain.fields import CardId
from domain.games.fated_hand.cards import FatedCard, skills_among
from domain.games.fated_hand.state import ACTIVE, FatedState, Ref


class EffectEnded(Fact):
    """An ongoing Skill left the active pile."""

    card: CardName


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
