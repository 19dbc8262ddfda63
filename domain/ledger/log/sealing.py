"""Splits an event into its public and sealed parts, and puts it together again for one reader."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from domain.cards.card import CardName
from domain.engine.events import Event
from domain.engine.prose import ERASED, replace_text
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import EVERYONE, EVERYTHING, Viewer, seeds_of
from domain.ledger.store.entries import Entry, PlacedEntry, SealedPart, canonical


class Content(Struct, omit_defaults=True, gc=False):
    """A sealed part holds a move's cards, a seed and its order, fields of the data or body, or a text."""

    move: int | None = None
    cards: list[CardName] | None = None
    faces: list[Any] | None = None
    seed: str | None = None
    order: list[str] | None = None
    data: dict[str, Any] | None = None
    part: int | None = None
    fields: dict[str, Any] | None = None
    at: str | None = None
    text: str | None = None


decode_event = msgspec.json.Decoder(Event).decode
decode_content = msgspec.json.Decoder(Content).decode


def sealed(campaign: str, events: Iterable[Event], entropy: Callable[[int], str]) -> list[PlacedEntry]:
    """Events as they are stored. `entropy` gives the salts."""
    return [PlacedEntry.of(campaign, e.position, e.type, e.version, _seal(e, entropy)) for e in events]


def _seal(event: Event, entropy: Callable[[int], str]) -> Entry:
    public = {
        name: value
        for name in Event.__struct_fields__
        if name not in ("fact", "erased") and (value := getattr(event, name)) is not None and value != []
    }
    secrets = list(_take_secrets(event, public))
    return Entry(
        Raw(canonical(public)),
        [SealedPart(to, Raw(canonical(content)), entropy(16)) for to, content in secrets],
    )


def _take_secrets(event: Event, public: dict[str, Any]) -> Iterator[tuple[str, Content]]:
    if (prose := event.prose()) or event.audience is not None:
        data = public["data"] = msgspec.json.decode(event.data)
    for pointer in prose:
        replace_text(data, pointer, "")
    if event.audience is not None:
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
    if prose:
        public["words"] = [*prose]
        for pointer, text in prose.items():
            yield audience_of_words(event, pointer), Content(at=pointer, text=text)


def audience_of_words(event: Event, pointer: str) -> str:
    """That of the field which they lie in."""
    in_sealed_field = pointer.split("/")[1] in event.fact.sealed_fields
    return event.audience if event.audience and in_sealed_field else EVERYONE


def open_entry(entry: Entry, rulebook: Rulebook, viewer: Viewer) -> Event:
    """The event, put together from its public part and only those parts that the viewer is admitted to."""
    event = decode_event(entry.public)
    for part in entry.sealed:
        if part.salt is not None and viewer.admits(part.audience, event.position):
            _restore(event, decode_content(part.content))
    event.erased = entry.erased
    if entry.erased:
        _mark_erased(event, viewer)
    event.fact = rulebook.fact_reader.read(event.type, event.version, event.data)
    return event


class _OpenPart(Struct, gc=False):
    content: Content | None = None


class _OpenEntry(Struct, gc=False):
    public: Event
    sealed: tuple[_OpenPart, ...] = ()
    erased: tuple[str, ...] = ()


_decode_open_entry = msgspec.json.Decoder(_OpenEntry).decode


def open_whole(rulebook: Rulebook, stored: bytes) -> Event:
    """The event with all of its secrets, in one pass over its stored bytes. It is for replay alone."""
    entry = _decode_open_entry(stored)
    event = entry.public
    for part in entry.sealed:
        if part.content is not None:
            _restore(event, part.content)
    if entry.erased:
        event.erased = entry.erased
        _mark_erased(event, EVERYTHING)
    event.fact = rulebook.fact_reader.read(event.type, event.version, event.data)
    return event


def _restore(event: Event, content: Content) -> None:
    if content.move is not None:
        move = event.moves[content.move]
        move.cards, move.faces = content.cards, content.faces
    elif content.part is not None and event.sent is not None:
        event.sent.parts[content.part].fields = content.fields
    elif content.at is not None:
        _put_texts(event, {content.at: content.text or ""})
    elif content.data is not None:
        event.data = Raw(canonical(msgspec.json.decode(event.data) | content.data))
    elif event.chance is not None:
        event.chance.seed, event.chance.order = content.seed, content.order


def _mark_erased(event: Event, viewer: Viewer) -> None:
    """This also hides the text that release 1.0 stored in the clear."""
    _put_texts(event, {p.removeprefix("/data"): ERASED for p in event.erased if p.startswith("/data/")})
    for part in event.sent.parts if event.sent else ():
        if (
            part.words
            and f"/body{part.words}" in event.erased
            and viewer.admits(part.audience, event.position)
        ):
            part.fields = {part.words: ERASED}


def _put_texts(event: Event, texts: dict[str, str]) -> None:
    data = msgspec.json.decode(event.data)
    for pointer, text in texts.items():
        replace_text(data, pointer, text)
    event.data = Raw(canonical(data))
