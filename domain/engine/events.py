"""An event: one fact, with who caused it and the cards that it moved."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import msgspec
from msgspec import Raw, Struct, field

from domain.cards.card import CardName
from domain.cards.chance import SeedUse
from domain.cards.piles import Move
from domain.engine.prose import prose_at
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
    # The paths of its prose, such as `reason` or `check/description`, or of a command's body in it.
    # Version 1 of a fact from release 1.0 has its prose in the clear, and version 2 has it sealed.
    prose_fields: ClassVar[tuple[str, ...]] = ()
    # Those of them that only ever repeat what an earlier command's sender typed.
    copied_prose: ClassVar[tuple[str, ...]] = ()
    # Whether `evolve` of a `RecordFact` keeps its prose in the state. Any fact of play may.
    prose_in_state: ClassVar[bool] = False

    def prose_paths(self, verb: str) -> Iterable[str]:
        """For a field that holds prose only at times, such as in a command of a certain verb."""
        return self.prose_fields

    def authors(self, actor: str) -> tuple[str, ...]:
        """The members whose prose it is. `actor` sent the command."""
        return (actor,)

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

    A command's first event has the command itself in `sent`. `words` points to each text in `data` that is
    sealed on its own, and `erased` to each in `/data` or `/body` that is gone.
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
    words: list[str] = []
    # The position at which the key that it was sent with was made.
    via: int | None = None
    # These two are not part of what is stored and hashed.
    fact: Fact = field(default_factory=Fact)
    erased: Sequence[str] = ()

    @property
    def authors(self) -> tuple[str, ...]:
        return self.fact.authors(self.actor)

    @property
    def prose_paths(self) -> Iterable[str]:
        return self.fact.prose_paths(self.command.name.rpartition(".")[2])

    def prose(self) -> dict[str, str]:
        """The texts in its data, by JSON Pointer."""
        paths = self.fact.prose_fields and self.prose_paths
        return dict(prose_at(msgspec.json.decode(self.data), paths)) if paths else {}

    def texts(self) -> dict[str, str]:
        """All of its prose that this reader has, by the pointers that an erasure names."""
        texts = {f"/data{pointer}": text for pointer, text in self.prose().items()}
        for part in self.sent.parts if self.sent else ():
            if part.words and part.fields:
                texts[f"/body{part.words}"] = part.fields[part.words]
        return texts

    def may_hold_prose_at(self, pointer: str) -> bool:
        """As far as this reader can tell: a pointer may lead into a field that is sealed from them."""
        if pointer.startswith("/body/"):
            return any(f"/body{part.words}" == pointer for part in (self.sent.parts if self.sent else ()))
        field = pointer.removeprefix("/data/").partition("/")[0]
        unread = field in self.fact.sealed_fields and field not in msgspec.json.decode(self.data)
        return unread or pointer in self.texts()


class UnreadableEvent(Exception):
    """An event is of a type or a version that this release does not know, or is damaged."""


class FactReader:
    """Decodes the facts of one game, by their stored names."""

    def __init__(self, facts: Mapping[str, type[Fact]]) -> None:
        self._facts = facts
        self._decoders = {(name, f.version): msgspec.json.Decoder(f).decode for name, f in facts.items()}
        for name, fact in facts.items():
            if fact.version == 2 and fact.prose_fields and "upcast" not in vars(fact):
                self._decoders[name, 1] = self._decoders[name, 2]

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
