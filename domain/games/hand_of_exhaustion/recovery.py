"""Trouble and rests: the ways to shed cards."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from domain.campaign.commands import CharacterCommand, Choice, Judgement, Offer, among_cards
from domain.campaign.events import Event
from domain.cards.playing_cards import Colour
from domain.fields import CardId, CardIds, Text, shape
from domain.games.hand_of_exhaustion.exhaustion import count_colours, require_able
from domain.games.hand_of_exhaustion.flips import among_facts, require_no_test, value_of
from domain.games.hand_of_exhaustion.hands import refill
from domain.games.hand_of_exhaustion.state import FactName, Ref, State
from domain.mechanics import commitments, rests


class CardsDiscarded(commitments.CardsDiscarded):
    """A character followed a fact into trouble, and discarded a card."""

    fact: FactName
    description: str


class RestTaken(rests.RestTaken):
    """A character rested, discarded the cards of its moves, and lost the statuses of these colours."""

    unwell_lifted: list[Colour]
    overwhelmed_lifted: list[Colour]

    def evolve(self, state: State, event: Event) -> None:
        character = state.character(event.character)
        for status, lifted in (("unwell", self.unwell_lifted), ("overwhelmed", self.overwhelmed_lifted)):
            left = [colour for colour in getattr(character.sheet, status) if colour not in lifted]
            character.sheet = replace(character.sheet, **{status: left})
            for colour in lifted:
                character.caused(f"rested.{colour}", event.position, afresh=True)


class Trouble(CharacterCommand):
    """Follow one of the character's facts into trouble, and discard a card."""

    verb = "trouble"

    fact: FactName
    card: CardId
    description: Text = ""

    def judgement(self) -> Judgement:
        return Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        who = self.character
        require_able(ref.state, who)
        require_no_test(ref, who)
        shed = ref.move(who, "hand", "discard", ref.take(who, "hand", [self.card], "HE-10"))
        ref.record(CardsDiscarded("trouble", False, self.fact, self.description), who, shed, rules="HE-10")
        refill(ref, who)

    @classmethod
    def offers_for(cls, seen: State, character: str) -> Iterable[Offer]:
        if hand := seen.pile(character, "hand"):
            choices = {
                "fact": Choice(among_facts(seen, character)),
                "card": among_cards(seen, character, hand),
            }
            example = cls(character, "vice", min(hand, key=value_of).id)
            yield Offer("Get into trouble", example, choices, ["description"])


class Rest(CharacterCommand):
    """Rest for an hour or overnight, to discard cards and lift statuses."""

    verb = "rest"

    kind: Literal["hour", "overnight"]
    cards: Annotated[CardIds, shape("Cards to discard: at most one for an hour, any number overnight.")] = []

    def judgement(self) -> Judgement:
        return Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        who, overnight, sheet = self.character, self.kind == "overnight", ref.sheet(self.character)
        require_no_test(ref, who)
        ref.require(
            overnight or len(self.cards) <= 1,
            "HE-10",
            "wrong-card-count",
            f"An hour's rest sheds one card at most, not {len(self.cards)}.",
        )
        shed = ref.move(who, "hand", "discard", ref.take(who, "hand", self.cards, "HE-10"))
        fact = RestTaken(self.kind, 0, [], sheet.unwell, sheet.overwhelmed if overnight else [])
        ref.record(fact, who, shed, rules=["HE-10", "HE-13"])
        refill(ref, who)
        count_colours(ref, who, "HE-13")

    @classmethod
    def offers_for(cls, seen: State, character: str) -> Iterable[Offer]:
        hand = seen.pile(character, "hand")
        one = {"cards": among_cards(seen, character, hand, 0, 1)} if hand else {}
        yield Offer("Rest for an hour", cls(character, "hour"), one)
        any_number = {"cards": among_cards(seen, character, hand, 0, len(hand))} if hand else {}
        yield Offer("Rest overnight", cls(character, "overnight", [card.id for card in hand]), any_number)
