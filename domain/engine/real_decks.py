"""What the server knows of a deck that lies on a real table."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.card import CardName


class CardsNeeded(Struct):
    """What to do with real cards next.

    `count` cards are wanted, after the `earlier` ones that this command uses first; report them all
    together. `options` lists what they can be, to a sender who may know. `shuffle_in` names the piles
    that go into the deck before it is shuffled.
    """

    character: str
    pile: str
    count: int
    purpose: str
    shuffle_first: bool
    earlier: list[str] | None
    options: list[CardName] | None
    shuffle_in: list[str] = []

    def without_cards(self) -> Self:
        """As anyone may know it."""
        return replace(self, earlier=None, options=None)


class RealDeck(Struct, frozen=True):
    # The position at which it was last new or to be shuffled.
    shuffled_at: int = 0
    # The session in which its next cards were last reported, if one was running.
    reported_in: int | None = None
    # What the GM has called for, and the position of that call.
    wanted: CardsNeeded | None = None
    called_at: int = 0
