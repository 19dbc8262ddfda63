"""A dealer for trying a command without learning anything: it stops at the first card or die."""

from collections.abc import Sequence
from typing import NoReturn

from domain.cards.piles import C, Move
from domain.engine.dealers.dealer import Dealer, Reports
from domain.engine.dealers.facts import DeckShuffled
from domain.engine.draft import Rules
from domain.engine.events import Fact
from domain.refusals import Refusal


class ChanceNeeded(Refusal):
    def __init__(self) -> None:
        super().__init__("cards-needed", "What follows depends on a card or a die.")


class NoChanceDealer(Dealer[C]):
    def shuffle(self, character: str, *moves: Move, rules: Rules = ()) -> None:
        self.ref.record(DeckShuffled(), character, *moves, rules=rules)

    def cycle(self, character: str, fact: Fact, rules: Rules = ()) -> None:
        raise ChanceNeeded

    def accept(self, command: Reports) -> None:
        pass

    def finish(self) -> None:
        pass

    def _top(self, character: str, count: int, purpose: str) -> NoReturn:
        raise ChanceNeeded

    def _pick(self, owner: str, count: int, pile: str, candidates: list[C], purpose: str) -> NoReturn:
        raise ChanceNeeded

    def _roll(self, owner: str, sides: Sequence[int], purpose: str, key: str | None) -> NoReturn:
        raise ChanceNeeded
