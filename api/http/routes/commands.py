"""Commands: the one way to change play."""

from msgspec import UNSET, Struct, UnsetType

from api.http.call import Call
from api.http.routing import CAMPAIGN, Routes
from api.schemas import parse
from api.signing import signer_of
from domain import limits
from domain.campaign.commands import Command
from domain.campaign.rulebook import Rulebook
from domain.campaign.secrecy import Viewer
from domain.campaign.sessions import EndSession
from domain.ledger.checkpoints import signed_checkpoint
from domain.ledger.entries import open_entry
from domain.ledger.ledger import Idempotency, require_current
from domain.refusals import Invalid, NotFound, Refusal
from projections.history import EventView, event_view

routes = Routes("Commands")


class CommandResult(Struct):
    """The new head, and the command's events as the sender may see them.

    The answer to `end-session` also has a signed `checkpoint`, for the players to keep.
    """

    position: int
    events: list[EventView]
    checkpoint: str | UnsetType = UNSET


@routes.add("POST", f"{CAMPAIGN}/commands/<name>", documented=False, catches_up=False)
def send_command(call: Call, name: str) -> CommandResult:
    rulebook = call.campaign.rulebook
    try:
        kind = _command_named(rulebook, name)
        body = call.json()
        command = parse(body, kind)
    except Refusal:
        # A token that another worker has revoked is told so, whatever it sent.
        require_current(call.campaign.caught_up(), call.ledger.tokens.find(call.token))
        raise
    outcome = call.ledger.execute(
        call.campaign,
        call.actor,
        name,
        lambda ref: rulebook.decide(ref, command),
        _idempotency(call, name, body),
    )
    # A repeat is told as it first was, but for secrets that the sender has lost since.
    record = outcome.campaign.state_at(outcome.position).record
    viewer = Viewer.of(outcome.campaign.state.record, call.caller).narrowed_to(record, call.caller)
    events = [event_view(open_entry(entry, rulebook, viewer), record) for entry in outcome.entries]
    result = CommandResult(outcome.position, events)
    if isinstance(command, EndSession):
        result.checkpoint = signed_checkpoint(outcome.campaign, outcome.position, signer_of(call.service))
    return result


def _command_named(rulebook: Rulebook, name: str) -> type[Command]:
    if name in rulebook.commands:
        return rulebook.commands[name]
    prefixed = f"{rulebook.game.id}.{name.rpartition('.')[2]}"
    hint = f"Did you mean {prefixed}?" if prefixed in rulebook.commands else "/actions lists what you may do."
    raise NotFound("command", f"This campaign has no command {name[:100]}. {hint}")


def _idempotency(call: Call, name: str, body: object) -> Idempotency | None:
    key = call.request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if not key:
        return None
    if len(key) > limits.IDEMPOTENCY_KEY_LENGTH:
        raise Invalid({"": f"An Idempotency-Key has at most {limits.IDEMPOTENCY_KEY_LENGTH} characters."})
    return Idempotency.of(call.caller, key, name, body)
