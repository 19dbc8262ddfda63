"""Lists what the GM changed by hand, which is what a suspicious player wants to know."""

from domain.campaign.corrections import Corrected
from domain.campaign.repairs import Rewound
from domain.campaign.retcons.facts import Retconned
from domain.engine.events import Event
from domain.engine.state import AnyState
from domain.ledger.proof.findings import Findings, Repair

_LISTED = 1_000
_REASON_LENGTH = 200


def note_repair(findings: Findings, event: Event, state: AnyState) -> None:
    fact, first, repairs = event.fact, event.command.position, findings.repairs
    if not isinstance(fact, Corrected | Rewound | Retconned) or (repairs and repairs[-1].position == first):
        return
    member = state.record.members.get(event.actor)
    if member and member.role != "gm":
        return
    repair = Repair(first, "retcon", member.name if member else "The host", event.session, "")
    if not isinstance(fact, Retconned):
        repair.kind = "correction" if isinstance(fact, Corrected) else "rewind"
    repair.reason = fact.reason[:_REASON_LENGTH]
    findings.repairs, findings.repair_count = [*repairs[1 - _LISTED :], repair], findings.repair_count + 1
