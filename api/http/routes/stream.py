"""Live updates."""

from typing import Annotated, Literal

from flask import Response, current_app
from msgspec import Struct

from api.http.call import Call, Viewpoint
from api.http.routing import CAMPAIGN, Routes
from api.http.streams import MEDIA_TYPE, Streams
from api.http.tickets import ticket_for, ticket_holder
from api.schemas import parse
from domain import limits
from domain.fields import shape
from domain.refusals import Invalid, NotFound

routes = Routes("Live updates")

After = Annotated[
    int, shape("Start after this position. The default is the head.", minimum=0, maximum=limits.POSITION)
]


class StreamQuery(Viewpoint, kw_only=True):
    after: After | None = None
    follow: Annotated[Literal["table"], shape("Also send the table and the actions.")] | None = None
    ticket: Annotated[str, shape("A stream ticket, in place of the token.", maxLength=500)] | None = None


class StreamTicket(Struct):
    """It opens this member's stream and nothing else, for as long as the token or key that made it."""

    ticket: str


@routes.add("POST", f"{CAMPAIGN}/stream-tickets", status=201, scope="public")
def create_stream_ticket(call: Call) -> StreamTicket:
    """Get a ticket, with which a browser's EventSource can open the stream."""
    return StreamTicket(ticket_for(call.ledger.tokens, call.caller))


@routes.add("GET", f"{CAMPAIGN}/stream", "own", gives=[MEDIA_TYPE], scope="public")
def stream_events(call: Call, campaign: str, query: StreamQuery) -> Response:
    """Follow the campaign, as Server-Sent Events.

    Each message's `id` is a position, and its `data` the event as the member may see it when it is sent.
    The header `Last-Event-ID` overrides `after`.
    With `follow=table`, a message named `table` has `{table, actions}` as those two routes would answer. Each
    named `patch` is an RFC 6902 patch of that. Both come after the events that they take in.
    """
    if query.ticket is None:
        call.require_member(campaign)
    elif call.admit(ticket_holder(call.ledger.tokens, query.ticket)).campaign != campaign:
        raise NotFound("campaign", "There is no such campaign.")
    after = _last_event_id(call, query.after)
    call.campaign.require_position(after or 0)
    return Streams.of(current_app).open(call.reader(query), call.caller, after, query.follow is not None)


def _last_event_id(call: Call, default: int | None) -> int | None:
    given = call.request.headers.get("Last-Event-ID")
    try:
        return parse({"after": given}, StreamQuery, from_text=True).after if given else default
    except Invalid:
        raise Invalid({"": "Last-Event-ID must be a position."}) from None
