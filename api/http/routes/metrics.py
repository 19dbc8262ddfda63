"""Metrics, for the host's monitoring."""

from flask import Flask, Response, current_app
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.call import Call
from api.http.metrics import Metrics
from api.http.routing import Routes
from api.http.streams import MEDIA_TYPE
from api.http.traffic import Traffic
from api.service import Service

routes = Routes("Operations")


@routes.add("GET", "/metrics", "host", gives=["text/plain"])
def get_metrics(call: Call) -> Response:
    """Read this server's metrics, over all its workers, in Prometheus's text format."""
    metrics: Metrics = current_app.extensions["metrics"]
    return Response(metrics.text(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _count(app: Flask, service: Service) -> None:
    metrics = app.extensions["metrics"] = Metrics(service.ledger)
    Traffic.of(app).listeners.append(metrics.answered)
    service.ledger.listeners.append(metrics.appended)

    def count_stream(response: Response) -> Response:
        if response.mimetype == MEDIA_TYPE:
            metrics.streams.inc()
            response.call_on_close(metrics.streams.dec)
        return response

    # For that module's routes alone, so that no other request pays for it.
    app.after_request_funcs["stream"].append(count_stream)


routes.installers.append(_count)
