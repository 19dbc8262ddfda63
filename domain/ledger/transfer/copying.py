"""New campaigns that begin with another's events: imports and forks."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from domain.campaign.members import MemberAdded, TokenReissued
from domain.campaign.transfers import CampaignForked, CampaignImported, ForkTaken, deal_afresh, record_fork
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import NOBODY, Viewer, is_chance
from domain.engine.state import HOST, AnyState
from domain.ledger.caller import Caller
from domain.ledger.followers.past import StoredPast
from domain.ledger.followers.upkeep import catch_up_followers
from domain.ledger.ledger import Ledger
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.sealing import sealed
from domain.ledger.proof.findings import DAMAGE, require
from domain.ledger.proof.replay import Watcher
from domain.ledger.store.entries import Entry, PlacedEntry, SealedPart
from domain.ledger.transfer.lines import FULL, BadArchive, Header
from domain.ledger.transfer.spooling import spooled
from domain.refusals import Refusal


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


def import_archive(
    ledger: Ledger,
    stream: "io.BufferedReader[Any]",
    watchers_for: Callable[[int], Sequence[Watcher]],
    uploaded: bool = False,
) -> Copy:
    """Check a full export from end to end, and only then store it. `watchers_for` is given its length."""
    with spooled(stream, ledger.campaigns.rulebooks, _require_full, uploaded) as spool:
        withheld = _Withheld()
        past = spool.sound_campaign([withheld, *watchers_for(spool.header.events)])
        source = past.campaign
        record, last_line = source.state.record, spool.line_of(source.head)
        if withheld.last > record.inherited:
            cause = "A secret is withheld here, so this is not a full export."
            raise BadArchive(spool.line_of(withheld.last), cause, "partial-archive")
        gms = [key for key, member in record.members.items() if member.role == "gm" and member.credential]
        if not gms:
            raise BadArchive(last_line, "The campaign has no GM.")
        id = ledger.environment.entropy(8)
        fact = CampaignImported(source.id, spool.checkpoint.note, str(spool.key), spool.header.following)
        try:
            ref = ledger.environment.referee(past, source.state, HOST, "import-campaign")
            callers = _begin(ledger, ref, id, fact)
        except DAMAGE as error:
            raise BadArchive(last_line, f"Play cannot go on from here ({str(error)[:200]}).") from None
        tokens = _store(ledger, id, source.entries(0, source.head), ref, callers)
    return Copy(_loaded(ledger, id), tokens, gms[0])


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
                require(is_chance(part.audience), "A secret is withheld here, so this is not a full export.")
                self.last = event.position


def fork_campaign(ledger: Ledger, parent: Campaign, gm: Caller, at: int, name: str, keep_order: bool) -> Copy:
    """Fork at a position or, if that is inside a command, at the end of the command."""
    parent.require_position(at)
    while not parent.ends_command(at):
        at += 1
    if keep_order and at <= parent.state.record.inherited:
        raise Refusal(
            "inherited",
            f"This fork does not hold the decks' order at position {at}. Fork its parent instead.",
        )
    past = StoredPast(ledger.store, parent)
    id, state = ledger.environment.entropy(8), past.state_at(at)
    ref = ledger.environment.referee(past, state, gm.member, "fork-campaign")
    callers = _begin(ledger, ref, id, CampaignForked(parent.id, name, keep_order))
    if gm.member not in callers:
        # The GM joined later than the position, or was revoked at the time.
        own = callers[gm.member] = ledger.membership.new_caller(id, gm.member)
        added = MemberAdded(gm.member, parent.state.record.members[gm.member].name, "gm", own.credential)
        ref.record(TokenReissued(gm.member, own.credential) if gm.member in state.record.members else added)
    # The parent comes first, so that no fork can exist without its players being told.
    taken = ForkTaken(id, name, at, keep_order)
    ledger.writer.execute(parent, gm, "fork-campaign", lambda referee: record_fork(referee, taken))
    tokens = _store(ledger, id, _inheritance(parent, state, keep_order), ref, callers)
    return Copy(_loaded(ledger, id), tokens, gm.member)


def _inheritance(parent: Campaign, state: AnyState, keep_order: bool) -> Iterator[Entry]:
    """The parent's entries, with only a digest of whatever would tell the parent's future."""
    anyone = Viewer.of(state.record, None)

    def inherited(part: SealedPart, position: int) -> SealedPart:
        orders = keep_order and part.audience != NOBODY
        return (
            part
            if orders or not is_chance(part.audience) or anyone.admits(part.audience, position)
            else part.withheld()
        )

    for position, entry in enumerate(parent.entries(0, state.position), 1):
        yield Entry(entry.public, [inherited(part, position) for part in entry.sealed])


def _begin(ledger: Ledger, ref: AnyReferee, id: str, fact: Fact) -> dict[str, Caller]:
    """Record a copy's first events of its own, and return the new credentials that they announce."""
    ref.record(fact)
    members = ref.state.record.members
    callers = {key: ledger.membership.new_caller(id, key) for key in members if members[key].credential}
    for member, caller in callers.items():
        ref.record(TokenReissued(member, caller.credential))
    deal_afresh(ref)
    return callers


def _store(
    ledger: Ledger, id: str, entries: Iterable[Entry], ref: AnyReferee, callers: dict[str, Caller]
) -> dict[str, str]:
    """Store the copied entries and the referee's in one transaction, and return each member's token."""
    tokens = {member: ledger.tokens.issue(caller) for member, caller in callers.items()}
    copied = (_placed(id, position, entry) for position, entry in enumerate(entries, 1))
    ledger.store.log.append_many(chain(copied, sealed(id, ref.events, ledger.environment.entropy)))
    return tokens


def _placed(id: str, position: int, entry: Entry) -> PlacedEntry:
    kind = _decode_kind(entry.public)
    return PlacedEntry.of(id, position, kind.type, kind.version, entry)


def _loaded(ledger: Ledger, id: str) -> Campaign:
    """The campaign with its snapshots, index and tree made, so that its first reader does not wait."""
    campaign = ledger.campaigns.get(id)
    catch_up_followers(ledger.store, campaign)
    return campaign
