"""Sessions, and the positions that each one spans."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Struct

from domain.campaign.sessions import SessionEnded, SessionStarted, session_term
from domain.engine.events import Event, type_term
from domain.fields import shape
from domain.refusals import NotFound
from projections.reader import Reader
from projections.views.numbered import Numbers
from projections.views.pages import fill_page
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
    if found := next(_views(reader, [number]), None):
        return found
    raise NotFound("session", f"There is no session {number}.")


def session_page(reader: Reader, wanted: Numbers) -> tuple[list[SessionView], bool]:
    """One page in the order asked for, and whether more follow."""
    numbers, more = wanted.page_of(range(1, reader.seen.record.sessions + 1))
    page = fill_page(_views(reader, numbers)) if numbers else []
    return page, more or len(page) < len(numbers)


def _views(reader: Reader, numbers: Sequence[int]) -> Iterator[SessionView]:
    """Those of a run of sessions, which may count up or down."""
    index, viewer, backwards = reader.past.index, reader.viewer, numbers[0] > numbers[-1]
    positions = index.find([session_term(min(numbers))], viewer, 0, reader.position)
    if positions and len(numbers) > 1:
        after, count = positions[0] - 1, len(numbers)
        terms = (type_term(SessionStarted), type_term(SessionEnded))
        positions = [n for term in terms for n in index.find([term], viewer, after, reader.position, count)]
    for _, events in groupby(reader.pick(positions, backwards), lambda event: event.session):
        yield _view(reader, *sorted(events, key=lambda event: event.position))


def _view(reader: Reader, start: Event, end: Event | None = None) -> SessionView:
    assert isinstance(start.fact, SessionStarted)
    view = SessionView(start.fact.number, start.fact.title, start.position, reader.position, start.time)
    if end and isinstance(end.fact, SessionEnded):
        view.last, view.ended, view.summary = end.position, end.time, end.fact.summary
    return view
