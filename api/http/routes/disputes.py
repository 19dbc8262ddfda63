"""Disputes, with their statements, evidence and rulings."""

from typing import Any

import msgspec
from msgspec import Struct

from api.http.call import Call, Moment
from api.http.paging import NextPage, at_a_moment, page_after
from api.http.routing import CAMPAIGN, Routes
from projections.views.disputes import DisputeDetail, DisputeFilter, DisputeView, dispute_detail, dispute_page

routes = Routes("Disputes")

DisputesQuery: Any = at_a_moment("DisputesQuery", DisputeFilter)


class DisputePage(Struct):
    disputes: list[DisputeView]
    next: NextPage


@routes.add("GET", f"{CAMPAIGN}/disputes", scope="public")
def list_disputes(call: Call, query: DisputesQuery) -> DisputePage:
    """List the disputes, with their statements and rulings."""
    wanted = msgspec.convert(query, DisputeFilter, from_attributes=True)
    disputes, more = dispute_page(call.reader(query), wanted)
    return DisputePage(disputes, page_after(call, wanted.order, disputes[-1].number) if more else None)


@routes.add("GET", f"{CAMPAIGN}/disputes/<int:dispute>", scope="public")
def get_dispute(call: Call, dispute: int, query: Moment) -> DisputeDetail:
    """Read one dispute, with the evidence that the reader may see."""
    return dispute_detail(call.reader(query), dispute)
