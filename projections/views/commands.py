"""A command as it was sent, as far as a reader may know it."""

from typing import Annotated, Any

from msgspec import Struct

from domain.campaign.requests import RequestApproved
from domain.campaign.retcons.facts import CommandEdited
from domain.campaign.retcons.standing import command_at
from domain.fields import shape
from domain.refusals import NotFound
from projections.reader import Reader
from projections.views.retcons import standing_edits


class StoredCommand(Struct):
    """The command whose events run from `position` through `last`."""

    name: str
    position: int
    last: int
    actor: str
    body: Annotated[dict[str, Any], shape("Null if none was stored, as before release 1.1.")] | None
    withheld: Annotated[bool, shape("The body has fields that the reader may not read.")]
    rules: Annotated[int, shape("The version of the rules that judged it.")] | None
    request: Annotated[int, shape("For `approve`: the event at which what it approved was asked.")] | None
    retconned_by: Annotated[int, shape("The latest edit of it that stands.")] | None = None
    edited_body: Annotated[dict[str, Any], shape("Its body by that edit, unless it was dropped.")] | None = (
        None
    )
    added_body: (
        Annotated[dict[str, Any], shape("If the event is a retcon's adding of a command: its body.")] | None
    ) = None


def stored_command(reader: Reader, position: int) -> StoredCommand:
    if not 0 < position <= reader.position:
        raise NotFound("position", f"There is no event {position}. The head is {reader.position}.")
    events = command_at(reader.past, position, reader.position)
    (first,) = reader.pick([events[0].position])
    sent = first.sent
    view = StoredCommand(
        name=first.command.name,
        position=first.position,
        last=events[-1].position,
        actor=first.actor,
        body=sent.readable_body() if sent else None,
        withheld=bool(sent and any(sent.withheld())),
        rules=sent.rules if sent else None,
        request=first.fact.request if isinstance(first.fact, RequestApproved) else None,
    )
    if edit := standing_edits(reader, first.position, first.position).get(first.position):
        assert isinstance(edit.fact, CommandEdited)
        view.retconned_by = edit.position
        view.edited_body = edit.sent.readable_body() if edit.sent else None
    (named,) = reader.pick([position])
    if isinstance(named.fact, CommandEdited) and named.fact.origin and named.sent:
        view.added_body, view.withheld = named.sent.readable_body(), any(named.sent.withheld())
    return view
