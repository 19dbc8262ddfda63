"""Which parts of a command's body are sealed when it is stored, and for whom."""

from typing import Any

import msgspec

from domain.engine.commands import Command
from domain.engine.dealers.table import owner_of_reports
from domain.engine.prose import pointer_to, prose_at, prose_in
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import EVERYONE, cards_of
from domain.engine.sent import Sent
from domain.engine.state import AnyState


def _number(text: str) -> int | float:
    """To JSON Schema 2.0 is an integer, and only as 2 is it canonical."""
    return int(number) if (number := float(text)).is_integer() else number


_decode = msgspec.json.Decoder(float_hook=_number).decode


def body_of(command: Command) -> dict[str, Any]:
    """As JSON would give it back, with lists for tuples."""
    body: dict[str, Any] = _decode(msgspec.json.encode(command))
    body.pop("expected_position", None)
    return body


def as_stored(ref: AnyReferee, state: AnyState, actor: str, command: Command, is_request: bool) -> Sent:
    """`state` is that before the command."""
    body = body_of(command)
    own = command.audience_for(state, actor, body)
    # Dice are public once they count. Those of a request do not count yet.
    secret = (command.withheld_fields() - {"drawn"} - (set() if is_request else {"rolled"})) & body.keys()
    prose = dict([*prose_in(body), *prose_at(body, command.prose_fields)])
    secrets = {f"/{field}": own for field in secret if f"/{field}" not in prose}
    for key in _drawn_keys(state, command):
        pointer = "/drawn" if key is None else pointer_to("/drawn", key)
        secrets[pointer] = cards_of(owner_of_reports(state, command, key))
    words = {pointer: own if pointer.split("/")[1] in secret else EVERYONE for pointer in prose}
    return Sent.split(ref.rulebook.version, body, secrets, words)


def _drawn_keys(state: AnyState, command: Command) -> list[str | None]:
    # When the server deals, the command is about to be refused.
    if not command.drawn or state.record.dealing != "table":
        return []
    return [*command.drawn] if isinstance(command.drawn, dict) else [None]
