"""The history: a page at a time, as marks along it, and as the difference between two positions."""

from typing import Annotated, Any

import msgspec
from msgspec import Struct

from api.http.call import Call, Moment, Viewpoint
from api.http.paging import NextPage, at_a_moment, page_after
from api.http.routing import CAMPAIGN, Routes
from api.http.searching import prepare_search
from domain.fields import Position, shape
from domain.refusals import Invalid
from projections.views.commands import StoredCommand, stored_command
from projections.views.diff import Diff, diff
from projections.views.filters import HistoryFilter, checked_filter
from projections.views.history import EventView, history_page
from projections.views.timeline import Timeline, timeline

routes = Routes("History")

HistoryQuery: Any = at_a_moment("HistoryQuery", HistoryFilter)


class EventPage(Struct):
    events: list[EventView]
    next: NextPage


@routes.add("GET", f"{CAMPAIGN}/events", scope="public")
def list_events(call: Call, query: HistoryQuery) -> EventPage:
    """Read the history in plain sentences, filtered, searched and paged."""
    wanted = msgspec.convert(query, HistoryFilter, from_attributes=True)
    reader = call.reader(query)
    wanted = checked_filter(reader, wanted, call.service.games.values())
    if wanted.q is not None:
        prepare_search(reader)
    events, more = history_page(reader, wanted)
    return EventPage(events, page_after(call, wanted.order, events[-1].position) if more else None)


@routes.add("GET", f"{CAMPAIGN}/events/<int:position>/command", scope="public")
def get_command(call: Call, position: int, query: Moment) -> StoredCommand:
    """Read the command that caused an event, as it was sent."""
    return stored_command(call.reader(query), position)


class DiffQuery(Viewpoint, kw_only=True):
    source: Position = msgspec.field(name="from")
    to: Annotated[Position, shape("By default, the head. It may be before `from`.")] | None = None


@routes.add("GET", f"{CAMPAIGN}/diff", scope="public")
def get_diff(call: Call, query: DiffQuery) -> Diff:
    """List what differs between the table at two positions."""
    return diff(call.reader(query), query.source, query.to or call.campaign.head)


class TimelineQuery(Viewpoint, kw_only=True):
    source: Position = msgspec.field(name="from", default=1)
    to: Annotated[Position, shape("By default, the head.")] | None = None
    limit: Annotated[int, shape("The most marks of each kind.", minimum=1, maximum=1000)] = 100


@routes.add("GET", f"{CAMPAIGN}/timeline", scope="public")
def get_timeline(call: Call, query: TimelineQuery) -> Timeline:
    """List the marks for a scrubber: sessions, rests, Conditions, disputes and repairs."""
    target = query.to or call.campaign.head
    call.campaign.require_position(max(query.source, target))
    if target < query.source:
        raise Invalid({"/to": f"Must not be before `from`, {query.source}."})
    return timeline(call.reader(query), query.source, target, query.limit)
