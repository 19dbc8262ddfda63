"""An event: one fact, with who caused it and the cards that it moved."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Raw, Struct, field

from domain.campaign.state import AnyState
from domain.cards.chance import Chance
from domain.cards.piles import Move


class Fact(Struct):
    """What happened, with its outcome. The class's name is the name that it is stored under.

    Its fields are public, apart from `sealed_fields`. A card's identity belongs in the event's moves,
    unless everyone sees the card.
    """

    version: ClassVar[int] = 1
    # False for a fact of the record, which no rewind supersedes.
    of_play: ClassVar[bool] = True
    undoable: ClassVar[bool] = True
    # Fields that only the event's audience may read. Each needs a default.
    sealed_fields: ClassVar[tuple[str, ...]] = ()

    def evolve(self, state: AnyState, event: "Event") -> None:
        """Change the state, whose cards have already moved. This checks no rule and never refuses."""

    def terms(self) -> Iterable[str]:
        """Further words under which the index finds this event."""
        return ()

    @classmethod
    def upcast(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turn the data of `version` into that of the version after it."""
        raise NotImplementedError(f"{cls.__name__} cannot read its version {version}")


class RecordFact(Fact):
    of_play = False
    undoable = False


class CommandRef(Struct, frozen=True, gc=False):
    """The command that an event belongs to, and the position of that command's first event."""

    name: str
    position: int


class Event(Struct, gc=False):
    """An event as one reader may see it. `audience` is who may read the fact's sealed fields."""

    position: int
    type: str
    version: int
    time: str
    actor: str
    command: CommandRef
    data: Raw
    session: int | None = None
    character: str | None = None
    rules: list[str] = []
    moves: list[Move] = []
    chance: Chance | None = None
    audience: str | None = None
    fact: Fact = field(default_factory=Fact)
