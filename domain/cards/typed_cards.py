"""The cards that a command's names stand for. Copies look alike, so a name means any that will do."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from domain.cards.card import Card
from domain.cards.piles import TRASH, Holding
from domain.names import Names, ambiguous
from domain.refusals import Refusal


def are_alike(cards: Sequence[Card]) -> bool:
    """Whether only their ids tell them apart."""
    return all(replace(card, id=cards[0].id) == cards[0] for card in cards)


class TypedCards:
    """One owner's cards, as the sender sees them. Each name that is typed takes another copy."""

    def __init__(self, holding: Holding[Card], deck: str, typed: Sequence[str]) -> None:
        """`typed` is every card of this owner that the command names, by id or by name."""
        self._cards, self._names = holding.cards, Names({id: card.name for id, card in holding.cards.items()})
        # Whoever knows of a card, and does not see where it lies, knows it to be in the deck.
        self._piles = dict.fromkeys(holding.cards, deck)
        self._piles |= {card: name for name, pile in holding.piles.items() for card in pile}
        self._taken = set(typed) & holding.cards.keys()
        self._times = Counter(typed)

    def take(self, typed: str, piles: Sequence[str]) -> str:
        """The id of a copy in the first of `piles` that has one. With no piles, only one pile may have any.

        What names no card is given back, and a copy from elsewhere if need be, for the rule to refuse.
        """
        # A Condition's card may have a dot before its number, and is still found by the usual hyphen.
        if typed not in self._cards and (dotted := ".".join(typed.rsplit("-", 1))) in self._cards:
            return dotted
        found = self._names.matching(typed)
        if found in ([], [typed]):
            return typed
        copies = [card for pile in piles for card in found if self._piles[card] == pile]
        if not piles:
            copies = [card for card in found if self._piles[card] != TRASH] or found
        if not copies:
            return found[0]
        free = [card for card in copies if card not in self._taken]
        if not free:
            detail = f"{self._cards[copies[0]].name} is named more often than there are copies of it to use."
            raise Refusal("card-named-twice", detail)
        if self._times[typed] < len(free):
            self._require_no_choice(typed, free, piles)
        self._times[typed] -= 1
        self._taken.add(free[0])
        return free[0]

    def _require_no_choice(self, typed: str, free: list[str], piles: Sequence[str]) -> None:
        first = self._piles[free[0]]
        rivals = [card for card in free if not piles or self._piles[card] == first]
        alike = are_alike([self._cards[card] for card in rivals])
        if not alike or any(self._piles[card] != first for card in rivals):
            raise ambiguous(typed, [f"{card} ({self._piles[card]})" for card in rivals])
