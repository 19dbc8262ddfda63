"""The whole check, of an archive or of a campaign in a database."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from domain.campaign.events import Event
from domain.campaign.rulebook import UnreadableEvent
from domain.campaign.secrecy import Viewer
from domain.campaign.state import AnyState
from domain.ledger.archives.spooling import Spool
from domain.ledger.campaign import Campaign
from domain.ledger.checkpoints import Checkpoint, PublicKey, origin_of
from domain.ledger.entries import Entry
from domain.ledger.ledger import Ledger
from domain.ledger.merkle import Frontier, saved_frontiers
from domain.ledger.snapshots import Snapshots
from domain.ledger.verification.findings import DAMAGE, Failure, Findings, KeptCheckpoint
from domain.ledger.verification.replay import Watcher, replay, rewind_target
from domain.refusals import Refusal

_REBUILD = "`cardledger rebuild` makes it again from the events."


class NewerEvent(Refusal):
    """The log is whole, as far as this release can read it."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__("newer-event", f"Position {position}: {cause}")
        self.position = position
        self.cause = cause


@dataclass(frozen=True)
class Verdict:
    """`campaign` is at the head, and is None if its events do not replay."""

    findings: Findings
    campaign: Campaign | None


@dataclass
class _Tree:
    frontier: Frontier = field(default_factory=Frontier)
    roots: dict[int, bytes] = field(default_factory=dict)
    rewind_targets: set[int] = field(default_factory=set)


def verify_archive(
    spool: Spool,
    key: PublicKey | None = None,
    kept: Sequence[Checkpoint] = (),
    watchers: Sequence[Watcher] = (),
) -> Verdict:
    """Without a `key`, the archive's own is taken."""
    ledger, signer = spool.ledger, key or spool.key
    findings = Findings(
        campaign=spool.header.campaign, key=str(signer), key_source="given" if key else "file"
    )
    tree = _hash(ledger, findings, kept, lambda frontier: None)
    if tree.frontier.root() != spool.checkpoint.root:
        cause = "The events are not those that the archive's checkpoint was signed for."
        findings.failures.append(Failure("root", None, cause))
    if not spool.checkpoint.is_signed_by(signer):
        cause = f"The archive's checkpoint is not signed with the key {signer}."
        findings.failures.append(Failure("signature", None, cause))
    _compare(kept, tree, signer, findings)
    campaign = _replay(ledger, tree, findings, watchers)
    if campaign and (position := _first_withheld_opening(campaign)):
        cause = "It was unsealed for everyone, and yet the archive withholds it."
        findings.failures.append(Failure("events", position, cause))
    return Verdict(findings, campaign)


def verify_stored(
    ledger: Ledger,
    id: str,
    key: PublicKey,
    kept: Sequence[Checkpoint] = (),
    watchers: Sequence[Watcher] = (),
) -> Verdict:
    """Check a campaign's events, and the snapshots and the tree that the server answers from."""
    findings = Findings(campaign=id, key=str(key), key_source="database")
    saved = saved_frontiers(ledger.database, id)

    def check_saved(frontier: Frontier) -> None:
        if frontier.size in saved and saved.pop(frontier.size) != b"".join(frontier.hashes):
            cause = (
                f"The events up to position {frontier.size} are not those of the tree that was saved there."
            )
            findings.failures.append(Failure("root", None, cause))
            saved.clear()

    tree = _hash(ledger, findings, kept, check_saved)
    if saved and not findings.failures:
        cause = f"A tree was saved at position {max(saved)}, and the log ends before that."
        findings.failures.append(Failure("root", findings.events + 1, cause))
    _compare(kept, tree, key, findings)
    watchers = [*watchers, _SnapshotCheck(ledger, findings)]
    return Verdict(findings, _replay(ledger, tree, findings, watchers))


def _hash(
    ledger: Ledger, findings: Findings, kept: Sequence[Checkpoint], visit: Callable[[Frontier], None]
) -> _Tree:
    tree, sizes = _Tree(), {checkpoint.size for checkpoint in kept}
    frontier = tree.frontier
    try:
        for entry in ledger.log.read(findings.campaign):
            frontier.add(entry.leaf())
            visit(frontier)
            if frontier.size in sizes:
                tree.roots[frontier.size] = frontier.root()
            if target := rewind_target(entry):
                tree.rewind_targets.add(target)
    except UnreadableEvent as error:
        findings.failures.append(Failure("events", frontier.size + 1, str(error)))
    findings.events, findings.root = frontier.size, b64encode(frontier.root()).decode()
    return tree


def _compare(kept: Sequence[Checkpoint], tree: _Tree, key: PublicKey, findings: Findings) -> None:
    agreed = 0
    for checkpoint in sorted(kept, key=lambda checkpoint: checkpoint.size):
        size, position = checkpoint.size, None
        if checkpoint.names(key) and not checkpoint.is_signed_by(key):
            cause = (
                f"The kept checkpoint for position {size} does not match its own signature: it was changed."
            )
        elif tree.roots.get(size) == checkpoint.root:
            findings.checkpoints.append(KeptCheckpoint(checkpoint.origin, size, checkpoint.is_signed_by(key)))
            agreed = size
            continue
        elif size > findings.events:
            position = findings.events + 1
            cause = (
                f"The kept checkpoint is for {size} events, and there are only {findings.events}. "
                "Either this copy is older than the checkpoint, or events were taken away."
            )
        else:
            position = size if size == agreed + 1 else None
            cause = f"Something from position {agreed + 1} to {size} was changed after a checkpoint was kept."
        if checkpoint.origin != origin_of(findings.campaign):
            cause += f" That checkpoint names {checkpoint.origin}, so it may be another campaign's."
        findings.failures.append(Failure("checkpoint", position, cause))


def _replay(ledger: Ledger, tree: _Tree, findings: Findings, watchers: Sequence[Watcher]) -> Campaign | None:
    id, reached = findings.campaign, 1

    def entries() -> Iterator[Entry]:
        nonlocal reached
        for entry in ledger.log.read(id, 0, findings.events):
            yield entry
            reached += 1

    try:
        try:
            rulebook = ledger.rulebook_of(next(entries()))
        except DAMAGE:
            findings.failures.append(Failure("events", 1, "It does not create a campaign of any game."))
            return None
        state = replay(entries(), rulebook, tree.rewind_targets, findings, watchers)
    except UnreadableEvent as error:
        if findings.failures:
            return None
        raise NewerEvent(reached, str(error)) from None
    findings.name = state.record.name
    whole = not any(failure.check == "events" for failure in findings.failures)
    return Campaign(id, rulebook, state, ledger.database, ledger.log) if whole else None


def _first_withheld_opening(campaign: Campaign) -> int | None:
    """A host who left out an unsealed seed could hide the very shuffle that is in dispute."""
    openings = campaign.state.record.openings
    if not openings:
        return None
    anyone = Viewer.of(campaign.state.record, None)
    first, last = min(opening.first for opening in openings), max(opening.last for opening in openings)
    for position, entry in enumerate(campaign.entries(first - 1, last), first):
        if any(part.salt is None and anyone.admits(part.audience, position) for part in entry.sealed):
            return position
    return None


class _SnapshotCheck:
    def __init__(self, ledger: Ledger, findings: Findings) -> None:
        self._ledger = ledger
        self._findings = findings
        self._positions: set[int] = set()

    def __call__(self, entry: Entry, event: Event, state: AnyState) -> None:
        findings, position = self._findings, event.position
        if position == 1:
            self._evolution = self._ledger.rulebook_of(entry).evolution
            self._snapshots = Snapshots(self._ledger.database, findings.campaign, self._evolution)
            self._positions = set(self._snapshots.positions())
        if position not in self._positions:
            return
        if self._snapshots.nearest(position) == self._evolution.unpack(self._evolution.pack(state)):
            findings.snapshots += 1
        else:
            cause = f"The snapshot there is not what the events lead to. {_REBUILD}"
            findings.failures.append(Failure("database", position, cause))
            self._positions.clear()
