"""Requests: a player's command that rests on judgement waits for the GM to approve or decline it."""

from typing import Annotated, Any

import msgspec

from domain import limits
from domain.campaign.stored_commands import as_stored
from domain.campaign.typed_names import with_ids
from domain.engine.commands import Command, Offer, Offers, cards_played_by
from domain.engine.events import Event, Fact
from domain.engine.prose import ERASED
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import cards_of
from domain.engine.state import GM, AnyState, Request
from domain.fields import Position, Text, shape
from domain.refusals import Invalid, NotFound, Refusal


class RequestMade(Fact):
    """A player asked for something that needs the GM's say. `private` holds the cards and dice named."""

    stored_as = "RequestMade"
    sealed_fields = ("private",)
    version = 2
    prose_fields = ("body", "private")

    request: int
    command: str
    body: dict[str, Any]
    private: dict[str, Any] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        request = Request(event.actor, event.character or GM, self.command, self.body, self.private)
        state.play.requests[self.request] = request


class _RequestAnswered(Fact):
    request: int
    command: str

    def evolve(self, state: AnyState, event: Event) -> None:
        del state.play.requests[self.request]


class RequestApproved(_RequestAnswered):
    """The GM let a request run. `changes` are those that name no card."""

    stored_as = "RequestApproved"
    version = 2
    prose_fields = ("changes", "changes/text")

    changes: dict[str, Any]


class RequestDeclined(_RequestAnswered):
    """The GM turned a request down."""

    stored_as = "RequestDeclined"
    version = 2
    prose_fields = ("reason",)

    reason: str


class PendingCancelled(Fact):
    """The GM cleared whatever the table was waiting for."""

    stored_as = "PendingCancelled"
    version = 2
    prose_fields = ("reason",)

    reason: str


def needs_approval(ref: AnyReferee, command: Command) -> bool:
    judgement = command.judgement()
    return not ref.is_gm and judgement is not None and ref.settings.gm_confirms in judgement.value


def submit(ref: AnyReferee, command: Command) -> None:
    """Refuse a member's command, or record its events, or record it as a request."""
    judge(ref, with_ids(ref, command))


def check_position(ref: AnyReferee, command: Command) -> None:
    if command.expected_position not in (None, head := ref.state.position):
        detail = f"The campaign is at position {head}, not {command.expected_position}."
        raise Refusal("stale-position", detail, head=head)


def judge(ref: AnyReferee, command: Command) -> None:
    """As `submit`, for a command in which names have been turned into ids, as in one that was stored."""
    rulebook, is_request = ref.rulebook, needs_approval(ref, command)
    rulebook.check_sender(ref, command)
    check_position(ref, command)
    if ref.keeps_command:
        ref.sent = as_stored(ref, ref.state, ref.actor, command, is_request)
    if not is_request:
        rulebook.run(ref, command)
        return
    trial = ref.trial()
    try:
        rulebook.run(trial, command)
    except Refusal as refusal:
        # Real cards and dice are asked for once the GM has approved. But a request's own cards will
        # replace any that are reported meanwhile, so they must be enough.
        if refusal.code not in ("cards-needed", "dice-needed") or trial.dealer.was_given_too_few():
            raise
    _make_request(ref, rulebook.names[type(command)], command)


def require_room_for_request(ref: AnyReferee) -> None:
    if len(ref.state.play.requests) >= limits.WAITING_REQUESTS:
        detail = f"{limits.WAITING_REQUESTS} requests are waiting for the GM already."
        raise Refusal("too-many-requests", detail)


def _make_request(ref: AnyReferee, name: str, command: Command) -> None:
    require_room_for_request(ref)
    command, character = command.as_request(ref)
    body = msgspec.to_builtins(msgspec.structs.replace(command, expected_position=None))
    private = {field: body.pop(field) for field in command.secret_fields() & body.keys()}
    ref.record(
        RequestMade(ref.state.position + 1, name, body, private), character, audience=cards_of(character)
    )


def _waiting(state: AnyState, number: int) -> Request:
    if number not in state.play.requests:
        raise NotFound("request", f"No request {number} is waiting.")
    return state.play.requests[number]


def _described(seen: AnyState, number: int) -> str:
    return f"{seen.name(seen.play.requests[number].character)}'s request of event {number}"


def _differs(ref: AnyReferee, field: str, approved: Any, asked: Any) -> bool:
    """An erased text cannot be compared, so a stored approval that is judged again goes by its event."""
    if ERASED in (approved, asked) and ref.as_stored:
        return isinstance(stored := ref.as_stored[0].fact, RequestApproved) and field in stored.changes
    return bool(approved != asked)


class Approve(Command):
    """Let a waiting request go ahead, as it is or with changes."""

    verb = "approve"
    sender = "gm"
    needs_session = False
    public_fields = ("request",)
    prose_fields = ("changes/text",)

    request: Position
    changes: Annotated[dict[str, Any], shape("The parts of the request to replace.")] = {}

    def draws_for(self, state: AnyState) -> str:
        return state.owner(_waiting(state, self.request).character)

    @classmethod
    def audience_for(cls, state: AnyState, actor: str, body: dict[str, Any]) -> str:
        request = state.play.requests.get(body.get("request", 0))
        return cards_played_by(state, request.character if request else GM)

    def decide(self, ref: AnyReferee) -> None:
        request = _waiting(ref.state, self.request)
        kind = ref.rulebook.commands[request.command]
        private, owner = kind.secret_fields(), self.draws_for(ref.state)
        if kind.goes_stale and ref.state.play.latest != self.request:
            raise Refusal("request-stale", "Play has gone on since this was asked. Decline it.")
        if "character" in self.changes:
            raise Invalid({"/changes/character": "A request stays with its character."})
        if private & self.changes.keys() - {"rolled"}:
            ref.require_sight(owner)
        try:
            command = ref.context.parse(request.body | (request.private or {}) | self.changes, kind)
        except Invalid as invalid:
            raise invalid.within("/changes") from None
        # The player's own fields hold ids already, and may name cards that the GM cannot see.
        command = with_ids(ref, command, only=self.changes)
        ref.rulebook.check_sender(ref, command)
        asked = msgspec.convert(request.body | (request.private or {}), kind)
        changes = {
            field.encode_name: getattr(command, field.name)
            for field in msgspec.structs.fields(command)
            if field.encode_name in self.changes.keys() - private - {"expected_position"}
            and _differs(ref, field.encode_name, getattr(command, field.name), getattr(asked, field.name))
        }
        ref.record(RequestApproved(self.request, request.command, changes), request.character)
        ref.lent_sight = owner
        try:
            ref.dealer.accept(command)
            # The GM's own reports were admitted before any sight was lent. They replace the player's.
            drawn = {owner: self.drawn} if self.drawn and isinstance(self.drawn, list) else self.drawn
            ref.dealer.accept(msgspec.structs.replace(self, drawn=drawn))
            command.decide(ref)
        except Refusal:
            if request.private and not ref.reads_cards(owner):
                # The cause might name a card that the GM may not know.
                raise Refusal(
                    "request-stale", "The request can no longer run as asked. Decline it."
                ) from None
            raise
        finally:
            ref.lent_sight = None

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for number in seen.play.requests:
            yield Offer(f"Approve {_described(seen, number)}", cls(number))


class Decline(Command):
    """Turn down a waiting request."""

    verb = "decline"
    sender = "gm"
    needs_session = False
    public_fields = ("request", "reason")

    request: Position
    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        request = _waiting(ref.state, self.request)
        ref.checks_passed()
        ref.record(RequestDeclined(self.request, request.command, self.reason), request.character)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for number in seen.play.requests:
            yield Offer(f"Decline {_described(seen, number)}", cls(number), asks=["reason"])


class CancelPending(Command):
    """Clear whatever is half done, and decline every waiting request. Spent cards stay spent."""

    verb = "cancel-pending"
    sender = "gm"
    needs_session = False
    public_fields = ("reason",)

    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        pending, requests = ref.game.pending(ref.state), list(ref.state.play.requests)
        ref.require(pending or requests, None, "nothing-pending", "Nothing is pending.")
        ref.checks_passed(draws=True)
        ref.record(PendingCancelled(self.reason))
        for number in requests:
            Decline(number, self.reason).decide(ref)
        if pending:
            ref.game.cancel_pending(ref)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer("Cancel what is pending", cls(), asks=["reason"])
