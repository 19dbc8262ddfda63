"""Compares a log with the checkpoints that a player kept, of this campaign or of one that it came from."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from domain.campaign.transfers import CampaignExported, CampaignForked, CampaignImported
from domain.engine.events import Event
from domain.engine.state import AnyState
from domain.ledger.followers.tree import Frontier
from domain.ledger.proof.checkpoints import Checkpoint, PublicKey, origin_of
from domain.ledger.proof.findings import Failure, Findings, KeptCheckpoint
from domain.ledger.store.entries import Entry

# A full export causes a fresh secret, its commitments, and at most one shuffle of each owner's deck.
_EVENTS_BESIDES_SHUFFLES = 2


@dataclass(frozen=True)
class _Branch:
    """Another log, whose first `shared` events are this one's. `roots` are its known later ones."""

    shared: int
    roots: dict[int, bytes]
    # What this log did at that point: "imported" or "forked".
    parting: str = ""


class KeptCheckpoints:
    """Show it the tree as that grows, let it watch the replay, and then `compare`."""

    def __init__(self, checkpoints: Sequence[Checkpoint], findings: Findings) -> None:
        self._checkpoints = sorted(checkpoints, key=lambda checkpoint: checkpoint.size)
        self._findings, self._origin = findings, origin_of(findings.campaign)
        self._sizes = {checkpoint.size for checkpoint in checkpoints}
        self._roots: dict[int, bytes] = {}
        self._trees_at_exports: dict[int, Frontier] = {}
        self._branches: dict[str, _Branch] = {}

    def note(self, entry: Entry, tree: Frontier) -> None:
        """`tree` ends with the entry."""
        if tree.size in self._sizes:
            self._roots[tree.size] = tree.root()
        if self._sizes and CampaignExported.stored_as.encode() in bytes(entry.public):
            self._trees_at_exports[tree.size] = deepcopy(tree)

    def watch(self, entry: Entry, event: Event, state: AnyState) -> None:
        shared = event.position - 1
        match event.fact:
            case CampaignImported(source=source, following=following) if source != self._findings.campaign:
                roots = self._roots_after(shared, following, state)
                self._branches[origin_of(source)] = _Branch(shared, roots, "imported")
            case CampaignForked(parent=parent) if parent != self._findings.campaign:
                self._branches[origin_of(parent)] = _Branch(shared, {}, "forked")

    def note_export(self, following: Sequence[str], state: AnyState) -> None:
        """The log is an archive, taken at `state` from a campaign that has gone on since."""
        roots = self._roots_after(state.position, following, state)
        self._branches[self._origin] = _Branch(state.position, roots)

    def _roots_after(self, export: int, following: Sequence[str], state: AnyState) -> dict[int, bytes]:
        """More hashes than an export causes events count for nothing, since they could stand for play."""
        most = _EVENTS_BESIDES_SHUFFLES + len(state.play.holdings)
        if export not in self._trees_at_exports or len(following) > most:
            return {}
        tree, roots = deepcopy(self._trees_at_exports[export]), {}
        for leaf in following:
            tree.add_hash(bytes.fromhex(leaf))
            roots[tree.size] = tree.root()
        return roots

    def compare(self, key: PublicKey) -> None:
        findings, agreed = self._findings, 0
        for checkpoint in self._checkpoints:
            size, origin, branch = checkpoint.size, checkpoint.origin, self._branches.get(checkpoint.origin)
            through, root = size, self._roots.get(size)
            if branch and size > branch.shared:
                through, root = branch.shared, branch.roots.get(size)
            if checkpoint.names(key) and not checkpoint.is_signed_by(key):
                self._fail(
                    None,
                    f"The kept checkpoint for position {size} does not match its own signature: "
                    "it was changed.",
                )
            elif root == checkpoint.root:
                findings.checkpoints.append(
                    KeptCheckpoint(origin, size, checkpoint.is_signed_by(key), through)
                )
                agreed = max(agreed, through)
            elif root is None:
                self._report_beyond(checkpoint, branch)
            elif branch or origin == self._origin:
                first = min(agreed + 1, through)
                cause = (
                    f"Something from position {first} to {through} was changed after a checkpoint was kept."
                )
                self._fail(through if first == through else None, cause)
            else:
                cause = (
                    f"The kept checkpoint for position {size} is of {origin}. This is {self._origin}, whose "
                    "events up to there are other ones. Either the checkpoint is another campaign's, "
                    "or this is not the campaign that you played."
                )
                findings.failures.append(Failure("checkpoint", None, cause, other_campaign=True))

    def _report_beyond(self, checkpoint: Checkpoint, branch: _Branch | None) -> None:
        """The checkpoint covers events that the log does not hold, so its root can say nothing either way."""
        findings, size = self._findings, checkpoint.size
        shortfall = f"The kept checkpoint is for {size} events, and there are only {findings.events} here."
        if branch and branch.parting:
            cause = (
                f"This campaign was {branch.parting} from {checkpoint.origin} at position {branch.shared}, "
                f"and the kept checkpoint is from later in that one, at {size}. Get that campaign's "
                f"checkpoint for position {branch.shared}, verify its export with both, and then verify "
                "this one with the earlier."
            )
        elif checkpoint.origin != self._origin:
            cause = f"{shortfall} It is of {checkpoint.origin}, so check it against an export of that."
        elif findings.key_source == "database":
            self._fail(findings.events + 1, f"{shortfall} Events were taken away, or a backup was restored.")
            return
        else:
            cause = (
                f"{shortfall} If this export is older than the checkpoint, export again. "
                "If a fresh one is as short, events are missing."
            )
        findings.undecided.append(cause)

    def _fail(self, position: int | None, cause: str) -> None:
        self._findings.failures.append(Failure("checkpoint", position, cause))
