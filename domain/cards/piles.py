"""Piles, and the one piece of code that moves cards between them."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct

from domain.cards.card import Card, CardName

C = TypeVar("C", bound=Card)

# Stands in a pile for a card that the reader may not know.
UNKNOWN = "?"
# The pile for Conditions that have been removed, in a game that has them.
TRASH = "trash"


class Visibility(Enum):
    PUBLIC = "public"
    PRIVATE = "private"
    SECRET = "secret"


class Move(Struct, omit_defaults=True, rename={"source": "from", "target": "to"}, gc=False):
    """Cards change place. With no source they enter the campaign, and with no target they leave it.

    They go to the end of the target, which for a deck is its bottom. A move within one pile, unless
    it is off the top, only shows the cards. `audience` is who may read `cards` and `faces`, where
    that is not everyone.
    """

    owner: str
    source: str | None
    target: str | None
    count: int
    cards: list[CardName] | None = None
    how: Literal["named", "top", "picked", "reported"] = "named"
    audience: str | None = None
    faces: list[Any] | None = None


class Holding(Struct, Generic[C]):
    """One owner's cards. Each pile lists ids, top first."""

    cards: dict[str, C]
    piles: dict[str, list[str]]
    # What the owner knows of the deck's last cards, having put them there since it was shuffled.
    bottom: list[str] = []
    # The epoch and number of the seed that ordered the deck.
    shuffle: tuple[int, int] = (0, 0)
    # Everyone knows which cards these are, as with an unamended deck of 52.
    standard: bool = False
    # The position of the latest move into or out of each pile.
    changed: dict[str, int] = {}

    def copy(self) -> Self:
        piles = {name: pile.copy() for name, pile in self.piles.items()}
        return type(self)(
            self.cards, piles, self.bottom.copy(), self.shuffle, self.standard, self.changed.copy()
        )

    def pile_of(self, card: str) -> str | None:
        return next((name for name, pile in self.piles.items() if card in pile), None)

    def apply(self, move: Move, faces: Sequence[C], deck: str | None, position: int) -> None:
        """Make the move. `faces` are those that the reader learns by it; `deck` names the secret pile."""
        source, target = move.source, move.target
        cards = [UNKNOWN] * move.count if move.cards is None else [card.id for card in move.cards]
        if faces:
            # Copies of a holding share this dict, so it is replaced and never changed.
            self.cards = self.cards | {face.id: face for face in faces}
        if source == target and move.how != "top":
            self._learn(self.piles[source or ""], cards)
            return
        if source == target and move.cards is None:
            cards = self.piles[source or ""][: move.count]
        known = cards
        if source is not None:
            if source == deck:
                off_the_top = self._leave_deck(self.piles[source], move)
                known = off_the_top if target == deck else cards
            self._take(self.piles[source], cards)
            self.changed[source] = position
        if target is not None:
            self.piles[target] += cards
            self.changed[target] = position
            if target == deck:
                self.bottom += known
        else:
            self.cards = {card: face for card, face in self.cards.items() if card not in cards}
        if source is None or target is None:
            self.standard = False

    def _leave_deck(self, deck: list[str], move: Move) -> list[str]:
        """Update which bottom cards the owner still knows. Return the top cards, as they knew them."""
        unseen = len(deck) - len(self.bottom)
        known = ([UNKNOWN] * min(unseen, move.count) + self.bottom)[: move.count]
        self.bottom = self.bottom[max(0, move.count - unseen) :] if move.how == "top" else []
        if move.cards is None and move.target != move.source:
            deck[:] = [UNKNOWN] * len(deck)
        return known

    @staticmethod
    def _take(pile: list[str], cards: list[str]) -> None:
        for card in cards:
            try:
                pile.remove(card)
            except ValueError:
                # Only a reader who lacks some secrets gets here: they took this card for another.
                del pile[pile.index(UNKNOWN) if UNKNOWN in pile else 0]

    @staticmethod
    def _learn(pile: list[str], cards: list[str]) -> None:
        for card in cards:
            if card not in pile and UNKNOWN in pile:
                pile[pile.index(UNKNOWN)] = card
