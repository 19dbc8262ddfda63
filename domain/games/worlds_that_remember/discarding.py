"""Discarding Ready cards because a rule says so."""

from typing import Annotated

from domain import kit
from .consequences import Consequences
from .hands import discards_owed
from .state import READY, Ref, WorldsState


def require_discarded(ref: Ref, character: str) -> None:
    if discards_owed(ref.state, character):
        raise kit.Refusal("must-discard", f"{ref.name(character)} has to discard first.", "WR-4")


class Discard(kit.CharacterCommand):
    """Discard Ready cards, Conditions too, because an effect or a rule says so."""

    verb = "discard"
    public_fields = ("source",)
    own_words = "source"

    cards: Annotated[kit.CardIds, kit.lying_in(READY), kit.shape("The Ready cards to discard.", minItems=1)]
    source: (
        Annotated[kit.Name, kit.shape("The rule that calls for it, unless an effect has done so.")] | None
    ) = None

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.RECOVERY if self.source else None

    def decide(self, ref: Ref) -> None:
        hand, owed = Consequences(ref).hand_of(self.character), discards_owed(ref.state, self.character)
        cards = ref.take(self.character, READY, self.cards, "WR-4")
        if self.source is None and owed:
            detail = f"{ref.name(self.character)} has {owed} to discard, not {len(cards)}."
            ref.require(len(cards) == owed, "WR-4", "wrong-card-count", detail)
            hand.discard(cards, "an effect")
            hand.owe_discards(0)
        else:
            detail = "No effect calls for a discard. Say which rule does."
            ref.require(self.source or ref.is_gm, "WR-4", "nothing-to-discard", detail)
            hand.discard(cards, self.source or "a rule")
            hand.owe_discards(min(owed, ref.state.count(self.character, READY)))
        hand.refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        ready = seen.pile(character, READY)
        if owed := discards_owed(seen, character):
            example = cls(character, [card.id for card in ready[:owed]])
            yield kit.Offer(
                "Discard", example, {"cards": kit.among_cards(seen, character, ready, owed, owed)}
            )
        elif ready:
            choices = {"cards": kit.among_cards(seen, character, ready, 1, len(ready))}
            example = cls(character, [ready[0].id], "a rule")
            yield kit.Offer("Discard, as a rule says", example, choices, ["source"])
