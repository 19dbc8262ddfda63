"""The stored form of an event: a public part, and sealed parts that each name an audience.

Every part is canonical JSON (RFC 8785), and its bytes never change once stored.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from domain.campaign.events import Event
from domain.campaign.rulebook import Rulebook
from domain.campaign.secrecy import Viewer, seeds_of
from domain.cards.card import CardName

# Canonical, given no floats, integers under 2^53, and keys within the Basic Multilingual Plane.
canonical = msgspec.json.Encoder(order="sorted").encode

_NOTHING = Raw()


class Part(Struct, omit_defaults=True, gc=False):
    """A sealed part: its content and salt or, in a copy made for someone outside its audience, its digest."""

    audience: str
    content: Raw = _NOTHING
    salt: str | None = None
    digest: str | None = None

    def withheld(self) -> "Part":
        if self.salt is None:
            return self
        return Part(self.audience, digest=hashlib.sha256(canonical(self)).hexdigest())


class Receipt(Struct, omit_defaults=True, gc=False):
    """Marks a command's first event. It is outside the leaf, and no outlet shows it."""

    id: str
    key: str | None = None
    body: str | None = None


class Entry(Struct, omit_defaults=True, gc=False):
    public: Raw
    sealed: list[Part] = []
    receipt: Receipt | None = None

    def leaf(self) -> bytes:
        """What is hashed: the same for every reader."""
        return canonical({"public": self.public, "sealed": [part.withheld() for part in self.sealed]})

    def for_viewer(self, viewer: Viewer, position: int) -> "Entry":
        parts = [p if viewer.admits(p.audience, position) else p.withheld() for p in self.sealed]
        return Entry(self.public, parts)


class Content(Struct, omit_defaults=True, gc=False):
    """What a sealed part holds: one move's cards, a seed with its order, or some fields of the data."""

    move: int | None = None
    cards: list[CardName] | None = None
    faces: list[Any] | None = None
    seed: str | None = None
    order: list[str] | None = None
    data: dict[str, Any] | None = None


decode_entry = msgspec.json.Decoder(Entry).decode
_decode_event = msgspec.json.Decoder(Event).decode
_decode_content = msgspec.json.Decoder(Content).decode


def seal(event: Event, salt: Callable[[], str]) -> Entry:
    public = {
        name: value
        for name in Event.__struct_fields__
        if name != "fact" and (value := getattr(event, name)) is not None and value != []
    }
    secrets = list(_take_secrets(event, public))
    return Entry(
        Raw(canonical(public)), [Part(to, Raw(canonical(content)), salt()) for to, content in secrets]
    )


def _take_secrets(event: Event, public: dict[str, Any]) -> Iterator[tuple[str, Content]]:
    if event.audience is not None:
        data = public["data"] = msgspec.json.decode(event.data)
        yield event.audience, Content(data={name: data.pop(name) for name in event.fact.sealed_fields})
    if event.moves:
        public["moves"] = moves = event.moves.copy()
        for index, move in enumerate(event.moves):
            if move.audience is not None:
                moves[index] = msgspec.structs.replace(move, cards=None, faces=None)
                yield move.audience, Content(index, move.cards, move.faces)
    if (chance := event.chance) is not None:
        public["chance"] = msgspec.structs.replace(chance, seed=None, order=None)
        yield seeds_of(chance.owner), Content(seed=chance.seed, order=chance.order)


def open_entry(entry: Entry, rulebook: Rulebook, viewer: Viewer) -> Event:
    """The event, put together from its public part and only those parts that the viewer is admitted to."""
    event = _decode_event(entry.public)
    for part in entry.sealed:
        if part.salt is not None and viewer.admits(part.audience, event.position):
            _restore(event, _decode_content(part.content))
    event.fact = rulebook.read_fact(event.type, event.version, event.data)
    return event


class _OpenPart(Struct, gc=False):
    content: Content | None = None


class _OpenEntry(Struct, gc=False):
    public: Event
    sealed: tuple[_OpenPart, ...] = ()


_decode_open_entry = msgspec.json.Decoder(_OpenEntry).decode


def open_whole(stored: bytes, rulebook: Rulebook) -> Event:
    """The event with all of its secrets, in one pass over its stored bytes. It is for replay alone."""
    entry = _decode_open_entry(stored)
    event = entry.public
    for part in entry.sealed:
        if part.content is not None:
            _restore(event, part.content)
    event.fact = rulebook.read_fact(event.type, event.version, event.data)
    return event


def _restore(event: Event, content: Content) -> None:
    if content.move is not None:
        move = event.moves[content.move]
        move.cards, move.faces = content.cards, content.faces
    elif content.data is not None:
        event.data = Raw(canonical(msgspec.json.decode(event.data) | content.data))
    elif event.chance is not None:
        event.chance.seed, event.chance.order = content.seed, content.order
