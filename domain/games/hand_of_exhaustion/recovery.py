"""Trouble and rests: the ways to shed cards."""

from typing import Annotated, Literal

from msgspec.structs import replace

from domain import kit
from .exhaustion import count_colours, require_able
from .flips import among_facts, require_no_test, value_of
from .hands import refill
from .state import FactName, Ref, State


class CardsDiscarded(kit.CardsDiscarded):
    """A character followed a fact into trouble, and discarded a card."""

    version = 2
    prose_fields = ("description",)

    fact: FactName
    description: str


class RestTaken(kit.RestTaken):
    """A character rested, discarded the cards of its moves, and lost the statuses of these colours."""

    unwell_lifted: list[kit.Colour]
    overwhelmed_lifted: list[kit.Colour]

    def evolve(self, state: State, event: kit.Event) -> None:
        character = state.character(event.character)
        for status, lifted in (("unwell", self.unwell_lifted), ("overwhelmed", self.overwhelmed_lifted)):
            left = [colour for colour in getattr(character.sheet, status) if colour not in lifted]
            character.sheet = replace(character.sheet, **{status: left})
            for colour in lifted:
                character.caused(f"rested.{colour}", event.position, afresh=True)


class Trouble(kit.CharacterCommand):
    """Follow one of the character's facts into trouble, and discard a card."""

    verb = "trouble"
    public_fields = ("fact", "description")
    own_words = "description"

    fact: FactName
    card: kit.CardId
    description: kit.Text = ""

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        who = self.character
        require_able(ref.state, who)
        require_no_test(ref, who)
        shed = ref.move(who, "hand", "discard", ref.take(who, "hand", [self.card], "HE-10"))
        ref.checks_passed(draws=True)
        ref.record(CardsDiscarded("trouble", False, self.fact, self.description), who, shed, rules="HE-10")
        refill(ref, who)

    @classmethod
    def offers_for(cls, seen: State, character: str) -> kit.Offers:
        if hand := seen.pile(character, "hand"):
            choices = {
                "fact": kit.Choice(among_facts(seen, character)),
                "card": kit.among_cards(seen, character, hand),
            }
            example = cls(character, "vice", min(hand, key=value_of).id)
            yield kit.Offer("Get into trouble", example, choices, ["description"])


class Rest(kit.CharacterCommand):
    """Rest for an hour or overnight, to discard cards and lift statuses."""

    verb = "rest"
    is_upkeep = True
    public_fields = ("kind",)

    kind: Literal["hour", "overnight"]
    cards: Annotated[
        kit.CardIds, kit.shape("Cards to discard: at most one for an hour, any number overnight.")
    ] = []

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        who, overnight, sheet = self.character, self.kind == "overnight", ref.sheet(self.character)
        require_no_test(ref, who)
        if not overnight and len(self.cards) > 1:
            detail = f"An hour's rest sheds one card at most, not {len(self.cards)}."
            raise kit.Refusal("wrong-card-count", detail, "HE-10")
        shed = ref.move(who, "hand", "discard", ref.take(who, "hand", self.cards, "HE-10"))
        ref.checks_passed(draws=True)
        fact = RestTaken(self.kind, 0, [], sheet.unwell, sheet.overwhelmed if overnight else [])
        ref.record(fact, who, shed, rules=["HE-10", "HE-13"])
        refill(ref, who)
        count_colours(ref, who, "HE-13")

    @classmethod
    def offers_for(cls, seen: State, character: str) -> kit.Offers:
        hand = seen.pile(character, "hand")
        one = {"cards": kit.among_cards(seen, character, hand, 0, 1)} if hand else {}
        yield kit.Offer("Rest for an hour", cls(character, "hour"), one)
        any_number = {"cards": kit.among_cards(seen, character, hand, 0, len(hand))} if hand else {}
        yield kit.Offer("Rest overnight", cls(character, "overnight", [card.id for card in hand]), any_number)
