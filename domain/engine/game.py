"""What a game supplies. Routes, replay, secrecy and audit follow from it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct

from domain.cards.card import Design
from domain.cards.piles import C
from domain.engine.commands import Command
from domain.engine.events import Fact
from domain.engine.layout import Layout
from domain.engine.state import G, S, State, T

if TYPE_CHECKING:
    from domain.engine.referee import Referee


class Rule(Struct, frozen=True):
    """A rule as enforced.

    `authority` is `stated` in the author's text, `published` by the author elsewhere, or our `house`
    ruling. `house_ruling` is what we add to an author's rule, and `settings` change how it works.
    """

    id: str
    authority: Literal["stated", "published", "house"]
    text: str
    house_ruling: str | None = None
    settings: tuple[str, ...] = ()


class Waiting(Struct, frozen=True):
    """Something that the table waits for. `character` is whose decision it is, or `gm`."""

    character: str
    commands: tuple[str, ...]
    text: str


class NoValues(Struct):
    """Nothing can be set."""


class Game(Layout[C, S, T, G]):
    """A game's rules, by its card, sheet, table and settings types."""

    name: ClassVar[str]
    summary: ClassVar[str]
    site: ClassVar[str | None] = None
    rules: ClassVar[Sequence[Rule]]
    # Raise this when one of its commands comes to be decided otherwise.
    rules_revision: ClassVar[int] = 0

    # Its own facts and commands, with those of the mechanics that it uses. Offers come in this order.
    facts: ClassVar[Sequence[type[Fact]]]
    commands: ClassVar[Sequence[type[Command]]]
    # The package that defines them. Start-up fails if it has one that is not listed.
    package: ClassVar[str]

    # The fields of the sheet and of the table that `correct` may set, with their bounds.
    sheet_values: ClassVar[type[Struct]] = NoValues
    table_values: ClassVar[type[Struct]] = NoValues
    # Whether `settle` may draw cards or roll dice.
    settle_draws: ClassVar[bool] = False

    # For a game of designed cards: what a deck is a list of, and the decks that come with it.
    design: ClassVar[type[Design] | None] = None
    starter_decks: ClassVar[Mapping[str, Sequence[Design]]] = {}
    # By id, the names of the Conditions that come with it.
    conditions: ClassVar[Mapping[str, str]] = {}
    # The game's `add-character` commands for its ready-made characters.
    ready_made: ClassVar[Sequence[Command]] = ()

    def names_of(self, thing: str, table: T, sheet: S | None) -> Mapping[str, str]:
        """The names of what a field with `refers_to(thing)` may mean, by id. `sheet` is the actor's."""
        return {}

    def waiting(self, state: State[C, S, T, G]) -> list[Waiting]:
        """What the table waits for, a turn included."""
        return []

    def pending(self, state: State[C, S, T, G]) -> bool:
        """Whether something is half done, which `cancel-pending` would clear."""
        return False

    def cancel_pending(self, ref: "Referee[C, S, T, G]") -> None:
        """Record the events that clear whatever is pending."""

    def session_started(self, ref: "Referee[C, S, T, G]") -> None:
        """Record what follows the start of a session. Something may be pending from the last one."""

    def retiring(self, ref: "Referee[C, S, T, G]", character: str) -> None:
        """Record what must happen before a character leaves. Nothing is pending. Never refuse."""

    def benched(self, ref: "Referee[C, S, T, G]", character: str) -> None:
        """Call off whatever a newly benched character is part of, and pass on their turn. Never refuse."""

    def unbenched(self, ref: "Referee[C, S, T, G]", character: str) -> None:
        """Deal a character who is back in play what a newcomer would get, if they lack it."""

    def settle(self, ref: "Referee[C, S, T, G]") -> None:
        """Record what follows from a correction, an amendment or a change of settings."""

    def fault(self, state: State[C, S, T, G]) -> str | None:
        """Why the rules could not go on from this state, if so. It names no hidden card."""
        return None


AnyGame = Game[Any, Any, Any, Any]
