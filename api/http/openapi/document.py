"""The whole document."""

from collections.abc import Iterable, Sequence

from api.http.openapi.components import Components
from api.http.openapi.examples import Examples
from api.http.openapi.operations import COMMON_COMMANDS, JSON, REFUSALS, Operations, template
from api.http.problems import MEDIA_TYPE, Problem
from api.http.routing import Routes
from api.json_schema import JsonSchema, summary_of
from projections.presentation import AnyPresentation
from projections.views.notices import CheckpointNotice, EventNotice, TrialNotice, TurnNotice

_INTRODUCTION = """\
An event-sourced campaign service for card-driven tabletop role-playing games.

The host creates a campaign, its GM adds members, and each member sends their own token. Read the table, \
ask for your legal actions, send one as a command, and follow the stream.

Every answer holds only what its reader may see. Later releases may add fields, event types and values of \
enumerations, so pass over those that you do not know."""

_SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "A member's token, or the host's."},
    "ticket": {"type": "apiKey", "in": "query", "name": "ticket", "description": "For the stream alone."},
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
_WEBHOOK_HEADERS = {
    "webhook-id": "The same in every attempt at one message.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "`v1,` and an HMAC-SHA256, as Standard Webhooks defines it.",
}


def openapi_document(
    declared: Iterable[Routes], games: Sequence[AnyPresentation], examples: Examples
) -> JsonSchema:
    components = Components(games)
    operations = Operations(components, examples)
    paths: dict[str, JsonSchema] = {}
    tags: dict[str, JsonSchema] = {}
    for routes in declared:
        for route in routes.all:
            if route.documented:
                tags.setdefault(routes.tag, {"name": routes.tag})
                operation = operations.of_route(route, routes.tag)
                paths.setdefault(template(route.path), {})[route.method.lower()] = operation
    paths |= {path: {"post": operation} for path, operation in operations.of_commands()}
    tags[COMMON_COMMANDS] = {"name": COMMON_COMMANDS, "description": "Those that every game has."}
    tags |= {view.game.name: {"name": view.game.name, "description": view.game.summary} for view in games}
    responses = _responses(components, examples)
    webhooks = _webhooks(components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Cardledger", "version": "1", "description": _INTRODUCTION},
        "security": [{"token": []}],
        "tags": list(tags.values()),
        "paths": paths,
        "webhooks": webhooks,
        "components": {
            "securitySchemes": _SECURITY_SCHEMES,
            "responses": responses,
            "schemas": {
                name: schema | ({"examples": [examples.schemas[name]]} if name in examples.schemas else {})
                for name, schema in sorted(components.schemas.items())
            },
        },
    }


def _webhooks(components: Components) -> JsonSchema:
    """What the server sends in the standard format, by each message's `type`."""
    headers = [
        {"name": name, "in": "header", "required": True, "description": text, "schema": {"type": "string"}}
        for name, text in _WEBHOOK_HEADERS.items()
    ]
    return {
        str(kind.__struct_config__.tag): {
            "post": {
                "tags": ["Webhooks"],
                "summary": summary_of(kind),
                "security": [],
                "parameters": headers,
                "requestBody": {
                    "required": True,
                    "content": {JSON: {"schema": components.outputs.of_type(kind)}},
                },
                "responses": {
                    "2XX": {"description": "It has arrived."},
                    "410": {"description": "Stop the webhook."},
                    "default": {"description": "Send it again later."},
                },
            }
        }
        for kind in (EventNotice, TurnNotice, CheckpointNotice, TrialNotice)
    }


def _responses(components: Components, examples: Examples) -> JsonSchema:
    responses: JsonSchema = {"NotModified": {"description": "`If-None-Match` has the view's ETag."}}
    for status, (name, description) in REFUSALS.items():
        shown = {code: {"value": problem} for code, problem in examples.problems.get(str(status), {}).items()}
        content = {MEDIA_TYPE: {"schema": components.outputs.of_type(Problem), "examples": shown}}
        headers = {"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}
        responses[name] = {"description": description, **headers, "content": content}
    return responses
