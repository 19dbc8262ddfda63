"""Whether an archive holds every secret that it should. Withholding one does not change the root."""

from domain.engine.secrecy import Sight, Viewer, is_chance
from domain.engine.state import AnyState
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.erasing import kept_back
from domain.ledger.proof.findings import Failure, Findings
from domain.ledger.store.entries import Entry


class WithheldSecrets:
    """Show it each entry, and then run its checks."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._held: set[str] = set()
        # By audience, the first and the last position at which one of its secrets is withheld.
        self._first: dict[str, int] = {}
        self._last: dict[str, int] = {}

    def note(self, entry: Entry, position: int) -> None:
        for part in kept_back(entry):
            self._first.setdefault(part.audience, position)
            self._last[part.audience] = position
        self._held.update(part.audience for part in entry.sealed if part.salt is not None)

    def check_openings(self, campaign: Campaign) -> None:
        """A host who left out an unsealed seed could hide the very shuffle that is in dispute."""
        openings = campaign.state.record.openings
        if not openings:
            return
        anyone = Viewer.of(campaign.state.record, None)
        first, last = min(opening.first for opening in openings), max(opening.last for opening in openings)
        for position, entry in enumerate(campaign.entries(first - 1, last), first):
            if any(anyone.admits(part.audience, position) for part in kept_back(entry)):
                cause = "It was unsealed for everyone, and yet the archive withholds it."
                self._findings.failures.append(Failure("events", position, cause))
                return

    def check_view(self, state: AnyState, view: str, exported_by: str | None, asked: bool) -> None:
        """`view` is whose secrets it should hold: by its header or, if `asked`, by whoever checks."""
        record, findings = state.record, self._findings
        if view not in record.members:
            return
        name, due = record.members[view].name, self._open_to(state, view)
        findings.readers = [name]
        if exported_by is not None and exported_by in record.members:
            findings.readers.append(record.members[exported_by].name)
            due &= self._open_to(state, exported_by)
        if not (missing := due & self._first.keys()):
            return
        if not (asked or exported_by) and self._fits_a_gm(state, due):
            # Release 1.0 did not name the GM who took another member's view.
            findings.readers = []
            findings.undecided.append(
                f"It is {name}'s view, less the secrets that the GM may not read. That is right if the GM "
                f"exported it. If {name} did, the server has withheld them."
            )
        else:
            position = min(self._first[audience] for audience in missing)
            self._fail(position, f"{name} may read its secret, and yet their export withholds it.")

    def check_full(self, state: AnyState) -> None:
        """A fork never held the seeds that it inherited."""
        missing = [
            last if is_chance(audience) else self._first[audience]
            for audience, last in self._last.items()
            if last > state.record.inherited or not is_chance(audience)
        ]
        if missing:
            self._fail(min(missing), "The archive calls itself a full export, and withholds this secret.")
        self._findings.full = True

    def _open_to(self, state: AnyState, member: str) -> frozenset[str]:
        """Those of the archive's audiences that a member is in."""
        return frozenset(filter(Sight.of(state.record, member).is_in, self._held | self._first.keys()))

    def _fits_a_gm(self, state: AnyState, due: frozenset[str]) -> bool:
        """Whether, of a member's secrets, it holds just those that some GM may read as well."""
        members = state.record.members
        gms = (self._open_to(state, key) for key, member in members.items() if member.role == "gm")
        return any(not (due & gm & self._first.keys() or (due - gm) & self._held) for gm in gms)

    def _fail(self, position: int, cause: str) -> None:
        self._findings.failures.append(Failure("view", position, cause))
