"""What a game supplies for reading: its sheet, its table, the reasons for their numbers, and its odds."""

from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic

from msgspec import Struct

from domain.campaign.game import Game
from domain.campaign.rulebook import Rulebook
from domain.campaign.state import G, S, State, T
from domain.cards.piles import C


class Cause(Struct):
    """One part of a derived value, with the positions of the events behind it."""

    label: str
    amount: int | None
    rule: str | None
    positions: list[int]


class Explanation(Struct):
    """How a value comes about. `path` is its place on the sheet, such as `current.might`."""

    path: str
    label: str
    value: int | bool | str
    rule: str
    parts: list[Cause]


class Chance(Struct):
    """The exact chance of one outcome."""

    outcome: str
    fraction: str
    probability: float

    @classmethod
    def of(cls, outcome: str, chance: Fraction) -> "Chance":
        return cls(outcome, f"{chance.numerator}/{chance.denominator}", float(chance))


class Odds(Struct):
    """The chance of what was asked, that of each outcome, and what they were worked out from."""

    question: str
    fraction: str
    probability: float
    outcomes: list[Chance]
    basis: str

    @classmethod
    def of(cls, question: str, chance: Fraction, outcomes: dict[str, Fraction], basis: str) -> "Odds":
        whole = Chance.of("", chance)
        parts = [Chance.of(*outcome) for outcome in outcomes.items()]
        return cls(question, whole.fraction, whole.probability, parts, basis)


class SheetView(Struct, kw_only=True):
    """The base of each game's sheet as it is read."""

    extras: dict[str, str | int | bool] = {}


class Presentation(Generic[C, S, T, G]):
    """Each method is given the state as its reader may see it, so none can give a secret away."""

    game: Game[C, S, T, G]
    sheet_view: ClassVar[type[SheetView]]
    table_view: ClassVar[type[Struct]]
    # The query parameters of `odds`, beyond `character`. They are named as the command's fields are.
    odds_query: ClassVar[type[Struct] | None] = None
    # The verbs of the commands that `odds` can be asked about.
    odds_for: ClassVar[tuple[str, ...]] = ()

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.game)

    def sheet(self, seen: State[C, S, T, G], character: str) -> SheetView:
        """The sheet, whose `extras` the caller fills in."""
        raise NotImplementedError

    def table(self, seen: State[C, S, T, G]) -> Struct:
        raise NotImplementedError

    def explain(self, seen: State[C, S, T, G], character: str) -> list[Explanation]:
        return []

    def odds(self, seen: State[C, S, T, G], character: str, query: Any) -> Odds:
        raise NotImplementedError


AnyPresentation = Presentation[Any, Any, Any, Any]
