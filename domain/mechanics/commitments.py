"""The ways to commit a card. A game's subclass adds its own fields."""

from collections.abc import Iterable

from msgspec import Struct

from domain.engine.events import CardFact, Fact


class CardPlayed(CardFact):
    """A card was played for what it is."""

    stored_as = "CardPlayed"


class CardBurned(CardFact):
    """A card was spent for a lesser effect than its own."""

    stored_as = "CardBurned"


class CardsDiscarded(Fact):
    """Cards were discarded: as a payment, or for another `purpose`."""

    stored_as = "CardsDiscarded"

    purpose: str
    payment: bool


class BreakdownPart(Struct, frozen=True):
    """One term of a breakdown, such as Resonance 3."""

    label: str
    amount: int
    rule: str | None = None


def total(parts: Iterable[BreakdownPart]) -> int:
    return sum(part.amount for part in parts)
