"""The `retcon` command."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from domain import limits
from domain.campaign.retcons.edits import CheckedEdit, Edit, checked_edit, recorded_edit
from domain.campaign.retcons.facts import CommandEdited, Retconned
from domain.campaign.retcons.net_result import record_net_result
from domain.campaign.retcons.rejudging import Rejudged, Rejudging
from domain.campaign.retcons.standing import StandingPlay, command_at
from domain.campaign.stored_commands import as_stored
from domain.engine.commands import Command, Offer, Offers
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.fields import Text, shape
from domain.refusals import Invalid, Refusal

Edits = Annotated[list[Edit], shape("What to change in the past.", maxItems=limits.RETCON_EDITS)]


class Retconning(Struct, kw_only=True):
    """What to change in the past."""

    edits: Edits
    reason: Text = ""


@dataclass(frozen=True)
class Plan:
    """A retcon that has been worked out, and not yet recorded."""

    reason: str
    edits: list[CheckedEdit]
    found: Rejudged


def plan_retcon(ref: AnyReferee, order: "Retconning | Retcon", pointer: str = "") -> Plan:
    # A ruling has been recorded ahead of its retcon, and is not yet stored.
    head, past = ref.state.position - len(ref.events), ref.context.past
    standing, edits = StandingPlay(past, ref.rulebook, head), list[CheckedEdit]()
    for index, edit in enumerate(order.edits):
        try:
            checked = checked_edit(ref, standing, edit, ref.state.position + 2 + index)
            if any(other.key == checked.key for other in edits):
                raise Invalid({"/position": "An earlier edit is of the same command."})
        except Invalid as invalid:
            raise invalid.within(f"{pointer}/edits/{index}") from None
        edits.append(checked)
    first, passed = standing.replay_from(min((edit.start for edit in edits), default=head + 1))
    earlier = [
        recorded_edit(ref, event)
        for retcon in passed
        for event in command_at(past, retcon, head)
        if isinstance(event.fact, CommandEdited)
    ]
    # The log has those commands as they first went, so what stands of them has to be worked out too.
    changed_earlier = (
        Rejudging(ref, standing, earlier, first).outcomes_before(passed[-1]) if passed else iter(())
    )
    return Plan(order.reason, edits, Rejudging(ref, standing, earlier + edits, first).run(changed_earlier))


def record_retcon(ref: AnyReferee, plan: Plan) -> None:
    found = plan.found
    ref.record(Retconned(plan.reason, found.first, found.commands, found.differing))
    for edit in plan.edits:
        _record_edit(ref, edit)
    record_net_result(ref, found)


def retcon(ref: AnyReferee, order: "Retconning | Retcon", pointer: str = "") -> None:
    plan = plan_retcon(ref, order, pointer)
    if conflicts := plan.found.conflicts:
        detail = (
            f"Event {conflicts[0].position} could no longer go as it did: {conflicts[0].detail} "
            "Settle each conflict with a further edit."
        )
        raise Refusal("retcon-conflicts", detail, conflicts=conflicts)
    record_retcon(ref, plan)


def _record_edit(ref: AnyReferee, edit: CheckedEdit) -> None:
    past = ref.context.past
    then = None if edit.origin else past.event(edit.first)
    sent, changes = None, dict[str, Any]()
    if command := edit.command:
        state, is_request = past.state_at(edit.start - 1), bool(then and then.type == "RequestMade")
        sent = as_stored(ref, state, then.actor if then else ref.actor, command, is_request)
        old = msgspec.json.decode(then.sent.body) if then and then.sent else {}
        new = msgspec.json.decode(sent.body)
        public = {field.encode_name: field.name for field in msgspec.structs.fields(command)}
        differing = [name for name in new | old if new.get(name) != old.get(name)]
        changes = {name: new.get(name, getattr(command, public[name])) for name in differing}
    fact = CommandEdited(edit.edit, edit.first, edit.last, edit.name, changes, edit.origin)
    ref.record(fact, sent=sent)


class Retcon(Command, kw_only=True):
    """Change past commands, judge what followed again, and append how today's table then differs."""

    verb = "retcon"
    offers_last = True
    sender = "gm"
    needs_session = False
    public_fields = ("reason",)
    judged_again = False

    edits: Edits
    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        retcon(ref, self)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer("Change the past", cls(edits=[]), asks=["edits", "reason"], certain=True)
