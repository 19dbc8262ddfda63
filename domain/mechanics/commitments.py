"""The ways to commit a card. A game's subclass of the same name adds its own fields."""

from collections.abc import Iterable

from msgspec import Struct

from domain.campaign.events import Fact
from domain.cards.card import CardName


class CardPlayed(Fact):
    """A card was played for what it is."""

    card: CardName


class CardsDiscarded(Fact):
    """Cards were discarded: as a payment, or for another `purpose`."""

    purpose: str
    payment: bool


class Part(Struct, frozen=True):
    """One term of a breakdown, such as Resonance 3."""

    label: str
    amount: int
    rule: str | None = None


def total(parts: Iterable[Part]) -> int:
    return sum(part.amount for part in parts)
