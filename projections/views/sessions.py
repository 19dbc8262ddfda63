"""Sessions, and the positions that each one spans."""

from typing import Annotated

from msgspec import Struct

from domain.campaign.sessions import SessionEnded, SessionStarted, session_term
from domain.fields import shape
from domain.ledger.followers.index import type_term
from domain.refusals import NotFound
from projections.reader import Reader
from projections.views.numbered import Numbers
from projections.views.table import Time


class SessionView(Struct):
    """A session. `ended` is null while it is running."""

    number: int
    title: str
    first: int
    last: Annotated[int, shape("Its last position, or the one being read if it is running.")]
    started: Time
    ended: Time | None = None
    summary: str = ""


def session_view(reader: Reader, number: int) -> SessionView:
    if found := _views(reader, number, number):
        return found[0]
    raise NotFound("session", f"There is no session {number}.")


def session_page(reader: Reader, wanted: Numbers) -> tuple[list[SessionView], bool]:
    """One page in the order asked for, and whether more follow."""
    numbers, more = wanted.page_of(range(1, reader.seen.record.sessions + 1))
    views = _views(reader, min(numbers), max(numbers)) if numbers else []
    return views[:: -1 if wanted.order == "desc" else 1], more


def _views(reader: Reader, lowest: int, highest: int) -> list[SessionView]:
    index, viewer = reader.past.index, reader.viewer
    positions = index.find([session_term(lowest)], viewer, 0, reader.position)
    if positions and highest > lowest:
        after, count = positions[0] - 1, highest - lowest + 1
        terms = (type_term(SessionStarted), type_term(SessionEnded))
        positions = [n for term in terms for n in index.find([term], viewer, after, reader.position, count)]
    views: list[SessionView] = []
    for event in reader.pick(positions):
        match event.fact:
            case SessionStarted(number, title):
                views.append(SessionView(number, title, event.position, reader.position, event.time))
            case SessionEnded(_, summary):
                views[-1].last, views[-1].ended, views[-1].summary = event.position, event.time, summary
    return views
