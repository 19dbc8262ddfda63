"""Whether just those texts are absent that the log's own erasures name, and who erased them."""

from domain.campaign.erasure.facts import TextErased
from domain.engine.events import Event
from domain.engine.state import AnyState
from domain.ledger.log.erasing import Erasures, erased, erasure_in
from domain.ledger.proof.findings import UNEXPLAINED_GAP, Erasure, Findings, require
from domain.ledger.store.entries import Entry

_LISTED = 1_000


class ErasureCheck:
    """Show it each entry with `note`, and then each again with `watch`, as the log is replayed."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._named: Erasures = {}

    def note(self, entry: Entry) -> None:
        for position, pointer in fact.places if (fact := erasure_in(entry)) else ():
            self._named.setdefault(position, set()).add(pointer)

    def watch(self, entry: Entry, event: Event, state: AnyState) -> None:
        named = self._named.pop(event.position, set())
        if named or entry.erased:
            require({*entry.erased} <= named, UNEXPLAINED_GAP)
            require(entry == erased(entry, named), "An erasure names its text, and yet that is still here.")
            require(
                all(map(event.may_hold_prose_at, named)), "An erasure names a part of it that is not prose."
            )
        if isinstance(event.fact, TextErased):
            self._list(event, event.fact, state)

    def _list(self, event: Event, fact: TextErased, state: AnyState) -> None:
        findings, first = self._findings, event.command.position
        require(all(0 < place < first for place, _ in fact.places), "It erases what does not come before it.")
        if not findings.erasures or findings.erasures[-1].position != first:
            sender = state.record.members.get(fact.origin.actor if fact.origin else event.actor)
            erasure = Erasure(first, sender.name if sender else "A member", fact.member, fact.position)
            erasure.in_parent = fact.origin is not None
            findings.erasures = [*findings.erasures[1 - _LISTED :], erasure]
            findings.erasure_count += 1
        findings.erasures[-1].removed += len(fact.removed)
        findings.erasures[-1].hidden += len(fact.hidden)
