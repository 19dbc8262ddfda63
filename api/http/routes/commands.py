"""Commands: the one way to change play."""

from msgspec import UNSET, Struct, UnsetType

from api.http.call import Call
from api.http.routing import CAMPAIGN, Routes
from api.schemas import parse
from domain.campaign.erasure.commands import EraseMember, Redact
from domain.campaign.requests import submit
from domain.campaign.scopes import scope_needed, scope_of
from domain.campaign.sessions import EndSession
from domain.engine.commands import Command
from domain.engine.referee import AnyReferee
from domain.engine.rulebook import Rulebook
from domain.ledger.log.sealing import open_entry
from domain.ledger.proof.checkpoints import signed_checkpoint
from domain.ledger.transfer.erasing_forks import finish_erasures
from domain.refusals import NotFound, Refusal
from projections.views.history import EventView, event_view

routes = Routes("Commands")


class CommandResult(Struct):
    """The new head, and the command's events as the sender may see them.

    The answer to `end-session` also has a signed `checkpoint`, for the players to keep.
    """

    position: int
    events: list[EventView]
    checkpoint: str | UnsetType = UNSET


@routes.add(
    "POST",
    f"{CAMPAIGN}/commands/<name>",
    takes=["application/json"],
    documented=False,
    catches_up=False,
    keyed=True,
    scope="play",
)
def send_command(call: Call, name: str) -> CommandResult:
    rulebook = call.campaign.rulebook
    try:
        kind = _command_named(rulebook, name)
        call.caller.require_scope(call.campaign.state, scope_of(name))
        body = call.json()
        command = parse(body, kind)
    except Refusal:
        # A token that another worker has revoked is told so, whatever it sent.
        call.caller.require_current(call.ledger.campaigns.caught_up(call.campaign).state)
        raise

    def decide(ref: AnyReferee) -> None:
        call.caller.require_scope(ref.state, scope_needed(rulebook, ref.state, command))
        submit(ref, command)

    stored = call.ledger.writer.execute(
        call.campaign, call.caller, name, decide, call.idempotency(name, body)
    )
    if isinstance(command, Redact | EraseMember):
        finish_erasures(call.ledger)
    # A repeated request gets the first answer, less any secrets that the sender may no longer read.
    reader = call.service.reader(stored.campaign, call.caller.member, stored.position, call.caller.member)
    record = reader.whole_state.record
    events = (open_entry(entry, rulebook, reader.viewer) for entry in stored.entries)
    views = [event_view(reader.presentation, event, record, None, reader.key_name) for event in events]
    result = CommandResult(stored.position, views)
    if isinstance(command, EndSession):
        store, signer = call.ledger.store, call.service.signer()
        result.checkpoint = signed_checkpoint(store, stored.campaign, stored.position, signer)
    return result


def _command_named(rulebook: Rulebook, name: str) -> type[Command]:
    if name in rulebook.commands:
        return rulebook.commands[name]
    prefixed = f"{rulebook.game.id}.{name.rpartition('.')[2]}"
    hint = f"Did you mean {prefixed}?" if prefixed in rulebook.commands else "/actions lists what you may do."
    raise NotFound("command", f"This campaign has no command {name[:100]}. {hint}")
