"""The history, a page at a time."""

from typing import Annotated
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from api.http.call import Call, Moment
from api.http.routing import CAMPAIGN, Routes, query_of
from domain.fields import shape
from projections.history import EventView, HistoryFilter, history_page

routes = Routes("History")

HistoryQuery = msgspec.defstruct(
    "HistoryQuery",
    [(field.name, field.type, field.default) for field in msgspec.structs.fields(HistoryFilter)],
    bases=(Moment,),
    kw_only=True,
)


class EventPage(Struct):
    events: list[EventView]
    next: Annotated[str, shape("The following page's URL, from the server's root.")] | None


@routes.add("GET", f"{CAMPAIGN}/events")
def list_events(call: Call, query: HistoryQuery) -> EventPage:  # type: ignore[valid-type]
    """Read the history in plain sentences, filtered and paged."""
    wanted = msgspec.convert(query, HistoryFilter, from_attributes=True)
    events, more = history_page(call.reader(query), wanted)
    if not more:
        return EventPage(events, None)
    cursor = {"before" if wanted.order == "desc" else "after": str(events[-1].position)}
    request = call.request
    return EventPage(events, f"{request.script_root}{request.path}?{urlencode(query_of(call) | cursor)}")
