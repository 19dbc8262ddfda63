"""Splits an event into its public and sealed parts, and puts it together again for one reader."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from domain.cards.card import CardName
from domain.engine.events import Event
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import Viewer, seeds_of
from domain.ledger.store.entries import Entry, PlacedEntry, SealedPart, canonical


class Content(Struct, omit_defaults=True, gc=False):
    """What a sealed part holds: a move's cards, a seed and its order, or fields of the data or the body."""

    move: int | None = None
    cards: list[CardName] | None = None
    faces: list[Any] | None = None
    seed: str | None = None
    order: list[str] | None = None
    data: dict[str, Any] | None = None
    part: int | None = None
    fields: dict[str, Any] | None = None


decode_event = msgspec.json.Decoder(Event).decode
decode_content = msgspec.json.Decoder(Content).decode


def sealed(campaign: str, events: Iterable[Event], entropy: Callable[[int], str]) -> list[PlacedEntry]:
    """Events as they are stored. `entropy` gives the salts."""
    return [PlacedEntry.of(campaign, e.position, e.type, e.version, _seal(e, entropy)) for e in events]


def _seal(event: Event, entropy: Callable[[int], str]) -> Entry:
    public = {
        name: value
        for name in Event.__struct_fields__
        if name != "fact" and (value := getattr(event, name)) is not None and value != []
    }
    secrets = list(_take_secrets(event, public))
    return Entry(
        Raw(canonical(public)),
        [SealedPart(to, Raw(canonical(content)), entropy(16)) for to, content in secrets],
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
    if (sent := event.sent) is not None and sent.parts:
        parts = [msgspec.structs.replace(part, fields=None) for part in sent.parts]
        public["sent"] = msgspec.structs.replace(sent, parts=parts)
        for index, part in enumerate(sent.parts):
            yield part.audience, Content(part=index, fields=part.fields)


def open_entry(entry: Entry, rulebook: Rulebook, viewer: Viewer) -> Event:
    """The event, put together from its public part and only those parts that the viewer is admitted to."""
    event = decode_event(entry.public)
    for part in entry.sealed:
        if part.salt is not None and viewer.admits(part.audience, event.position):
            _restore(event, decode_content(part.content))
    event.fact = rulebook.fact_reader.read(event.type, event.version, event.data)
    return event


class _OpenPart(Struct, gc=False):
    content: Content | None = None


class _OpenEntry(Struct, gc=False):
    public: Event
    sealed: tuple[_OpenPart, ...] = ()


_decode_open_entry = msgspec.json.Decoder(_OpenEntry).decode


def open_whole(rulebook: Rulebook, stored: bytes) -> Event:
    """The event with all of its secrets, in one pass over its stored bytes. It is for replay alone."""
    entry = _decode_open_entry(stored)
    event = entry.public
    for part in entry.sealed:
        if part.content is not None:
            _restore(event, part.content)
    event.fact = rulebook.fact_reader.read(event.type, event.version, event.data)
    return event


def _restore(event: Event, content: Content) -> None:
    if content.move is not None:
        move = event.moves[content.move]
        move.cards, move.faces = content.cards, content.faces
    elif content.part is not None and event.sent is not None:
        event.sent.parts[content.part].fields = content.fields
    elif content.data is not None:
        event.data = Raw(canonical(msgspec.json.decode(event.data) | content.data))
    elif event.chance is not None:
        event.chance.seed, event.chance.order = content.seed, content.order
