"""What every response has in common: caching, ETags, gzip and CORS."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator

from flask import Flask, Request, Response, request
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from api.http.config import HttpConfig

SMALLEST_GZIPPED = 1_400

_GZIP_LEVEL = 3
_LONGEST_WHOLE = 1_048_576
_PIECE_BYTES = 65_536
_COMPRESSIBLE = re.compile(r"text/(?!event-stream)|application/(json|x-ndjson|problem\+json)|image/svg")
_EXPOSED = ["Content-Disposition", "ETag", "Retry-After", "WWW-Authenticate"]


def apply_conventions(app: Flask, config: HttpConfig) -> None:
    app.after_request(_finish)
    if config.origins:
        # flask-cors would take an origin with brackets, as IPv6 has, for a pattern.
        origins = [o if o == "*" else re.compile(rf"{re.escape(o)}\Z") for o in config.origins]
        CORS(app, origins=origins, expose_headers=_EXPOSED, max_age=7_200, always_send=False)
    if hops := config.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]


def _finish(response: Response) -> Response:
    asked: Request = request._get_current_object()  # type: ignore[attr-defined]
    headers = response.headers
    is_view = asked.method in ("GET", "HEAD") and response.status_code == 200
    # Werkzeug's own look-up raises an exception for each header that is absent, which is slow.
    given = {name.lower(): value for name, value in headers}
    if "x-content-type-options" not in given:
        headers.add("X-Content-Type-Options", "nosniff")
    if "cache-control" not in given:
        headers.add("Cache-Control", "private, no-cache" if is_view else "no-store")
    if response.direct_passthrough:
        return response
    compressible = _COMPRESSIBLE.match(given.get("content-type", "")) and "content-encoding" not in given
    if is_view and compressible:
        headers.add("Vary", "Accept-Encoding")
    if is_view and not response.is_streamed:
        # A digest of the body can tell of nothing that the body does not. It is weak, as gzip shares it.
        response.add_etag(weak=True)
        if asked.if_none_match.contains_weak(response.get_etag()[0] or ""):
            response.status_code = 304
            return response
    if compressible:
        _compress(asked, response)
    if not response.is_streamed and len(body := response.get_data()) > _LONGEST_WHOLE:
        # The server copies what it is handed, and each of its threads keeps the memory for a while.
        response.response = (body[at : at + _PIECE_BYTES] for at in range(0, len(body), _PIECE_BYTES))
    return response


def _compress(asked: Request, response: Response) -> None:
    if not response.is_streamed and len(response.get_data()) < SMALLEST_GZIPPED:
        return
    if not asked.accept_encodings["gzip"]:
        return
    response.headers["Content-Encoding"] = "gzip"
    if not response.is_streamed:
        response.set_data(gzip.compress(response.get_data(), _GZIP_LEVEL, mtime=0))
        return
    if close := getattr(response.response, "close", None):
        response.call_on_close(close)
    response.response = _gzipped(response.iter_encoded())
    response.headers.remove("Content-Length")


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(_GZIP_LEVEL, wbits=16 + zlib.MAX_WBITS)
    yield from filter(None, map(compressor.compress, chunks))
    yield compressor.flush()
