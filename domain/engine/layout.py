"""The part of a game that replay needs: its piles, and the types that its state is made of."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from domain.cards.piles import C, Visibility
from domain.engine.state import G, S, T


class Layout(Generic[C, S, T, G]):
    """Sheets and the table hold nothing secret."""

    id: ClassVar[str]
    piles: ClassVar[Mapping[str, Visibility]]
    # The pile that cards are drawn from. No other pile may be secret.
    deck: ClassVar[str] = "deck"
    # Whether a random pick is made among a pile's other cards only. A verifier holds the server to this.
    picks_leave_out_conditions: ClassVar[bool] = False
    # A Card subclass, or a union of them.
    card: ClassVar[Any]
    sheet: type[S]
    table: type[T]
    settings: type[G]

    @property
    def secret_deck(self) -> str | None:
        """The deck's name, unless it lies face up and so is never shuffled."""
        return self.deck if self.piles[self.deck] is Visibility.SECRET else None

    def card_id(self, typed: str) -> str:
        """The id of the card that a person means."""
        return typed


AnyLayout = Layout[Any, Any, Any, Any]
