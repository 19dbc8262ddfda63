"""Routes that are declared once. Flask serves the declaration, and the OpenAPI document describes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from api.http.call import Call, Moment
from api.http.rate_limits import RateLimiter
from api.http.turns import Turns, Work
from api.schemas import parse
from api.service import Service
from domain.engine.state import Scope
from domain.refusals import Invalid
from projections.presentation import AnyPresentation

CAMPAIGN = "/v1/campaigns/<campaign>"

Access = Literal["anyone", "host", "creator", "member", "gm", "own"]
QueryTypes = Callable[[AnyPresentation], Sequence[type[Struct] | None]]
_CHECKS = {
    "host": Call.require_host,
    "creator": Call.require_creator,
    "member": Call.require_member,
    "gm": Call.require_gm,
}
_F = TypeVar("_F", bound=Callable[..., Any])
_encode = msgspec.json.Encoder().encode


def json_response(value: Any, status: int = 200) -> Response:
    return Response(_encode(value), status, content_type="application/json")


@dataclass(frozen=True)
class Route:
    """A handler takes the `Call`, the path's variables but `campaign`, and optionally `query` and `body`.

    Their annotations, and that of its result, are the route's types. With the access `own`, the
    handler checks the sender itself. `takes` and `gives` list the media types of bodies that it reads and
    writes itself.
    A handler whose query depends on the game parses it itself, and names its types in `reads`.
    One that only calls `Writer.execute`, which catches up and checks the token again, need not catch up.
    One that is `keyed` stores something, and only once for each Idempotency-Key.
    `work` is the kind of turn that it waits for. Every GET is a `read`.
    `scope` is the narrowest that a member's key may have. A `creator` is the host, or one of the host's keys.
    """

    method: str
    path: str
    handler: Callable[..., Any]
    access: Access
    status: int
    takes: Sequence[str]
    gives: Sequence[str]
    documented: bool
    reads: QueryTypes | None
    catches_up: bool
    keyed: bool
    work: Work | None
    scope: Scope

    @property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    def view(self, service: Service, limiter: RateLimiter, turns: Turns) -> Callable[..., Response]:
        query, body = self.hints.get("query"), self.hints.get("body")
        check = _CHECKS.get(self.access)

        def answer(campaign: str | None = None, **arguments: Any) -> Response:
            call = Call(service, request._get_current_object(), limiter, turns)  # type: ignore[attr-defined]
            call.catches_up, call.work, call.needs = self.catches_up, self.work, self.scope
            with call.held:
                return handle(call, campaign, arguments)

        def handle(call: Call, campaign: str | None, arguments: dict[str, Any]) -> Response:
            if check:
                check(call, campaign)
            elif campaign is not None:
                arguments["campaign"] = campaign
            if self.method != "GET":
                _refuse_viewpoint(call)
            if query:
                arguments["query"] = parse(query_of(call), query, from_text=True)
            if body:
                arguments["body"] = parse(call.json(), body)
            elif self.method != "GET" and not self.takes:
                # It has no use for a body, but a request that was cut off must do nothing.
                call.body()
            result = self.handler(call, **arguments)
            return result if isinstance(result, Response) else json_response(result, self.status)

        return answer


def _refuse_viewpoint(call: Call) -> None:
    """To pass over one of these would let the sender think that they had acted as another, or in the past."""
    if call.request.query_string:
        fault = "Only a GET takes this in its query. Any other request acts as its sender, and now."
        if errors := {
            f"/{name}": fault for name in Moment.__struct_encode_fields__ if name in query_of(call)
        }:
            raise Invalid(errors)


def query_of(call: Call) -> dict[str, str]:
    """The query's parameters. One with no value counts as left out, but for `as`, which only narrows."""
    given = call.request.args
    if repeated := [name for name in given if len(given.getlist(name)) > 1]:
        raise Invalid({f"/{repeated[0][:100]}": "Give it only once."})
    return {name: value for name, value in given.items() if value or name == "as"}


class Routes:
    """One module's routes, which become a Flask blueprint."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.all: list[Route] = []

    def add(
        self,
        method: str,
        path: str,
        access: Access = "member",
        status: int = 200,
        takes: Sequence[str] = (),
        gives: Sequence[str] = (),
        documented: bool = True,
        reads: QueryTypes | None = None,
        catches_up: bool = True,
        keyed: bool = False,
        work: Work | None = None,
        scope: Scope = "full",
    ) -> Callable[[_F], _F]:
        def declare(handler: _F) -> _F:
            self.all.append(
                Route(
                    method,
                    path,
                    handler,
                    access,
                    status,
                    takes,
                    gives,
                    documented,
                    reads,
                    catches_up,
                    keyed,
                    "read" if method == "GET" else work,
                    scope,
                )
            )
            return handler

        return declare

    def blueprint(self, name: str, service: Service, limiter: RateLimiter, turns: Turns) -> Blueprint:
        blueprint = Blueprint(name, __name__)
        for route in self.all:
            blueprint.add_url_rule(
                route.path,
                route.handler.__name__,
                route.view(service, limiter, turns),
                methods=[route.method],
            )
        return blueprint
