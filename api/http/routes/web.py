"""The web table's files, the QR codes that it hands out, and the seats of the demo."""

import hmac
from io import BytesIO
from pathlib import Path
from typing import Annotated

import segno
from flask import Response, after_this_request, send_from_directory
from msgspec import Struct
from werkzeug.exceptions import NotFound

import api
from api.checker_file import FILE_NAME, checker_file
from api.demo.seats import DemoCampaign, demo_campaigns, demo_key
from api.http.call import Call
from api.http.problems import unauthorized
from api.http.routing import Routes
from domain.fields import shape

routes = Routes("Web table")

_FOLDER = Path(api.__file__).parent / "web"
_SVG = "image/svg+xml"
# Named here because Windows' registry may call a script text/plain, which a browser refuses to run.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": _SVG}
_FILES = {
    path.relative_to(_FOLDER).as_posix(): _MEDIA_TYPES[path.suffix]
    for path in _FOLDER.rglob("*")
    if path.suffix in _MEDIA_TYPES
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@routes.add("GET", "/", "anyone", documented=False)
def get_page(call: Call) -> Response:
    return get_page_file(call, "index.html")


@routes.add("GET", "/web/<path:name>", "anyone", documented=False)
def get_page_file(call: Call, name: str) -> Response:
    if name not in _FILES:
        raise NotFound
    response = send_from_directory(_FOLDER, name, mimetype=_FILES[name])
    response.headers.update(_HEADERS)
    return response


@routes.add("GET", "/checker.html", "anyone", documented=False)
def get_checker(call: Call) -> Response:
    response = Response(checker_file(), mimetype="text/html", headers={"Cache-Control": "no-cache"})
    response.headers.set("Content-Disposition", "attachment", filename=FILE_NAME)
    return response


class QrText(Struct):
    # At four bytes a character, this still fits the largest QR code.
    text: Annotated[str, shape(minLength=1, maxLength=700)]


@routes.add("POST", "/v1/qr-codes", "own", gives=[_SVG])
def draw_qr_code(call: Call, body: QrText) -> Response:
    """Draw a text as a QR code, for the host or any member.

    The text travels in the body and is not kept, so it may be a link that holds a token.
    """
    if not call.is_host:
        call.identify()
    image = BytesIO()
    segno.make_qr(body.text, encoding="utf-8").save(image, kind="svg", scale=8, light="#fff")
    return Response(image.getvalue(), headers={"Cache-Control": "no-store"}, content_type=_SVG)


def _never_cached(response: Response) -> Response:
    response.cache_control.no_store = True
    return response


class Demo(Struct):
    campaigns: list[DemoCampaign]


@routes.add("GET", "/v1/demo", "own")
def get_demo(call: Call) -> Demo:
    """List the demo's campaigns and seats.

    The token is the key in the link that `serve --demo` prints.
    """
    if not hmac.compare_digest(call.token.encode(), demo_key(call.service).encode()):
        raise unauthorized("This is not the link that this server printed for its demo.")
    after_this_request(_never_cached)
    return Demo(demo_campaigns(call.service))
