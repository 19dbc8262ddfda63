"""A dry run may only ever say what deciding the whole command would."""

from unittest import mock

from domain.campaign.requests import needs_approval, submit
from domain.campaign.typed_names import with_ids
from domain.engine.dry_run import DryRun
from domain.refusals import Refusal


def _refusal_of(work):
    try:
        work()
    except Refusal as refusal:
        return refusal
    return None


def submit_against_dry_run(ref, command):
    """As `submit`. It is accepted if its dry run was, and refused in the same words if that was."""
    before, accepted = ref.rulebook.evolution.copy(ref.state), []
    foreseen = _refusal_of(lambda: accepted.append(DryRun(ref).accepts(with_ids(ref, command))))
    assert ref.state == before, "A dry run changed the state."
    refusal = _refusal_of(lambda: submit(ref, command))
    if foreseen:
        assert refusal and (refusal.code, refusal.detail) == (foreseen.code, foreseen.detail)
    if refusal is None:
        return
    crowded = needs_approval(ref, command) and refusal.code == "too-many-requests"
    assert crowded or accepted != [True], f"Refused after checks_passed: {refusal.detail}"
    raise refusal


def check_actions_are_those_of_trials(table, member):
    offered = table.get(member, "/actions")
    with mock.patch("projections.views.actions._passes_dry_run", return_value=False):
        assert offered == table.get(member, "/actions")
