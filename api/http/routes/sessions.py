"""Sessions, their reports, and the report of many."""

from typing import Any

import msgspec
from flask import Response
from msgspec import Struct

from api.http.call import Call, Viewpoint
from api.http.paging import NextPage, at_a_moment, page_after
from api.http.routing import CAMPAIGN, Routes
from projections.reports.campaign import CampaignReport, SessionRange, campaign_report
from projections.reports.formats import FORMATS, FormatName
from projections.reports.report import Report, session_report
from projections.reports.writing import PAGE_POLICY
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


_MEDIA_TYPES = [format.media_type for format in FORMATS.values()]


@routes.add("GET", f"{CAMPAIGN}/sessions/<int:session>/report", gives=_MEDIA_TYPES, scope="public")
def get_report(call: Call, session: int, query: ReportQuery) -> Report | Response:
    """Report a session: its recaps and story, each character's totals, and every intervention by the GM."""
    report = session_report(call.reader(query), session)
    return report if query.format == "json" else _as_file(report, query.format, f"session-{session}")


class _RangeInFormat(SessionRange, kw_only=True):
    format: FormatName = "json"


CampaignReportQuery: Any = at_a_moment("CampaignReportQuery", _RangeInFormat)


@routes.add("GET", f"{CAMPAIGN}/report", gives=_MEDIA_TYPES, scope="public")
def get_campaign_report(call: Call, query: CampaignReportQuery) -> CampaignReport | Response:
    """Report the whole campaign or a range of sessions: what each character and card did, over time."""
    report = campaign_report(call.reader(query), SessionRange(first=query.first, last=query.last))
    name = f"sessions-{report.periods[0].first}-{report.periods[-1].last}"
    return report if query.format == "json" else _as_file(report, query.format, name)


def _as_file(report: Report | CampaignReport, format_name: str, name: str) -> Response:
    format = FORMATS[format_name]
    headers = {
        "Content-Disposition": f'inline; filename="{name}.{format.suffix}"',
        "Content-Security-Policy": PAGE_POLICY,
    }
    return Response(format.write(report), headers=headers, mimetype=format.media_type)
