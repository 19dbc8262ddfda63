"""An event: one fact, with who caused it and the cards that it moved."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import msgspec
from msgspec import Raw, Struct, field

from domain.cards.card import CardName
from domain.cards.chance import SeedUse
from domain.cards.piles import Move
from domain.engine.sent import Sent
from domain.engine.state import AnyState


class Fact(Struct):
    """What happened, with its outcome.

    Its fields are public, apart from `sealed_fields`. A card's identity belongs in the event's moves,
    unless everyone sees the card.
    """

    # Its name in the log. Never change a released one. A game's subclass of a shared fact inherits it.
    stored_as: ClassVar[str]
    version: ClassVar[int] = 1
    # False for a `RecordFact`.
    of_play: ClassVar[bool] = True
    undoable: ClassVar[bool] = True
    # Fields that only the event's audience may read. Each needs a default.
    sealed_fields: ClassVar[tuple[str, ...]] = ()
    # Top-level fields that hold what a person typed, and on which no outcome depends.
    prose_fields: ClassVar[tuple[str, ...]] = ()

    def evolve(self, state: AnyState, event: "Event") -> None:
        """Change the state, whose cards have already moved. This checks no rule and never refuses."""

    def terms(self) -> Iterable[str]:
        """Further search terms under which the index finds this event."""
        return ()

    def sealed_terms(self) -> Iterable[str]:
        """As `terms`, but only the event's audience finds it by these."""
        return ()

    def about_card(self) -> CardName | None:
        """The public card whose life story this event belongs to, even if it moves no card."""
        return None

    @classmethod
    def upcast(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turn the data of `version` into that of the version after it."""
        raise NotImplementedError(f"{cls.stored_as} cannot read its version {version}")


def type_term(fact: type[Fact]) -> str:
    """The index's term for every event of a type."""
    return f"type:{fact.stored_as}"


class CardFact(Fact):
    """A fact about one card that everyone sees."""

    card: CardName

    def about_card(self) -> CardName:
        return self.card


class RecordFact(Fact):
    """A fact that no rewind takes back, such as a member's joining."""

    of_play = False
    undoable = False


class CommandRef(Struct, frozen=True, gc=False):
    """The command that an event belongs to, and the position of that command's first event."""

    name: str
    position: int


class Event(Struct, gc=False):
    """An event as one reader may see it. `audience` is who may read the fact's sealed fields.

    A command's first event has the command itself in `sent`.
    """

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
    chance: SeedUse | None = None
    audience: str | None = None
    sent: Sent | None = None
    fact: Fact = field(default_factory=Fact)


class UnreadableEvent(Exception):
    """An event is of a type or a version that this release does not know, or is damaged."""


class FactReader:
    """Decodes the facts of one game, by their stored names."""

    def __init__(self, facts: Mapping[str, type[Fact]]) -> None:
        self._facts = facts
        self._decoders = {(name, f.version): msgspec.json.Decoder(f).decode for name, f in facts.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._facts

    def read(self, name: str, version: int, data: bytes | msgspec.Raw) -> Fact:
        """The fact in an event's data, brought up to its current version."""
        if decode := self._decoders.get((name, version)):
            return decode(data)
        fact = self._facts.get(name)
        if fact is None or not 0 < version < fact.version:
            raise UnreadableEvent(
                f"This release of Cardledger does not know version {version} of the event {name}. "
                "It was written by a newer release: upgrade to read it."
            )
        values = msgspec.json.decode(data)
        for older in range(version, fact.version):
            values = fact.upcast(older, values)
        return msgspec.convert(values, fact)
