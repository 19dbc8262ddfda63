"""Sessions, and their reports."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from api.http.call import Call, Viewpoint
from api.http.paging import NextPage, at_a_moment, page_after
from api.http.routing import CAMPAIGN, Routes
from projections.numbered import Numbers
from projections.reports.report import Report, session_report
from projections.sessions import SessionView, session_page, session_view

routes = Routes("Sessions")

SessionsQuery: Any = at_a_moment("SessionsQuery", Numbers)


class SessionPage(Struct):
    sessions: list[SessionView]
    next: NextPage


@routes.add("GET", f"{CAMPAIGN}/sessions")
def list_sessions(call: Call, query: SessionsQuery) -> SessionPage:
    """List the sessions, with the positions that each one spans."""
    wanted = msgspec.convert(query, Numbers, from_attributes=True)
    sessions, more = session_page(call.reader(query), wanted)
    return SessionPage(sessions, page_after(call, wanted.order, sessions[-1].number) if more else None)


@routes.add("GET", f"{CAMPAIGN}/sessions/<int:session>")
def get_session(call: Call, session: int) -> SessionView:
    """Read one session."""
    return session_view(call.reader(), session)


class ReportQuery(Viewpoint, kw_only=True):
    format: Literal["json"] = "json"


@routes.add("GET", f"{CAMPAIGN}/sessions/<int:session>/report")
def get_report(call: Call, session: int, query: ReportQuery) -> Report:
    """Report a session: its story, each character's totals, and every intervention by the GM."""
    return session_report(call.reader(query), session)
