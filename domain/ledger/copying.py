"""New campaigns that begin with another's events: imports and forks."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import msgspec
from msgspec import Struct

from domain.campaign.copies import CampaignForked, CampaignImported, ForkTaken, deal_afresh, record_fork
from domain.campaign.events import Event, Fact
from domain.campaign.members import MemberAdded, TokenReissued
from domain.campaign.referee import AnyReferee
from domain.campaign.secrecy import NOBODY, Viewer, seeds_of
from domain.campaign.state import HOST, AnyState
from domain.ledger.archives.lines import FULL, BadArchive, Header
from domain.ledger.archives.spooling import Spool, spooled
from domain.ledger.campaign import Campaign
from domain.ledger.entries import Entry, Part
from domain.ledger.ledger import Ledger
from domain.ledger.log import Filed
from domain.ledger.membership import new_credential
from domain.ledger.tokens import Credential
from domain.ledger.verification.findings import DAMAGE, require
from domain.ledger.verification.replay import Watcher
from domain.ledger.verification.verdicts import NewerEvent, verify_archive
from domain.refusals import Refusal

_BATCH = 1_000


@dataclass(frozen=True)
class Copy:
    """A new campaign, the new token of each member who has one, and which of them is its GM."""

    campaign: Campaign
    tokens: dict[str, str]
    gm: str


class _Kind(Struct, gc=False):
    type: str
    version: int


_decode_kind = msgspec.json.Decoder(_Kind).decode


def sound_campaign(spool: Spool, watchers: Sequence[Watcher] = ()) -> Campaign:
    """The campaign in an archive, unless it fails verification."""
    try:
        verdict = verify_archive(spool, watchers=watchers)
    except NewerEvent as newer:
        raise BadArchive(spool.line_of(newer.position), newer.cause, "newer-archive") from None
    failures = sorted(verdict.findings.failures, key=lambda failure: failure.position is None)
    if failures or verdict.campaign is None:
        position, cause = failures[0].position, failures[0].cause
        line = spool.line_of(position or spool.header.events + 1)
        raise BadArchive(line, f"Event {position} cannot be true. {cause}" if position else cause)
    return verdict.campaign


def import_archive(ledger: Ledger, stream: "io.BufferedReader[Any]", watchers: Sequence[Watcher]) -> Copy:
    """Check a full export from end to end, and only then store it."""
    with spooled(stream, ledger.rulebooks.values(), _require_full) as spool:
        withheld = _Withheld()
        source = sound_campaign(spool, [withheld, *watchers])
        record, last_line = source.state.record, spool.line_of(source.head)
        if withheld.last > record.inherited:
            cause = "A secret is withheld here, so this is not a full export."
            raise BadArchive(spool.line_of(withheld.last), cause, "partial-archive")
        gms = [key for key, member in record.members.items() if member.role == "gm" and member.credential]
        if not gms:
            raise BadArchive(last_line, "The campaign has no GM.")
        id, fact = ledger.entropy(8), CampaignImported(source.id, spool.checkpoint.note, str(spool.key))
        try:
            ref = ledger.referee(source, source.state, HOST, "import-campaign")
            credentials = _begin(ledger, ref, id, fact)
        except DAMAGE as error:
            raise BadArchive(last_line, f"Play cannot go on from here ({str(error)[:200]}).") from None
        tokens = _store(ledger, id, source.entries(0, source.head), ref, credentials)
    return Copy(_settled(ledger, id), tokens, gms[0])


def _require_full(line: int, header: Header) -> None:
    if header.view != FULL:
        cause = (
            "This export holds only one member's view, so the campaign cannot be restored from it. "
            "Ask the GM for a full export."
        )
        raise BadArchive(line, cause, "partial-archive")


class _Withheld:
    """Finds the last secret that is left out. A fork's export may lack the chance that it inherited."""

    last = 0

    def __call__(self, entry: Entry, event: Event, state: AnyState) -> None:
        for part in entry.sealed:
            if part.salt is None:
                require(_is_chance(part), "A secret is withheld here, so this is not a full export.")
                self.last = event.position


def _is_chance(part: Part) -> bool:
    return part.audience == NOBODY or part.audience.startswith(seeds_of(""))


def fork_campaign(
    ledger: Ledger, parent: Campaign, gm: Credential, at: int, name: str, keep_order: bool
) -> Copy:
    """Fork at a position or, if that is inside a command, at the end of the command."""
    parent.require_position(at)
    while not parent.ends_command(at):
        at += 1
    if keep_order and at <= parent.state.record.inherited:
        raise Refusal(
            "inherited",
            f"This fork does not hold the decks' order at position {at}. Fork its parent instead.",
        )
    id, state = ledger.entropy(8), parent.state_at(at)
    ref = ledger.referee(parent, state, gm.member, "fork-campaign")
    credentials = _begin(ledger, ref, id, CampaignForked(parent.id, name, keep_order))
    if gm.member not in credentials:
        # The GM joined later than the position, or was revoked at the time.
        own = credentials[gm.member] = new_credential(ledger, id, gm.member)
        added = MemberAdded(gm.member, parent.state.record.members[gm.member].name, "gm", own.id)
        ref.record(TokenReissued(gm.member, own.id) if gm.member in state.record.members else added)
    # The parent comes first, so that no fork can exist without its players being told.
    taken = ForkTaken(id, name, at, keep_order)
    ledger.execute(parent, gm, "fork-campaign", lambda referee: record_fork(referee, taken))
    tokens = _store(ledger, id, _inheritance(parent, state, keep_order), ref, credentials)
    return Copy(_settled(ledger, id), tokens, gm.member)


def _inheritance(parent: Campaign, state: AnyState, keep_order: bool) -> Iterator[Entry]:
    """The parent's entries, with only a digest of whatever would tell the parent's future."""
    anyone = Viewer.of(state.record, None)

    def inherited(part: Part, position: int) -> Part:
        orders = keep_order and part.audience != NOBODY
        return (
            part
            if orders or not _is_chance(part) or anyone.admits(part.audience, position)
            else part.withheld()
        )

    for position, entry in enumerate(parent.entries(0, state.position), 1):
        yield Entry(entry.public, [inherited(part, position) for part in entry.sealed])


def _begin(ledger: Ledger, ref: AnyReferee, id: str, fact: Fact) -> dict[str, Credential]:
    """Record a copy's first events of its own, and return the credentials that they announce."""
    ref.record(fact)
    members = ref.state.record.members
    credentials = {key: new_credential(ledger, id, key) for key in members if members[key].credential}
    for member, credential in credentials.items():
        ref.record(TokenReissued(member, credential.id))
    deal_afresh(ref)
    return credentials


def _store(
    ledger: Ledger, id: str, entries: Iterable[Entry], ref: AnyReferee, credentials: dict[str, Credential]
) -> dict[str, str]:
    """Store the copied entries and the referee's in one transaction, and return each member's token."""
    tokens = {member: ledger.tokens.issue(credential) for member, credential in credentials.items()}
    copied = (_filed(id, position, entry) for position, entry in enumerate(entries, 1))
    stored = map(ledger.log.mapper.to_stored_event, chain(copied, ledger.sealed(id, ref)))
    with ledger.database.transaction() as transaction:
        while batch := list(islice(stored, _BATCH)):
            transaction.append(batch)
    return tokens


def _filed(id: str, position: int, entry: Entry) -> Filed:
    kind = _decode_kind(entry.public)
    return Filed.of(id, position, kind.type, kind.version, entry)


def _settled(ledger: Ledger, id: str) -> Campaign:
    """The campaign with its snapshots, index and tree made, so that its first reader does not wait."""
    campaign = ledger.campaign(id)
    campaign.index()
    campaign.tree(campaign.head)
    return campaign
