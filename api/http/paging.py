"""Queries that join a moment to a filter, and the link to the page after."""

from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from api.http.call import Call, Moment
from api.http.routing import query_of
from domain.fields import shape

NextPage = Annotated[str, shape("The following page's URL, from the server's root.")] | None


def at_a_moment(name: str, wanted: type[Struct]) -> Any:
    """A query with a filter's fields, and `at`, `at_time` and `as`."""
    fields = [(field.name, field.type, field.default) for field in msgspec.structs.fields(wanted)]
    return msgspec.defstruct(name, fields, bases=(Moment,), kw_only=True)


def page_after(call: Call, order: str, last: int) -> str:
    """The same request, going on from the last item of this page."""
    cursor = {"before" if order == "desc" else "after": str(last)}
    return f"{call.request.script_root}{call.request.path}?{urlencode(query_of(call) | cursor)}"
