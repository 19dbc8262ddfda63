"""What a game supplies for reading: its sheet, its table, the reasons for their numbers, and its odds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic

from msgspec import Struct

from domain.campaign.rulebook import rulebook_for
from domain.cards.piles import C
from domain.engine.game import Game
from domain.engine.state import G, S, State, T
from projections.counting import Counting
from projections.sentences import (
    belongings,
    common,
    disclosures,
    disputes,
    housekeeping,
    journal,
    keys,
    preparation,
    requests,
    retcons,
)
from projections.sentences.glossary import Glossary
from projections.sentences.groups import by_verb
from projections.sentences.narrator import Narrator, Sentence


class Cause(Struct):
    """One part of a derived value, with the positions of the events behind it."""

    label: str
    amount: int | None
    rule: str | None
    positions: list[int]


class Explanation(Struct):
    """How a value comes about. `path` is its place on the sheet, such as `current.might`.

    An item's is its place in `items`, such as `items.0`, and its `rule` is empty.
    """

    path: str
    label: str
    value: int | bool | str
    rule: str
    parts: list[Cause]


class OutcomeChance(Struct):
    """The exact chance of one outcome."""

    outcome: str
    fraction: str
    probability: float

    @classmethod
    def of(cls, outcome: str, chance: Fraction) -> "OutcomeChance":
        return cls(outcome, f"{chance.numerator}/{chance.denominator}", float(chance))


class Odds(Struct):
    """The chance of what was asked, that of each outcome, and what they were worked out from."""

    question: str
    fraction: str
    probability: float
    outcomes: list[OutcomeChance]
    basis: str

    @classmethod
    def of(cls, question: str, chance: Fraction, outcomes: dict[str, Fraction], basis: str) -> "Odds":
        whole = OutcomeChance.of("", chance)
        parts = [OutcomeChance.of(*outcome) for outcome in outcomes.items()]
        return cls(question, whole.fraction, whole.probability, parts, basis)


class SheetView(Struct, kw_only=True):
    """The base of each game's sheet as it is read."""

    extras: dict[str, str | int | bool] = {}


@dataclass(kw_only=True, eq=False)
class Presentation(Generic[C, S, T, G]):
    """Each function is given the state as its reader may see it, so none can give a secret away."""

    game: Game[C, S, T, G]
    # For its own facts, and for any shared one that it tells in its own words.
    sentences: Sequence[Sentence]
    glossary: Glossary = field(default_factory=Glossary)
    # A character's sheet, whose `extras` the caller fills in, and its type. `sheet` and `table` must give
    # every reader the same, as streams share the public view of them.
    sheet: Callable[[State[C, S, T, G], str], SheetView]
    sheet_view: type[SheetView]
    table: Callable[[State[C, S, T, G]], Struct]
    table_view: type[Struct]
    explain: Callable[[State[C, S, T, G], str], Iterable[Explanation]]
    odds: Callable[[State[C, S, T, G], str, Any], Odds] | None = None
    # The query parameters of `odds`, beyond `character`. They are named as the command's fields are.
    odds_query: type[Struct] | None = None
    # The verbs of the commands that `odds` can be asked about.
    odds_for: tuple[str, ...] = ()
    counting: Counting = field(default_factory=Counting)

    def __post_init__(self) -> None:
        """Raises `NotListed` if a fact, a command or a sentence was left out of its list."""
        self.rulebook = rulebook_for(self.game)
        shared = (
            *common.SENTENCES,
            *requests.SENTENCES,
            *disputes.SENTENCES,
            *disclosures.SENTENCES,
            *retcons.SENTENCES,
            *journal.SENTENCES,
            *keys.SENTENCES,
            *housekeeping.SENTENCES,
            *belongings.SENTENCES,
            *preparation.SENTENCES,
        )
        self.narrator = Narrator(self.rulebook, (*shared, *self.sentences), self.glossary)
        self.groups = by_verb(self.glossary.groups)


AnyPresentation = Presentation[Any, Any, Any, Any]
