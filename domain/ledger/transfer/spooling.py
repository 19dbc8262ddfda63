"""Reads an archive, which nobody vouches for, into a scratch database."""

import io
import json
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from msgspec import Raw

from domain import limits
from domain.campaign.erasure.facts import TextErased
from domain.engine.rulebook import Rulebook
from domain.engine.state import AnyState
from domain.ledger.followers.past import StoredPast
from domain.ledger.followers.tree import leaf_hash
from domain.ledger.log.erasing import erased, erasure_in, erasures_of
from domain.ledger.proof.checkpoints import Checkpoint, PublicKey, checkpoints_in, origin_of
from domain.ledger.proof.findings import Findings
from domain.ledger.proof.judging import Parse
from domain.ledger.proof.replay import Watcher
from domain.ledger.proof.verification import NewerEvent, Verification
from domain.ledger.store.entries import Entry, PlacedEntry, SealedPart, canonical
from domain.ledger.store.log import Log
from domain.ledger.store.store import Store, scratch_store
from domain.ledger.transfer.lines import (
    FORMAT,
    FULL,
    VERSION,
    AlteredArchive,
    BadArchive,
    Header,
    Line,
    PartLine,
)
from domain.ledger.transfer.unpacking import numbered_lines
from domain.refusals import Refusal

_BATCH_BYTES = 2_097_152
_NOT_JSON = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_REPEATED_KEY = "It gives two values for one key, so that two programs could read it differently."

_decode_line = msgspec.json.Decoder(Line).decode


@dataclass(frozen=True)
class Spool:
    """An archive whose events are all there, in order, and match their hashes. No more is known of it."""

    store: Store
    rulebooks: Mapping[str, Rulebook]
    parse: Parse
    header: Header
    key: PublicKey
    checkpoint: Checkpoint
    # A position and its line number, at each place where blank lines change the offset between them.
    _lines: list[tuple[int, int]] = field(repr=False)

    def line_of(self, position: int) -> int:
        """The line of an event or, for the position after the last, of the checkpoint."""
        known, line = self._lines[bisect_right(self._lines, position, key=lambda pair: pair[0]) - 1]
        return line + position - known

    def verify(
        self,
        key: PublicKey | None = None,
        kept: Sequence[Checkpoint] = (),
        watchers: Sequence[Watcher] = (),
        own_cuts: Sequence[str] = (),
        find_view: Callable[[AnyState], str | None] = lambda state: None,
    ) -> Findings:
        """Without a `key` the archive's own is taken, and likewise its view if `find_view` names none."""
        header, verification = self.header, self._checked(key, kept, watchers, own_cuts)
        if verification.campaign:
            state, withheld = verification.campaign.state, verification.withheld
            if view := find_view(state):
                withheld.check_view(state, view, None, asked=True)
            elif header.view == FULL:
                withheld.check_full(state)
            else:
                withheld.check_view(state, header.view, header.exported_by, asked=False)
        return verification.findings

    def _checked(
        self,
        key: PublicKey | None,
        kept: Sequence[Checkpoint],
        watchers: Sequence[Watcher],
        cuts: Sequence[str],
    ) -> Verification:
        findings = Findings(
            campaign=self.header.campaign, key=str(key or self.key), key_source="given" if key else "file"
        )
        verification = Verification(self.store, self.rulebooks, self.parse, findings, kept, cuts)
        verification.check_signed(self.checkpoint, self.header.following, watchers)
        return verification

    def sound_campaign(self, watchers: Sequence[Watcher] = ()) -> StoredPast:
        """The campaign in the archive, unless it fails verification."""
        try:
            verified = self._checked(None, (), watchers, ())
        except NewerEvent as newer:
            raise BadArchive(self.line_of(newer.position), newer.cause, "newer-archive") from None
        failures = sorted(verified.findings.failures, key=lambda failure: failure.position is None)
        if failures or verified.campaign is None:
            position, cause = failures[0].position, failures[0].cause
            line = self.line_of(position or self.header.events + 1)
            raise BadArchive(line, f"Event {position} cannot be true. {cause}" if position else cause)
        return StoredPast(self.store, verified.campaign)


@contextmanager
def spooled(
    stream: "io.BufferedReader[Any]",
    rulebooks: Mapping[str, Rulebook],
    parse: Parse,
    admit: Callable[[int, Header], None] = lambda line, header: None,
    uploaded: bool = False,
) -> Iterator[Spool]:
    """`admit` may refuse the header, given its line, before the rest is read."""
    lines = numbered_lines(stream, uploaded)
    number, text = next(lines, (1, b""))
    header, key = _header(number, text)
    admit(number, header)
    with scratch_store() as store:
        places = [(0, number)]
        checkpoint = _store(lines, header, store.log, places)
        yield Spool(store, rulebooks, parse, header, key, checkpoint, places)


def _header(number: int, text: bytes) -> tuple[Header, PublicKey]:
    try:
        values, ambiguous = msgspec.json.decode(text), _repeats_a_key(text)
    except _NOT_JSON:
        values, ambiguous = None, False
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        cause = (
            f'This is no Cardledger archive, which is UTF-8 and starts with a line {{"format":"{FORMAT}",…}}.'
        )
        raise BadArchive(number, cause, "not-an-archive")
    if isinstance(version := values.get("version"), int) and version > VERSION:
        cause = f"This archive has version {version}, and this release reads {VERSION}. Upgrade Cardledger."
        raise BadArchive(number, cause, "newer-archive")
    if ambiguous:
        raise BadArchive(number, f"The header is damaged. {_REPEATED_KEY}")
    try:
        header = msgspec.convert(values, Header)
        return header, PublicKey.parse(header.key)
    except (msgspec.ValidationError, Refusal) as error:
        raise BadArchive(number, f"The header is damaged: {str(error).rstrip('.')}.") from None


def _store(
    lines: Iterator[tuple[int, bytes]], header: Header, log: Log, places: list[tuple[int, int]]
) -> Checkpoint:
    batch: list[PlacedEntry] = []
    number, size, erasures = places[0][1], 0, list[TextErased]()
    for position, (number, text) in enumerate(lines, 1):
        if number - position != places[-1][1] - places[-1][0]:
            places.append((position, number))
        try:
            line = _decode_line(text)
            # A line that is spelled just as an export spells it has no key twice.
            ambiguous = canonical(line) != text and _repeats_a_key(text)
        except _NOT_JSON as error:
            raise BadArchive(number, f"It is damaged or cut short: {error}.") from None
        if ambiguous:
            raise AlteredArchive(number, position, _REPEATED_KEY)
        if line.checkpoint is not None and line.public is None:
            checkpoint = _closing(number, line.checkpoint, header, position - 1)
            if extra := next(lines, None):
                raise BadArchive(extra[0], "Something follows the checkpoint, which ends an archive.")
            log.append(batch)
            _erase(log, header.campaign, erasures)
            return checkpoint
        batch.append(_placed(number, line, header.campaign, position))
        erasures += filter(None, [erasure_in(batch[-1].entry)])
        if (size := size + len(text)) > _BATCH_BYTES:
            log.append(batch)
            batch, size = [], 0
    raise BadArchive(number, "The archive is cut short: it ends here, with no checkpoint.")


def _erase(log: Log, campaign: str, erasures: Sequence[TextErased]) -> None:
    """An archive does not mark its erased texts, as its erasures name them."""

    def marked(entry: Entry, pointers: set[str]) -> Entry:
        # Verification finds an entry that is not an event, and names its line.
        with suppress(msgspec.DecodeError):
            return erased(entry, pointers)
        return entry

    named = {at: pointers for at, pointers in erasures_of(erasures).items() if 0 < at <= limits.POSITION}
    log.erase(campaign, {at: partial(marked, pointers=pointers) for at, pointers in named.items()})


def _repeats_a_key(text: bytes) -> bool:
    repeated = False

    def note(pairs: list[tuple[str, Any]]) -> None:
        nonlocal repeated
        repeated |= len(dict(pairs)) < len(pairs)

    json.loads(text, object_pairs_hook=note, parse_int=str)
    return repeated


def _placed(number: int, line: Line, campaign: str, position: int) -> PlacedEntry:
    match line.public:
        case {"position": int(claimed), "type": str(name), "version": int(version)} if line.hash:
            pass
        case _:
            raise BadArchive(number, "An event needs a hash, and a public position, type and version.")
    if claimed != position:
        cause = f"Event {claimed} stands where event {position} belongs: one was dropped, moved or inserted."
        raise AlteredArchive(number, position, cause)
    # Encoding again makes the hash blind to key order, spaces and escapes.
    entry = Entry(Raw(canonical(line.public)), [_part(number, part) for part in line.sealed or ()])
    if leaf_hash(entry.leaf()).hex() != line.hash:
        cause = (
            f"Event {position}, or one of its secrets, was changed: it does not match its hash. "
            "If another program has saved this file, export it again."
        )
        raise AlteredArchive(number, position, cause)
    return PlacedEntry.of(campaign, position, name, version, entry)


def _part(number: int, part: PartLine) -> SealedPart:
    if part.digest is None and part.content is not None and part.salt is not None:
        return SealedPart(part.audience, Raw(canonical(part.content)), part.salt)
    if part.digest is not None and part.content is None and part.salt is None:
        return SealedPart(part.audience, digest=part.digest)
    raise BadArchive(number, "A sealed part has either its content and salt, or its digest.")


def _closing(number: int, note: str, header: Header, events: int) -> Checkpoint:
    try:
        (checkpoint,) = checkpoints_in(note[:10_000])
    except (Refusal, ValueError):
        raise BadArchive(number, "The checkpoint is damaged.") from None
    if checkpoint.size != events:
        cause = f"The checkpoint is for {checkpoint.size} events, and the archive holds {events}."
        raise AlteredArchive(number, min(checkpoint.size, events) + 1, cause)
    if (checkpoint.origin, events) != (origin_of(header.campaign), header.events):
        raise BadArchive(number, "The checkpoint and the header differ on the campaign or its length.")
    return checkpoint
