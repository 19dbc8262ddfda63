"""Every error, as RFC 9457 problem details."""

import logging
import traceback
from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from flask import Flask, Response, request
from msgspec import Meta, Struct
from werkzeug.exceptions import HTTPException

from api.http.rate_limits import RateLimiter, network_of
from domain.campaign.retcons.rejudging import Conflict
from domain.engine.dealers.table import DiceNeeded
from domain.engine.events import UnreadableEvent
from domain.engine.real_decks import CardsNeeded
from domain.fields import shape
from domain.ledger.caller import UnknownToken
from domain.ledger.store.errors import OperationalError
from domain.refusals import Forbidden, Invalid, NotFound, Refusal

MEDIA_TYPE = "application/problem+json"
# A refusal may quote what was sent, or list what there is to choose from.
_LONGEST_DETAIL = 2_000
_LONGEST_FAULT = 1_000

_log = logging.getLogger(__name__)


class FieldError(Struct):
    pointer: Annotated[str, shape("A JSON Pointer into the body or the query.")]
    detail: str


class Problem(Struct, omit_defaults=True):
    """What went wrong. `code` is stable, and `detail` says what to do about it."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: Annotated[str, shape("The id of the rule that forbids it.")] | None = None
    errors: list[FieldError] | None = None
    needed: list[Annotated[Any, Meta(extra={"any_of": [CardsNeeded, DiceNeeded]})]] | None = None
    character: Annotated[str, shape("Whose card is not in the deck.")] | None = None
    head: Annotated[int, shape("The campaign's position, if another was expected.")] | None = None
    conflicts: Annotated[list[Conflict], shape("The first of the commands that stop a retcon.")] | None = None
    first_editable: Annotated[int, shape("The first position that a retcon can edit.")] | None = None
    sheets: Annotated[list[str], shape("A workbook's sheets with cards, if one must be named.")] | None = None


class HttpRefusal(Refusal):
    """A refusal that comes from HTTP itself, with its status."""

    def __init__(self, status: int, code: str, detail: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(code, detail)
        self.status = status
        self.headers = headers or {}


def unauthorized(detail: str) -> HttpRefusal:
    return HttpRefusal(401, "unauthorized", detail, {"WWW-Authenticate": "Bearer"})


def too_fast(code: str, detail: str, seconds: int) -> HttpRefusal:
    return HttpRefusal(429, code, f"{detail} Try again in {seconds} s.", {"Retry-After": str(seconds)})


def problem_response(refusal: Refusal) -> Response:
    statuses = {Forbidden: 403, NotFound: 404, Invalid: 422}
    status = next((status for kind, status in statuses.items() if isinstance(refusal, kind)), 409)
    headers = {}
    if isinstance(refusal, HttpRefusal):
        status, headers = refusal.status, refusal.headers
    title = HTTPStatus(status).phrase
    detail = _shortened(refusal.detail, _LONGEST_DETAIL)
    problem = Problem("about:blank", title, status, refusal.code, detail, refusal.rule, **refusal.more)
    if isinstance(refusal, Invalid):
        problem.errors = [
            FieldError(pointer, _shortened(fault, _LONGEST_FAULT))
            for pointer, fault in refusal.errors.items()
        ]
    return Response(msgspec.json.encode(problem), status, headers, content_type=MEDIA_TYPE)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case UnknownToken():
            return unauthorized("This token is unknown, or has been revoked or replaced, or has expired.")
        case HTTPException(code=int(status)):
            headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
            code = "too-large" if status == 413 else error.name.lower().replace(" ", "-")
            return HttpRefusal(status, code, error.description or error.name, headers)
        case OperationalError():
            _log.warning("The database is unavailable: %s", error)
            detail = "The database is unavailable. Send the request again, with the same Idempotency-Key."
            return HttpRefusal(503, "database-unavailable", detail, {"Retry-After": "1"})
        case UnreadableEvent():
            _log.error("%s", error)
            return HttpRefusal(409, "unreadable-event", str(error))
    _log.error("Unexpected error", exc_info=error)
    return HttpRefusal(500, "internal-error", "The server failed. Its log has the cause.")


def _free_locals(error: BaseException | None) -> None:
    """A traceback is often part of a cycle, which would keep the request's body and its table in memory."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def answer_errors_as_problems(app: Flask, failures: RateLimiter) -> None:
    def answer(error: Exception) -> Response:
        refusal = _refusal_for(error)
        _free_locals(error)
        # Only a request that has failed already is counted or slowed, so no one can lock out a neighbour.
        if refusal.code == "unauthorized" and (wait := failures.spend(network_of(request.remote_addr))):
            refusal = too_fast("too-many-failures", f"{refusal.detail} This address fails too often.", wait)
        return problem_response(refusal)

    app.register_error_handler(Exception, answer)
