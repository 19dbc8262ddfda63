"""New campaigns that begin with another's events: imports and forks."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from typing import Any, cast

import msgspec
from msgspec import Struct

from domain.campaign.members import MemberAdded, TokenReissued
from domain.campaign.transfers import CampaignForked, CampaignImported, ForkTaken, deal_afresh, record_fork
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import EVERYTHING, NOBODY, Viewer, is_chance
from domain.engine.state import HOST, AnyState
from domain.ledger.caller import Caller
from domain.ledger.followers.past import StoredPast
from domain.ledger.followers.upkeep import catch_up_followers
from domain.ledger.ledger import Ledger
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.erasing import kept_back
from domain.ledger.log.sealing import open_entry, sealed
from domain.ledger.proof.findings import DAMAGE, require
from domain.ledger.proof.replay import Watcher
from domain.ledger.store.entries import Entry, PlacedEntry, SealedPart
from domain.ledger.store.errors import IntegrityError
from domain.ledger.transfer.erasing_forks import carry_erasures, finish_erasures
from domain.ledger.transfer.lines import FULL, BadArchive, Header
from domain.ledger.transfer.spooling import spooled
from domain.ledger.writing.creations import new_campaign_id
from domain.ledger.writing.idempotency import Idempotency
from domain.refusals import Refusal


@dataclass(frozen=True)
class Copy:
    """A new campaign, the head that it was made with, each member's token, and which of them is its GM."""

    campaign: Campaign
    position: int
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
    key: str | None = None,
) -> Copy:
    """Check a full export from end to end, and only then store it. `watchers_for` is given its length."""
    # In two steps, so that the archive's table has been let go before the copy's is loaded.
    return _opened(ledger, *_store_archive(ledger, stream, watchers_for, uploaded, key))


def _store_archive(
    ledger: Ledger,
    stream: "io.BufferedReader[Any]",
    watchers_for: Callable[[int], Sequence[Watcher]],
    uploaded: bool,
    key: str | None,
) -> tuple[str, int, str]:
    """Returns the new campaign's id, the number of events copied, and its GM."""
    with spooled(
        stream, ledger.campaigns.rulebooks, ledger.environment.parse, _require_full, uploaded
    ) as spool:
        withheld = _Withheld()
        past = spool.sound_campaign([withheld, *watchers_for(spool.header.events)])
        source = past.campaign
        record, last_line = source.state.record, spool.line_of(source.head)
        if withheld.last > record.inherited:
            cause = "A secret is withheld here, so this is not a full export."
            raise BadArchive(spool.line_of(withheld.last), cause, "partial-archive")
        gms = [id for id, member in record.members.items() if member.role == "gm" and member.credential]
        if not gms:
            raise BadArchive(last_line, "The campaign has no GM.")
        # Two archives that are sound and end in one checkpoint are the same.
        sent = Idempotency.of(HOST, key, "import-campaign", spool.checkpoint.note) if key else None
        id = new_campaign_id(ledger.store.installation, ledger.environment, sent)
        fact = CampaignImported(source.id, spool.checkpoint.note, str(spool.key), spool.header.following)
        try:
            ref = ledger.environment.referee(past, source.state, HOST, "import-campaign")
            _begin(ledger, ref, id, fact)
        except DAMAGE as error:
            raise BadArchive(last_line, f"Play cannot go on from here ({str(error)[:200]}).") from None
        _store(ledger, id, source.entries(0, source.head), ref)
    return id, source.head, gms[0]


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
        for part in kept_back(entry):
            require(is_chance(part.audience), "A secret is withheld here, so this is not a full export.")
            self.last = event.position


def fork_campaign(
    ledger: Ledger,
    parent: Campaign,
    gm: Caller,
    at: int,
    name: str,
    keep_order: bool,
    key: Idempotency | None = None,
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
    fork = ForkTaken(ledger.environment.entropy(8), name, at, keep_order)
    state, ref = _begin_fork(ledger, parent, gm, fork)
    # The parent comes first, so that no fork can exist without its players being told.
    stored = ledger.writer.execute(
        parent, gm, "fork-campaign", lambda referee: record_fork(referee, fork), key
    )
    if not stored.events:
        # A repeat. The first attempt chose the id and the position, and may not have got any further.
        parent = stored.campaign
        fork = cast(ForkTaken, open_entry(stored.entries[0], parent.rulebook, EVERYTHING).fact)
        state, ref = _begin_fork(ledger, parent, gm, fork)
    _store(ledger, fork.fork, _inheritance(parent, state, keep_order), ref)
    # It may have inherited the gaps of later erasures, even of one made while it was being copied.
    carry_erasures(ledger, ledger.campaigns.get(parent.id), ledger.campaigns.get(fork.fork), fork.at)
    finish_erasures(ledger)
    return _opened(ledger, fork.fork, fork.at, gm.member)


def _begin_fork(ledger: Ledger, parent: Campaign, gm: Caller, fork: ForkTaken) -> tuple[AnyState, AnyReferee]:
    """The state that a fork inherits, and a referee who has recorded its first events."""
    past = StoredPast(ledger.store, parent)
    state = past.state_at(fork.at)
    ref = ledger.environment.referee(past, state, gm.member, "fork-campaign")
    _begin(ledger, ref, fork.fork, CampaignForked(parent.id, fork.name, fork.keep_order))
    then = state.record.members.get(gm.member)
    if not (then and then.credential):
        # The GM joined later than the position, or was revoked at the time.
        own = ledger.membership.new_caller(fork.fork, gm.member)
        added = MemberAdded(gm.member, parent.state.record.members[gm.member].name, "gm", own.credential)
        ref.record(TokenReissued(gm.member, own.credential) if then else added)
    return state, ref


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
        yield Entry(entry.public, [inherited(part, position) for part in entry.sealed], erased=entry.erased)


def _begin(ledger: Ledger, ref: AnyReferee, id: str, fact: Fact) -> None:
    """Record a copy's first events of its own."""
    ref.record(fact)
    for key, member in ref.state.record.members.items():
        if member.credential:
            ref.record(TokenReissued(key, ledger.membership.new_caller(id, key).credential))
    deal_afresh(ref)


def _store(ledger: Ledger, id: str, entries: Iterable[Entry], ref: AnyReferee) -> None:
    """Store the copied entries and the referee's, unless an attempt with the same key has done so."""
    copied = (_placed(id, position, entry) for position, entry in enumerate(entries, 1))
    try:
        ledger.store.log.append_many(chain(copied, sealed(id, ref.events, ledger.environment.entropy)))
    except IntegrityError:
        if ledger.store.log.entry(id, 1) is None:
            raise


def _placed(id: str, position: int, entry: Entry) -> PlacedEntry:
    kind = _decode_kind(entry.public)
    return PlacedEntry.of(id, position, kind.type, kind.version, entry)


def _opened(ledger: Ledger, id: str, copied: int, gm: str) -> Copy:
    """A stored copy, with a token for each credential that it began with."""
    campaign = ledger.campaigns.get(id)
    # Its snapshots, index and tree are made now, so that its first reader does not wait.
    catch_up_followers(ledger.store, campaign)
    own = campaign.read(EVERYTHING, copied, campaign.head)
    first_command = list(takewhile(lambda event: event.command.position == copied + 1, own))
    tokens = {
        fact.member: ledger.tokens.issue(Caller(id, fact.member, fact.credential))
        for event in first_command
        if isinstance(fact := event.fact, MemberAdded | TokenReissued)
        and campaign.state.record.members[fact.member].credential
    }
    return Copy(campaign, first_command[-1].position, tokens, gm)
