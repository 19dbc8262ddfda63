"""An operation for each route, and for each command."""

import inspect
import re
from collections.abc import Iterator, Sequence
from types import UnionType
from typing import Any, Union, get_args, get_origin

from flask import Response
from msgspec import Struct, structs
from msgspec import inspect as types

from api.http.openapi.components import Components, any_of
from api.http.openapi.examples import Examples
from api.http.openapi.names import pascal
from api.http.routes.commands import CommandResult
from api.http.routing import CAMPAIGN, Route
from api.json_schema import JsonSchema, summary_of
from domain import limits
from domain.campaign.previews import PREVIEWED
from domain.campaign.scopes import scope_of
from domain.engine.commands import Command
from projections.views.previews import Preview

JSON = "application/json"
COMMON_COMMANDS = "Commands"

# The name of each refusal's response, and when it is given.
REFUSALS = {
    400: ("NotJson", "The body cannot be read."),
    401: ("Unauthorized", "No valid token was sent."),
    403: ("Forbidden", "It is not this member's to do or to see."),
    404: ("NotFound", "There is no such thing, for this member."),
    409: ("Conflict", "The rules or the state forbid it."),
    413: ("TooLarge", "The body is over its limit."),
    415: ("UnsupportedMediaType", "The body is of the wrong media type."),
    422: ("Invalid", "A field is unknown, missing, of the wrong type or out of range."),
    429: ("TooMany", "Too many requests, failures or streams."),
    503: ("Unavailable", "The database cannot be reached, or the server is busy."),
}

_BYTES = "application/octet-stream"
_VARIABLE = re.compile(r"<(?:(\w+):)?(\w+)>")
_SENDERS = {
    "host": "It needs the host's token.",
    "creator": "It needs the host's token, or one of the host's keys.",
    "gm": "Only the GM may send it.",
    "anyone": "Any member may send it, a spectator too.",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "ASCII. Sent again within a day, the request gets its first success and changes nothing.",
    "schema": {"type": "string", "maxLength": limits.IDEMPOTENCY_KEY_LENGTH},
}


def operation_id(command: str) -> str:
    return re.sub(r"\W", "_", command)


def template(path: str) -> str:
    return _VARIABLE.sub(r"{\2}", path)


class Operations:
    def __init__(self, components: Components, examples: Examples) -> None:
        self._components = components
        self._examples = examples

    def of_route(self, route: Route, tag: str) -> JsonSchema:
        id, hints = route.handler.__name__, route.hints
        summary, _, rest = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
        notes = [" ".join(rest.split()), _SENDERS.get(route.access, "") * (route.access != "anyone")]
        query = {parameter["name"]: parameter for parameter in self._query(route)}
        operation: JsonSchema = {"operationId": id, "tags": [tag], "summary": " ".join(summary.split())}
        if any(notes):
            operation["description"] = " ".join(notes).strip()
        if route.access == "anyone":
            operation["security"] = []
        elif query.pop("ticket", None):
            operation["security"] = [{"token": []}, {"ticket": []}]
        if route.access in ("member", "gm", "own"):
            operation["x-scope"] = route.scope
        operation["parameters"] = [
            *_path_parameters(route.path),
            *query.values(),
            *[_IDEMPOTENCY_KEY] * route.keyed,
        ]
        # A file is known by its content, and client generators send files only under this type.
        bodies = {_BYTES: {"schema": _opaque(_BYTES)}} if route.takes else {}
        if "body" in hints:
            bodies[JSON] = self._body(id, self._components.inputs.of_type(hints["body"]))
        if bodies:
            kinds = {"description": f"A file: {', '.join(route.takes)}."} if route.takes else {}
            operation["requestBody"] = kinds | {"required": _needs_body(hints.get("body")), "content": bodies}
        statuses = [503, *([404] if "<" in route.path else []), *([422] if query else [])]
        statuses += [400, 413, 422] if route.method != "GET" else []
        statuses += [415] if bodies else []
        statuses += [401, 403, 409, 429] if route.access != "anyone" else []
        operation["responses"] = self._successes(route) | _refusals(statuses)
        return operation

    def of_commands(self) -> Iterator[tuple[str, JsonSchema]]:
        """Each command's path and operation."""
        kinds: dict[str, list[type[Command]]] = {}
        for view in self._components.games:
            for name, kind in view.rulebook.commands.items():
                kinds.setdefault(name, []).append(kind)
        tags = {view.game.id: view.game.name for view in self._components.games}
        for name, each in kinds.items():
            tag = tags.get(name.partition(".")[0], COMMON_COMMANDS)
            yield f"{template(CAMPAIGN)}/commands/{name}", self._command(name, each, tag)
        for name in PREVIEWED:
            yield f"{template(CAMPAIGN)}/previews/{name}", self._preview(name, kinds[name])

    def _preview(self, name: str, kinds: Sequence[type[Command]]) -> JsonSchema:
        operation = self._command(name, kinds, "Previews")
        result = {"schema": self._components.outputs.of_type(Preview)}
        return operation | {
            "operationId": f"preview_{operation_id(name)}",
            "summary": f"See what {name} would do.",
            "description": "It takes that command's body, and draws and rolls nothing. It is for the GM.",
            "x-scope": "full",
            "parameters": list(_path_parameters(CAMPAIGN)),
            "responses": operation["responses"] | {"200": {"description": "OK.", "content": {JSON: result}}},
        }

    def _command(self, name: str, kinds: Sequence[type[Command]], tag: str) -> JsonSchema:
        components, id, kind = self._components, operation_id(name), kinds[0]
        schema = either = any_of(map(components.inputs.of_type, kinds))
        description = summary_of(kind)
        if "anyOf" in either:
            schema = components.define(f"{pascal(name)}Command", name, lambda: either)
            shared = next(base for base in kind.__mro__ if all(issubclass(k, base) for k in kinds))
            description = f"{summary_of(shared)} Its fields are those of the campaign's game."
        when = "The GM may send it between sessions." if kind.is_upkeep else "It needs a running session."
        notes = [description, _SENDERS.get(kind.sender), kind.needs_session and when]
        result = {"schema": components.outputs.of_type(CommandResult)}
        return {
            "operationId": id,
            "tags": [tag],
            "summary": re.split(r"(?<=\.) ", description)[0],
            "description": " ".join(note for note in notes if note),
            "x-scope": scope_of(name),
            "parameters": [*_path_parameters(CAMPAIGN), _IDEMPOTENCY_KEY],
            "requestBody": {
                "required": all(map(_needs_body, kinds)),
                "content": {JSON: self._body(id, schema)},
            },
            "responses": {"200": {"description": "The command is stored.", "content": {JSON: result}}}
            | _refusals(list(REFUSALS)),
        }

    def _body(self, id: str, schema: JsonSchema) -> JsonSchema:
        examples = {game: {"value": body} for game, body in self._examples.requests.get(id, {}).items()}
        return {"schema": schema} | ({"examples": examples} if examples else {})

    def _query(self, route: Route) -> Iterator[JsonSchema]:
        """A parameter is required only if it is in every game."""
        games, reads = self._components.games, route.reads or (lambda _: [route.hints.get("query")])
        found: dict[str, list[tuple[str, bool, JsonSchema]]] = {}
        for view in games:
            for query in filter(None, reads(view)):
                struct = types.type_info(query)
                assert isinstance(struct, types.StructType)
                for field in struct.fields:
                    schema = _without_null(self._components.inputs.field(struct, field))
                    found.setdefault(field.encode_name, []).append((view.game.name, field.required, schema))
        for name, uses in found.items():
            notes = {game: schema.pop("description", "") for game, _, schema in uses}
            if len(uses) < len(games):
                notes = {g: f"{g}{', required' * required}. {notes[g]}" for g, required, _ in uses}
                # A generated client would send the default to the other games too.
                uses = [(g, False, {k: v for k, v in s.items() if k != "default"}) for g, _, s in uses]
            description = " ".join(" ".join(dict.fromkeys(notes.values())).split())
            required = all(needed for _, needed, _ in uses)
            yield {
                "name": name,
                "in": "query",
                **({"description": description} if description else {}),
                "required": required,
                # It counts as left out, as when a form is sent with a blank field. A blank `as` is refused.
                **({} if required or name == "as" else {"allowEmptyValue": True}),
                "schema": any_of(schema for _, _, schema in uses),
            }

    def _successes(self, route: Route) -> JsonSchema:
        result = route.hints.get("return")
        results = get_args(result) if get_origin(result) in (Union, UnionType) else [result]
        content: JsonSchema = {}
        if typed := [kind for kind in results if kind not in (Response, None)]:
            content[JSON] = {"schema": any_of(map(self._components.outputs.of_type, typed))}
            if example := self._examples.responses.get(route.handler.__name__):
                content[JSON]["example"] = example
        content |= {media: {"schema": _opaque(media)} for media in route.gives if media not in content}
        done: JsonSchema = {"description": "Created." if route.status == 201 else "OK.", "content": content}
        if route.method != "GET" or "text/event-stream" in route.gives:
            return {str(route.status): done}
        return {str(route.status): done, "304": {"$ref": "#/components/responses/NotModified"}}


def _needs_body(kind: type[Struct] | None) -> bool:
    """No body is an object with no fields."""
    return kind is None or any(field.required for field in structs.fields(kind))


def _path_parameters(path: str) -> Iterator[JsonSchema]:
    for converter, name in _VARIABLE.findall(path):
        schema = (
            {"type": "integer", "minimum": 1} if converter == "int" else {"type": "string", "minLength": 1}
        )
        yield {"name": name, "in": "path", "required": True, "schema": schema}


def _refusals(statuses: list[int]) -> JsonSchema:
    return {str(n): {"$ref": f"#/components/responses/{REFUSALS[n][0]}"} for n in sorted(set(statuses))}


def _without_null(schema: JsonSchema) -> JsonSchema:
    """A query leaves out what a body would make null."""
    if "anyOf" not in schema:
        return schema
    return any_of(member for member in schema.pop("anyOf") if member.get("type") != "null") | schema


def _opaque(media: str) -> dict[str, Any]:
    """The schema of a file, whose form its route describes."""
    if media == JSON:
        return {}
    return {"type": "string"} if media.startswith("text/") else {"type": "string", "format": "binary"}
