"""Tells the metrics and the request log of each answer, in terms that cannot hold a token or a secret."""

import time
from collections.abc import Callable, Iterable
from http import HTTPMethod
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from msgspec import Struct

_METHODS = frozenset(method.value for method in HTTPMethod)


class Answer(Struct, gc=False):
    """`route` is a pattern, never the path. `variables` is what the sender put in it, and may be anything."""

    time: float
    address: str
    method: str
    route: str
    variables: dict[str, Any]
    status: int
    # Until the headers were ready, so that a stream or a download does not count as slow.
    seconds: float


class Traffic:
    def __init__(self, app: Flask) -> None:
        self.listeners: list[Callable[[Answer], None]] = []
        self._inner = app.wsgi_app
        app.wsgi_app = self  # type: ignore[method-assign]

    @staticmethod
    def of(app: Flask) -> "Traffic":
        if "traffic" not in app.extensions:
            app.extensions["traffic"] = Traffic(app)
        traffic: Traffic = app.extensions["traffic"]
        return traffic

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start(status: str, *rest: Any) -> Callable[[bytes], object]:
            request, method = environ["werkzeug.request"], environ["REQUEST_METHOD"]
            answer = Answer(
                time.time(),
                environ.get("REMOTE_ADDR", ""),
                method if method in _METHODS else "other",
                request.url_rule.rule if request.url_rule else "other",
                request.view_args or {},
                int(status[:3]),
                time.perf_counter() - began,
            )
            for listener in self.listeners:
                listener(answer)
            return start_response(status, *rest)

        return self._inner(environ, start)
