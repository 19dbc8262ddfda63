"""For whoever runs the server: its health, its limits and its metrics."""

from typing import Annotated, Literal

from flask import Flask, Response, current_app
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.call import Call
from api.http.config import HttpConfig
from api.http.metrics import Metrics
from api.http.problems import HttpRefusal
from api.http.routing import Routes
from api.http.streams import MEDIA_TYPE
from api.http.traffic import Traffic
from api.service import Service
from domain import limits
from domain.fields import shape
from domain.ledger.store.errors import UnusableDatabase
from domain.ledger.store.migrations import schema_version

routes = Routes("Operations")


class Health(Struct):
    status: Literal["ok"] = "ok"


@routes.add("GET", "/healthz", "anyone")
def get_health(call: Call) -> Health:
    """Check that the process answers."""
    return Health()


@routes.add("GET", "/readyz", "anyone")
def get_readiness(call: Call) -> Health:
    """Check that the database answers too, and that no newer release has changed its schema."""
    try:
        schema_version(call.ledger.store.database)
    except UnusableDatabase as error:
        raise HttpRefusal(503, "newer-schema", str(error), {"Retry-After": "60"}) from error
    return Health()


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


@routes.add("GET", "/metrics", "host", gives=["text/plain"])
def get_metrics(call: Call) -> Response:
    """Read this server's metrics, over all its workers, in Prometheus's text format."""
    metrics: Metrics = current_app.extensions["metrics"]
    return Response(metrics.text(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def count_traffic(app: Flask, service: Service) -> None:
    metrics = app.extensions["metrics"] = Metrics(service.ledger)
    Traffic.of(app).listeners.append(metrics.answered)
    service.ledger.writer.listeners.append(metrics.appended)

    def count_stream(response: Response) -> Response:
        if response.mimetype == MEDIA_TYPE:
            metrics.streams.inc()
            response.call_on_close(metrics.streams.dec)
        return response

    # For that module's routes alone, so that no other request pays for it.
    app.after_request_funcs["stream"].append(count_stream)
