"""Sessions, and their reports."""

from typing import Any

import msgspec
from flask import Response
from msgspec import Struct

from api.http.call import Call, Viewpoint
from api.http.paging import NextPage, at_a_moment, page_after
from api.http.routing import CAMPAIGN, Routes
from projections.reports.formats import FORMATS, PAGE_POLICY, FormatName
from projections.reports.report import Report, session_report
from projections.views.numbered import Numbers
from projections.views.sessions import SessionView, session_page, session_view

routes = Routes("Sessions")

SessionsQuery: Any = at_a_moment("SessionsQuery", Numbers)


class SessionPage(Struct):
    sessions: list[SessionView]
    next: NextPage


@routes.add("GET", f"{CAMPAIGN}/sessions", scope="public")
def list_sessions(call: Call, query: SessionsQuery) -> SessionPage:
    """List the sessions, with the positions that each one spans."""
    wanted = msgspec.convert(query, Numbers, from_attributes=True)
    sessions, more = session_page(call.reader(query), wanted)
    return SessionPage(sessions, page_after(call, wanted.order, sessions[-1].number) if more else None)


@routes.add("GET", f"{CAMPAIGN}/sessions/<int:session>", scope="public")
def get_session(call: Call, session: int) -> SessionView:
    """Read one session."""
    return session_view(call.reader(), session)


class ReportQuery(Viewpoint, kw_only=True):
    format: FormatName = "json"


@routes.add(
    "GET",
    f"{CAMPAIGN}/sessions/<int:session>/report",
    gives=[f.media_type for f in FORMATS.values()],
    scope="public",
)
def get_report(call: Call, session: int, query: ReportQuery) -> Report | Response:
    """Report a session: its story, each character's totals, and every intervention by the GM."""
    report = session_report(call.reader(query), session)
    if query.format == "json":
        return report
    format = FORMATS[query.format]
    headers = {
        "Content-Disposition": f'inline; filename="session-{session}.{format.suffix}"',
        "Content-Security-Policy": PAGE_POLICY,
    }
    return Response(format.write(report), headers=headers, mimetype=format.media_type)
