"""What a game supplies. Routes, replay, secrecy and audit follow from it."""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal

from msgspec import Struct

from domain.campaign.commands import Command
from domain.campaign.state import G, S, State, T
from domain.cards.card import Design
from domain.cards.piles import C, Visibility

if TYPE_CHECKING:
    from domain.campaign.referee import Referee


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


class Game(Generic[C, S, T, G]):
    """A game, by its card, sheet, table and settings types. Sheets and the table hold nothing secret."""

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    site: ClassVar[str | None] = None
    rules: ClassVar[Sequence[Rule]]

    piles: ClassVar[Mapping[str, Visibility]]
    # The pile that cards are drawn from. No other pile may be secret.
    deck: ClassVar[str] = "deck"

    # A Card subclass, or a union of them.
    card: ClassVar[Any]
    sheet: type[S]
    table: type[T]
    settings: type[G]
    # The modules whose commands and facts are this game's, shared mechanics included.
    chapters: ClassVar[Sequence[ModuleType]]

    # The fields of the sheet and of the table that `correct` may set, with their bounds.
    sheet_values: ClassVar[type[Struct]] = NoValues
    table_values: ClassVar[type[Struct]] = NoValues

    # For a game of designed cards: what a deck is a list of, and the decks that come with it.
    design: ClassVar[type[Design] | None] = None
    starter_decks: ClassVar[Mapping[str, Sequence[Design]]] = {}
    # The game's `add-character` commands for its ready-made characters.
    ready_made: ClassVar[Sequence[Command]] = ()

    def card_id(self, typed: str) -> str:
        return typed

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
        """Record what must happen before a character leaves. Nothing is pending."""

    def settle(self, ref: "Referee[C, S, T, G]") -> None:
        """Record what follows from a correction, an amendment or a change of settings."""

    def fault(self, state: State[C, S, T, G]) -> str | None:
        """Why the rules could not go on from this state, if so. It names no hidden card."""
        return None


AnyGame = Game[Any, Any, Any, Any]
