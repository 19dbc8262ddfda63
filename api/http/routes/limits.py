"""The limits, for an app that would rather check than be refused."""

from typing import Annotated

from flask import current_app
from msgspec import Struct

from api.http.call import Call
from api.http.config import HttpConfig
from api.http.routing import Routes
from domain import limits
from domain.fields import shape

routes = Routes("Operations")


class Limits(Struct):
    """What this server accepts. A rate of 0 is no limit."""

    limits: Annotated[dict[str, int], shape("The most of each thing, by name.")]
    requests_per_minute: Annotated[int, shape("For each token.")]
    auth_failures_per_minute: Annotated[int, shape("For each address.")]
    streams: Annotated[int, shape("Open at once, in each worker process.")]


@routes.add("GET", "/v1/limits", "anyone")
def get_limits(call: Call) -> Limits:
    """List every limit."""
    config: HttpConfig = current_app.extensions["config"]
    most = {name.lower(): value for name, value in vars(limits).items() if name.isupper()}
    return Limits(most, config.rate_limit, config.auth_failure_limit, config.max_streams)
