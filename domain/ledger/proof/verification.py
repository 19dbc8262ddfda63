"""The whole check of one campaign: in an archive that was read into a scratch store, or in the database."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence

from domain.engine.events import Event, UnreadableEvent
from domain.engine.rulebook import Rulebook
from domain.engine.state import AnyState
from domain.ledger.followers.tree import Frontier, Tree
from domain.ledger.log.campaign import Campaign, rulebook_of
from domain.ledger.log.snapshots import Snapshots
from domain.ledger.proof.checkpoints import Checkpoint, PublicKey
from domain.ledger.proof.cuts import OwnCuts
from domain.ledger.proof.erasures import ErasureCheck
from domain.ledger.proof.findings import DAMAGE, Check, Failure, Findings
from domain.ledger.proof.judging import Judge, Parse
from domain.ledger.proof.kept import KeptCheckpoints
from domain.ledger.proof.replay import Watcher, replay_checked, rewind_target
from domain.ledger.proof.withheld import WithheldSecrets
from domain.ledger.store.entries import Entry
from domain.ledger.store.saved import SavedFrontiers
from domain.ledger.store.store import Store
from domain.refusals import Refusal

_REBUILD = "`cardledger rebuild` makes it again from the events."


class NewerEvent(Refusal):
    """The log is whole, as far as this release can read it."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__("newer-event", f"Position {position}: {cause}")
        self.position = position
        self.cause = cause


class Verification:
    """Run one of its checks, and then read `findings`.

    Whoever checks may bring checkpoints that they `kept`, and the words of their `own_cuts`.
    """

    def __init__(
        self,
        store: Store,
        rulebooks: Mapping[str, Rulebook],
        parse: Parse,
        findings: Findings,
        kept: Sequence[Checkpoint] = (),
        own_cuts: Sequence[str] = (),
    ) -> None:
        self.findings = findings
        # The campaign at its head, once its events have proved sound.
        self.campaign: Campaign | None = None
        self.withheld = WithheldSecrets(findings)
        self._store, self._rulebooks, self._parse = store, rulebooks, parse
        self._kept, self._own_cuts = KeptCheckpoints(kept, findings), OwnCuts(own_cuts)
        self._erasures = ErasureCheck(findings)
        self._key = PublicKey.parse(findings.key)
        self._rewind_targets: set[int] = set()

    def check_signed(
        self, checkpoint: Checkpoint, following: Sequence[str], watchers: Sequence[Watcher] = ()
    ) -> None:
        """Check an archive's events against the checkpoint that closes it. `following` is its header's."""
        if self._hash_events({}) != checkpoint.root:
            self._fail("root", None, "The events are not those that the archive's checkpoint was signed for.")
        if not checkpoint.is_signed_by(self._key):
            self._fail("signature", None, f"The archive's checkpoint is not signed with the key {self._key}.")
        self._replay(lambda empty: watchers)
        if self.campaign:
            self._kept.note_export(following, self.campaign.state)
            self.withheld.check_openings(self.campaign)
        self._kept.compare(self._key)

    def check_stored(self, watchers: Sequence[Watcher] = ()) -> None:
        """Check a campaign's events, and the snapshots and the tree that the server answers from."""
        findings = self.findings
        saved = SavedFrontiers(self._store.database, Tree.key_for(findings.campaign)).all()
        self._hash_events(saved)
        if saved and not findings.failures:
            cause = f"A tree was saved at position {max(saved)}, and the log ends before that."
            self._fail("root", findings.events + 1, cause)
        self._replay(lambda empty: [*watchers, self._snapshot_check(empty)])
        self._kept.compare(self._key)

    def _fail(self, check: Check, position: int | None, cause: str) -> None:
        self.findings.failures.append(Failure(check, position, cause))

    def _hash_events(self, saved: dict[int, bytes]) -> bytes:
        """Return the root. Each saved frontier that is reached is checked, and taken out of `saved`."""
        tree = Frontier()
        try:
            for entry in self._store.log.read(self.findings.campaign):
                tree.add(entry.leaf())
                if tree.size in saved and saved.pop(tree.size) != b"".join(tree.hashes):
                    cause = (
                        f"The events up to position {tree.size} are not those of the tree "
                        "that was saved there."
                    )
                    self._fail("root", None, cause)
                    saved.clear()
                self._kept.note(entry, tree)
                self.withheld.note(entry, tree.size)
                self._erasures.note(entry)
                if target := rewind_target(entry):
                    self._rewind_targets.add(target)
        except UnreadableEvent as error:
            self._fail("events", tree.size + 1, str(error))
        self.findings.events, self.findings.root = tree.size, b64encode(tree.root()).decode()
        return tree.root()

    def _replay(self, watchers_for: Callable[[Campaign], Sequence[Watcher]]) -> None:
        findings, log, reached = self.findings, self._store.log, 1

        def entries() -> Iterator[Entry]:
            nonlocal reached
            for entry in log.read(findings.campaign, 0, findings.events):
                yield entry
                reached += 1

        try:
            try:
                empty = Campaign.empty(findings.campaign, rulebook_of(next(entries()), self._rulebooks), log)
            except DAMAGE:
                self._fail("events", 1, "It does not create a campaign of any game.")
                return
            watchers = [self._kept.watch, self._erasures.watch, *watchers_for(empty)]
            judge = Judge(self._store, empty, self._parse, findings)
            state = replay_checked(
                entries(), empty.rulebook, self._rewind_targets, findings, watchers, self._own_cuts, judge
            )
        except UnreadableEvent as error:
            if findings.failures:
                return
            raise NewerEvent(reached, str(error)) from None
        findings.name = state.record.name
        if not any(failure.check == "events" for failure in findings.failures):
            self.campaign = empty.moved_on(state)

    def _snapshot_check(self, campaign: Campaign) -> Watcher:
        snapshots, evolution = Snapshots(self._store, campaign), campaign.rulebook.evolution
        positions = set(snapshots.saved.positions())

        def check(entry: Entry, event: Event, state: AnyState) -> None:
            if event.position not in positions:
                return
            if snapshots.nearest(event.position) == evolution.unpack(evolution.pack(state)):
                self.findings.snapshots += 1
            else:
                self._fail(
                    "database",
                    event.position,
                    f"The snapshot there is not what the events lead to. {_REBUILD}",
                )
                positions.clear()

        return check
