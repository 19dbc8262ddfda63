"""What the rules ask of a dealer."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Generic, Literal, Protocol

from domain.cards.chance import SeedUse
from domain.cards.piles import C, Move, Visibility
from domain.engine.dealers.facts import CardsDrawn, DiceRolled, Die
from domain.engine.draft import Draft, Rules
from domain.engine.events import Fact
from domain.engine.state import AnyState


class Reports(Protocol):
    """The real cards and dice that a command reports."""

    drawn: list[str] | dict[str, list[str]]
    rolled: dict[str, list[int] | int]

    def draws_for(self, state: AnyState) -> str: ...

    def adds(self, state: AnyState, character: str) -> bool: ...


class Dealer(ABC, Generic[C]):
    """Each method records its own event. A rule never learns which dealer it has."""

    def __init__(self, ref: Draft[C, Any, Any, Any]) -> None:
        # A reference cycle would keep the state in memory until the garbage collector next runs.
        self.ref: Draft[C, Any, Any, Any] = weakref.proxy(ref)
        self.state = ref.state
        self.deck = ref.game.deck

    @abstractmethod
    def shuffle(self, character: str, *moves: Move, rules: Rules = ()) -> None:
        """Shuffle a deck, after making any moves that put cards into it."""

    def draw(
        self, character: str, count: int, to: str, purpose: str, rules: Rules = (), fact: Fact | None = None
    ) -> list[C]:
        """Move cards from the top of the deck: as many as it has, if those are fewer."""
        count = min(count, self.state.count(character, self.deck))
        if count <= 0:
            return []
        cards, how = self._top(character, count, purpose)
        # A card of a public kind is known to be held from the moment that it is.
        held = self.ref.game.piles[to] is Visibility.PRIVATE
        runs = groupby(cards, lambda card: held and card.public)
        moves = [self.ref.move(character, self.deck, to, list(run), shown) for shown, run in runs]
        for move in moves:
            move.how = how
        self.ref.record(fact or CardsDrawn(purpose), character, *moves, rules=rules)
        return cards

    def pick(
        self,
        character: str,
        count: int,
        source: str,
        to: str,
        purpose: str,
        rules: Rules = (),
        fact: Fact | None = None,
        among: Callable[[C], bool] = lambda card: True,
    ) -> list[C]:
        """Move cards chosen at random from a pile: as many as it has, if those are fewer."""
        candidates = [card for card in self.state.pile(character, source) if among(card)]
        count = min(count, len(candidates))
        if count <= 0:
            return []
        cards, chance = self._pick(self.state.owner(character), count, source, candidates, purpose)
        move = self.ref.move(character, source, to, cards)
        move.how = "picked" if chance else "reported"
        self.ref.record(fact or CardsDrawn(purpose), character, move, rules=rules, chance=chance)
        return cards

    @abstractmethod
    def cycle(self, character: str, fact: Fact, rules: Rules = ()) -> None:
        """Put the top card of a deck that has one on its bottom, unseen."""

    def roll(
        self, character: str, sides: Sequence[int], purpose: str, rules: Rules = (), key: str | None = None
    ) -> list[int]:
        """Roll one die for each number of sides. `key` is where in `rolled` they go, if not under `dN`."""
        results, chance = self._roll(self.state.owner(character), sides, purpose, key)
        dice = [Die(*die) for die in zip(sides, results, strict=True)]
        self.ref.record(DiceRolled(purpose, dice, chance is None), character, rules=rules, chance=chance)
        return results

    @abstractmethod
    def accept(self, command: Reports) -> None:
        """Take in the cards and dice that a command reports."""

    @abstractmethod
    def finish(self) -> None:
        """Record or refuse whatever is outstanding at the end of a command."""

    def refuse_if_short(self) -> None:
        """Ask for the real cards or dice that the command lacked."""

    def was_given_too_few(self) -> bool:
        """Whether the command reported some of an owner's real cards, and needed more of them."""
        return False

    def renew_secret(self) -> None:
        """Start a fresh campaign secret, after anything that may have disclosed the old one's seeds."""

    def rewound(self) -> None:
        """Forget the real cards that had been reported where a rewind has put play."""

    def shuffle_disclosed(self) -> None:
        """Shuffle each deck whose order may be known."""

    @abstractmethod
    def _top(
        self, character: str, count: int, purpose: str
    ) -> tuple[list[C], Literal["top", "reported"]]: ...

    @abstractmethod
    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], SeedUse | None]: ...

    @abstractmethod
    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], SeedUse | None]: ...
