"""The active pile: whose it is, and the ongoing effects that lie there until they are ended."""

from typing import Annotated

from domain import kit
from .cards import FatedCard, skills_among
from .state import ACTIVE, FatedState, Ref


class EffectEnded(kit.CardFact):
    """An ongoing Skill left the active pile."""

    stored_as = "EffectEnded"


def sharing_piles(state: FatedState, character: str) -> list[str]:
    """The characters who play from the same piles: one, or all of the GM's units."""
    if state.owner(character) != kit.GM:
        return [character]
    return [id for id, other in state.play.characters.items() if other.owner == kit.GM]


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


class EndEffect(kit.CharacterCommand):
    """End the ongoing effect of a Played card, which then leaves the active pile."""

    verb = "end-effect"
    for_gm_piles = True

    card: Annotated[kit.CardId, kit.lying_in(ACTIVE)]

    def decide(self, ref: Ref) -> None:
        (card,) = ref.take(self.character, ACTIVE, [self.card], "FH-9")
        if card not in ongoing(ref.state, self.character):
            raise kit.Refusal("still-burning", f"{card.name} is a Burn, and stays until it expires.", "FH-22")
        ref.checks_passed()
        end_effect(ref, self.character, card.id)

    @classmethod
    def offers(cls, ref: kit.AnyReferee, seen: kit.AnyState) -> kit.Offers:
        for owner in seen.play.holdings:
            if ref.controls(owner) and (cards := ongoing(seen, owner)):
                yield kit.Offer(
                    "End an effect", cls(owner, cards[0].id), {"card": kit.among_cards(seen, owner, cards)}
                )
