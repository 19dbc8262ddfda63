"""The journal's pages."""

from typing import Any

import msgspec
from msgspec import Struct

from api.http.call import Call, Moment
from api.http.paging import NextPage, at_a_moment, page_after
from api.http.routing import CAMPAIGN, Routes
from api.http.searching import prepare_search
from projections.views.journal import PageDetail, PageFilter, PageView, list_of_pages, page_detail

routes = Routes("Journal")

PagesQuery: Any = at_a_moment("PagesQuery", PageFilter)


class PageList(Struct):
    pages: list[PageView]
    next: NextPage


@routes.add("GET", f"{CAMPAIGN}/pages", scope="public")
def list_pages(call: Call, query: PagesQuery) -> PageList:
    """List the journal's pages that the reader may read, each as it was last revised."""
    wanted, reader = msgspec.convert(query, PageFilter, from_attributes=True), call.reader(query)
    if wanted.q is not None:
        prepare_search(reader)
    pages, more = list_of_pages(reader, wanted)
    return PageList(pages, page_after(call, wanted.order, pages[-1].page) if more else None)


@routes.add("GET", f"{CAMPAIGN}/pages/<int:page>", scope="public")
def get_page(call: Call, page: int, query: Moment) -> PageDetail:
    """Read one page, with its Markdown rendered."""
    return page_detail(call.reader(query), page)
