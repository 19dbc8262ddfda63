"""Takes texts out of stored entries. A leaf, and so every checkpoint, stays as it was."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from domain.campaign.erasure.facts import TextErased
from domain.engine.events import Event
from domain.engine.secrecy import EVERYTHING
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.sealing import decode_event
from domain.ledger.store.entries import Entry, PlacedEntry, SealedPart

# By position, the pointers of the texts to erase.
Erasures = dict[int, set[str]]


def erasures_of(facts: Iterable[TextErased]) -> Erasures:
    erasures: Erasures = defaultdict(set)
    for fact in facts:
        for position, pointer in fact.places:
            erasures[position].add(pointer)
    return erasures


def append_erasure(campaign: Campaign, events: Sequence[Event], placed: Sequence[PlacedEntry]) -> None:
    """Store a command that erases, and take its texts out of the earlier entries in the same commit."""
    erasures = erasures_of(event.fact for event in events if isinstance(event.fact, TextErased))
    changes, stale_from = dict[int, Callable[[Entry], Entry]](), campaign.head + 1
    for event in campaign.pick(EVERYTHING, erasures):
        # The digest of a command's body is in its first entry.
        for position in (event.command.position, event.position):
            changes[position] = partial(_without_texts, pointers=erasures.get(position, ()))
        if event.fact.of_play or event.fact.prose_in_state:
            stale_from = min(stale_from, event.position)
    campaign.log.append_erasure(placed, changes, stale_from)


def _without_texts(entry: Entry, pointers: Iterable[str]) -> Entry:
    # A receipt's digest has no salt, so a short text could be guessed from it.
    return replace(erased(entry, pointers), receipt=entry.receipt and replace(entry.receipt, body=None))


def erasure_in(entry: Entry) -> TextErased | None:
    """For a pass over a log that nobody vouches for, before its events are read in full."""
    if TextErased.stored_as.encode() not in bytes(entry.public):
        return None
    try:
        event = decode_event(entry.public)
        return (
            msgspec.json.decode(event.data, type=TextErased) if event.type == TextErased.stored_as else None
        )
    except msgspec.DecodeError:
        return None


def erased(entry: Entry, pointers: Iterable[str]) -> Entry:
    """The entry with only a digest of each of these texts. One that has no sealed part is only marked."""
    marked = replace(entry, erased=sorted({*entry.erased, *pointers}))
    gone = _erased_parts(marked)
    return replace(marked, sealed=[p.withheld() if n in gone else p for n, p in enumerate(entry.sealed)])


def kept_back(entry: Entry) -> Iterator[SealedPart]:
    """The sealed parts that this copy of the log withholds, though they have not been erased."""
    gone = _erased_parts(entry) if entry.erased else ()
    return (part for index, part in enumerate(entry.sealed) if part.salt is None and index not in gone)


def _erased_parts(entry: Entry) -> set[int]:
    pointers = _last_parts(decode_event(entry.public))
    numbered = enumerate(pointers, len(entry.sealed) - len(pointers))
    return {index for index, pointer in numbered if pointer in entry.erased}


def _last_parts(public: Event) -> list[str | None]:
    """For each sealed part from the command's body on, the pointer of the text in it, if any."""
    of_body = [part.words and f"/body{part.words}" for part in (public.sent.parts if public.sent else ())]
    return [*of_body, *(f"/data{pointer}" for pointer in public.words)]
