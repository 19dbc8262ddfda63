"""A retcon's edits: as the GM sends them, and once each has been checked against its command."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain import limits
from domain.campaign.retcons.facts import CommandEdited
from domain.campaign.retcons.standing import StandingPlay, command_at
from domain.campaign.typed_names import character_id, with_ids
from domain.engine.commands import Command
from domain.engine.dealers.table import owner_of_reports
from domain.engine.events import Event
from domain.engine.referee import AnyReferee, Referee
from domain.engine.secrecy import NOBODY, Viewer, cards_of
from domain.engine.sent import Sent
from domain.fields import HOLDS_BODY, Name, Position, shape
from domain.refusals import Forbidden, Invalid, NotFound, Refusal


class Edit(Struct, kw_only=True, omit_defaults=True):
    """`{position, drop: true}`, `{position, body}` or, for something forgotten, `{after, command, body}`."""

    position: Annotated[Position, shape("Any event of the command to drop or change.")] | None = None
    drop: bool = False
    after: Annotated[Position, shape("Any event of the command that the new one follows.")] | None = None
    command: Annotated[Name, shape("The name of the command to add.")] | None = None
    body: Annotated[dict[str, Any], shape("The command's fields, all of them."), HOLDS_BODY] | None = None


@dataclass(frozen=True)
class CheckedEdit:
    """It drops or changes the command from `first` through `last`, or adds one after it.

    `position` is that of the event which records it. An added command is known by the `position` that
    it was first recorded at, which is its `origin`.
    """

    edit: Literal["drop", "change", "add"]
    first: int
    last: int
    name: str
    command: Command | None
    actor: str
    position: int
    origin: int | None = None
    is_new: bool = True

    @property
    def key(self) -> int:
        """An edit replaces any earlier one with the same key."""
        return self.origin or self.first

    @property
    def start(self) -> int:
        return self.last + 1 if self.origin else self.first


def not_editable(detail: str, code: str = "not-editable", **more: Any) -> Refusal:
    return Refusal(code, detail, **more)


def check_reach(standing: StandingPlay, position: int) -> None:
    if position < standing.first_editable:
        cause = (
            f"A retcon reaches back at most {limits.RETCON_REACH:,} events, with any that it builds on."
            if standing.is_out_of_reach
            else "Earlier commands were stored without their bodies, or judged by other rules."
        )
        detail = f"{cause} The first position that can be edited is {standing.first_editable}."
        raise not_editable(detail, "out-of-reach", first_editable=standing.first_editable)


def recorded_edit(ref: AnyReferee, event: Event) -> CheckedEdit:
    """An edit that an earlier retcon made."""
    fact = event.fact
    assert isinstance(fact, CommandEdited)
    kind = ref.rulebook.commands[fact.command]
    command = ref.context.parse(event.sent.readable_body(), kind) if event.sent else None
    return CheckedEdit(
        fact.edit,
        fact.first,
        fact.last,
        fact.command,
        command,
        event.actor,
        event.position,
        fact.origin,
        False,
    )


def checked_edit(ref: AnyReferee, standing: StandingPlay, edit: Edit, position: int) -> CheckedEdit:
    """`position` is where the edit will be recorded."""
    _check_form(edit)
    named = edit.position or edit.after or 0
    if named > standing.head:
        raise NotFound("position", f"Position {named} is past the head, {standing.head}.")
    events = command_at(standing.past, named, standing.head)
    first, last = events[0].position, events[-1].position
    check_reach(standing, last + 1 if edit.after else first)
    if rewind := standing.taken_back_by(last):
        detail = f"The rewind at {rewind} took back event {named}. Only play that stands can be edited."
        raise not_editable(detail, "superseded")
    if edit.command:
        name = _command_named(ref, edit.command)
        command = _parsed(ref, standing, name, edit.body or {}, [], None, last)
        return CheckedEdit("add", first, last, name, command, ref.actor, position, origin=position)
    name, stored, origin = events[0].command.name, events[0], None
    if isinstance(added := events[named - first].fact, CommandEdited) and added.origin:
        name, stored, origin = added.command, events[named - first], added.origin
        first, last = added.first, added.last
        check_reach(standing, last + 1)
    kind = ref.rulebook.commands.get(name)
    if kind is None or not kind.judged_again or (origin is None and any(map(_is_retcon, events))):
        raise not_editable(f"Event {named} is part of the record, or a repair. Only play can be edited.")
    if edit.drop:
        return CheckedEdit("drop", first, last, name, None, ref.actor, position, origin)
    before = last if origin else first - 1
    command = _parsed(ref, standing, name, edit.body or {}, events, stored, before)
    return CheckedEdit("change", first, last, name, command, ref.actor, position, origin)


def _is_retcon(event: Event) -> bool:
    return event.type in ("Retconned", "Rewound")


def _check_form(edit: Edit) -> None:
    given = set(msgspec.to_builtins(edit))
    forms = [{"position", "drop"}, {"position", "body"}, {"after", "command", "body"}, {"after", "command"}]
    if given not in forms:
        raise Invalid({"": "Give position and drop, or position and body, or after, command and body."})


def _command_named(ref: AnyReferee, name: str) -> str:
    commands = ref.rulebook.commands
    name = name if name in commands else f"{ref.game.id}.{name}"
    if name not in commands:
        raise Invalid({"/command": "This campaign has no such command."})
    if not commands[name].judged_again or commands[name].is_repair:
        raise not_editable("Only play can be added to the past: not the record, nor a repair.")
    return name


def _parsed(
    ref: AnyReferee,
    standing: StandingPlay,
    name: str,
    body: dict[str, Any],
    events: list[Event],
    stored: Event | None,
    before: int,
) -> Command:
    """The edited command. Fields that the GM may not read stay as they were, and cannot be set."""
    kind, state = ref.rulebook.commands[name], standing.past.state_at(before)
    viewer, actor = Viewer.of(ref.state.record, ref.actor), stored.actor if stored else ref.actor
    # The table as it stood, with the sight that the GM has today.
    gm = Referee(ref.rulebook, replace(state, record=ref.state.record), ref.context, name)
    if isinstance(typed := body.get("character"), str):
        body = body | {"character": character_id(gm.state, typed)}
    try:
        own = kind.audience_for(state, actor, body)
    except TypeError:
        own = NOBODY
    if not viewer.admits(own, before + 1):
        secret = kind.secret_fields() - {"rolled", "drawn"}
        _require_shown([body[field] for field in secret & body.keys()], events)
        body = _hidden_fields(stored.sent if stored else None, own, secret) | body
    try:
        command: Command = with_ids(gm, replace(ref.context.parse(body, kind), expected_position=None))
    except Invalid as invalid:
        raise invalid.within("/body") from None
    for key, cards in command.drawn.items() if isinstance(command.drawn, dict) else [(None, command.drawn)]:
        if cards and not viewer.admits(cards_of(owner_of_reports(state, command, key)), before + 1):
            _require_shown(cards, [])
    return command


def _hidden_fields(sent: Sent | None, audience: str, fields: set[str]) -> dict[str, Any]:
    if sent is None or not any(part.audience == audience for part in sent.parts):
        return {}
    return {field: value for field, value in sent.readable_body().items() if field in fields}


def _require_shown(values: Any, events: list[Event]) -> None:
    """Whether any other card was accepted would tell the GM something of a hidden hand."""
    shown = {card.id for e in events for move in e.moves if not move.audience for card in move.cards or ()}
    if not shown.issuperset(_strings(values)):
        detail = (
            "An edit names only cards that you may read. Leave the others out, and they stay as they were."
        )
        raise Forbidden(detail, "hidden-cards")


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    elif isinstance(value, str):
        yield value
