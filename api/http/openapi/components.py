"""The document's schemas. Input is closed and bounded. Output is open, and bound by no limit."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as types

from api.http.openapi.names import Names, pascal
from api.json_schema import InputSchemas, JsonSchema, bounds_of, summary_of
from domain.engine.commands import Command
from projections.presentation import AnyPresentation
from projections.views.history import EventView

_NO_SHEET = {"type": "object", "maxProperties": 0, "description": "The GM has piles, and no sheet."}


def reference(name: str) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{name}"}


def any_of(schemas: Iterable[JsonSchema]) -> JsonSchema:
    """One flat union, with no member twice."""
    members: list[JsonSchema] = []
    for schema in schemas:
        for member in schema["anyOf"] if schema.keys() == {"anyOf"} else [schema]:
            if member not in members:
                members.append(member)
    return members[0] if len(members) == 1 else {"anyOf": members}


class Components:
    def __init__(self, games: Sequence[AnyPresentation]) -> None:
        self.games = games
        self.names = Names(games)
        self.schemas: dict[str, JsonSchema] = {}
        self.inputs = _Inputs(self)
        self.outputs = _Outputs(self)
        self._defined: set[tuple[str, object]] = set()

    def define(self, name: str, source: object, describe: Callable[[], JsonSchema]) -> JsonSchema:
        """A reference to a component, which is described the first time that its source is met."""
        if (name, source) not in self._defined:
            self._defined.add((name, source))
            schema = describe()
            if self.schemas.setdefault(name, schema) != schema:
                raise ValueError(f"{source} and another type would both be the component {name}. Rename one.")
        return reference(name)


class _Described(InputSchemas):
    """Resolves `shape(of_game=...)`, and `Meta(extra={"any_of": [...]})` for a union of untagged structs."""

    def __init__(self, components: Components) -> None:
        self.components = components

    def of_type(self, kind: Any) -> JsonSchema:
        return self.of(types.type_info(kind))

    def of(self, kind: types.Type) -> JsonSchema:
        if isinstance(kind, types.Metadata) and kind.extra and "any_of" in kind.extra:
            return any_of(map(self.of_type, kind.extra["any_of"]))
        kind, bounds = bounds_of(kind)
        bounds, kept = dict(bounds), {key: bounds[key] for key in ["description"] if key in bounds}
        if role := bounds.pop("of_game", None):
            return self.of_game(role) | kept
        schema = self.unbounded(kind)
        if isinstance(kind, types.UnionType):
            # Tools show a field's description, and not that of its first alternative.
            described = [member.pop("description") for member in schema["anyOf"] if "description" in member]
            schema = any_of(schema["anyOf"]) | ({"description": " ".join(described)} if described else {})
        return schema | self.stated(bounds)

    def stated(self, bounds: JsonSchema) -> JsonSchema:
        return bounds

    def of_game(self, role: str) -> JsonSchema:
        games = self.components.games
        if role == "id":
            return self.components.define(
                "GameId", role, lambda: {"type": "string", "enum": [view.game.id for view in games]}
            )
        supplied: dict[str, Callable[[AnyPresentation], list[Any]]] = {
            "card": lambda view: [view.game.card],
            "sheet": lambda view: [view.sheet_view],
            "table": lambda view: [view.table_view],
            "settings": lambda view: [view.game.settings],
            "design": lambda view: [view.game.design] if view.game.design else [],
            "data": lambda view: list(view.rulebook.facts.values()),
        }
        return any_of(self.of_type(kind) for view in games for kind in supplied[role](view))


class _Inputs(_Described):
    def struct(self, kind: types.StructType) -> JsonSchema:
        describe = super().struct
        return self.components.define(
            self.components.names.of_input(kind.cls), kind.cls, lambda: describe(kind)
        )

    def field(self, kind: types.StructType, field: types.Field) -> JsonSchema:
        schema = super().field(kind, field)
        if issubclass(kind.cls, Command) and field.name in ("drawn", "rolled"):
            return self.components.define(pascal(field.name), field.name, lambda: schema)
        return schema


class _Outputs(_Described):
    def stated(self, bounds: JsonSchema) -> JsonSchema:
        """A limit may have been another when an event was stored."""
        return {key: value for key, value in bounds.items() if key == "description" or value == "date-time"}

    def of_game(self, role: str) -> JsonSchema:
        if role == "id":
            return {"type": "string"}
        schema = super().of_game(role)
        return any_of([schema, _NO_SHEET]) if role == "sheet" else schema

    def unbounded(self, kind: types.Type) -> JsonSchema:
        match kind:
            case types.DictType(_, value):
                return {"type": "object", "additionalProperties": self.of(value)}
            case types.TupleType(items):
                sized = {"minItems": len(items), "maxItems": len(items)}
                return {"type": "array", "items": any_of(map(self.of, items))} | sized
        return super().unbounded(kind)

    def struct(self, kind: types.StructType) -> JsonSchema:
        if kind.cls is EventView:
            return self.components.define("Event", EventView, lambda: self._event(kind))
        name = self.components.names.of_output(kind.cls)
        return self.components.define(name, kind.cls, lambda: self._object(kind, kind.fields))

    def _object(self, kind: types.StructType, fields: Sequence[types.Field]) -> JsonSchema:
        tag = {kind.tag_field: {"type": "string", "const": kind.tag}} if kind.tag_field else {}
        described = {"description": summary_of(kind.cls)} if kind.cls.__doc__ else {}
        return {
            "type": "object",
            **described,
            "properties": tag | {field.encode_name: self.of(field.type) for field in fields},
            "required": [*tag, *(field.encode_name for field in fields if _always_sent(kind, field))],
        }

    def _event(self, kind: types.StructType) -> JsonSchema:
        """One schema for each type of event. Games that share a type may each give it their own data."""
        shared = [field for field in kind.fields if field.name not in ("type", "data")]
        base = self.components.define("EventBase", EventView, lambda: self._object(kind, shared))
        facts: dict[str, list[type]] = {}
        for view in self.components.games:
            for name, fact in view.rulebook.facts.items():
                facts.setdefault(name, []).append(fact)
        variants = {name: self._variant(base, name, facts[name]) for name in sorted(facts)}
        return {
            "description": summary_of(EventView),
            "oneOf": list(variants.values()),
            "discriminator": {
                "propertyName": "type",
                "mapping": {name: variant["$ref"] for name, variant in variants.items()},
            },
        }

    def _variant(self, base: JsonSchema, name: str, facts: list[type]) -> JsonSchema:
        own = {
            "type": "object",
            "properties": {
                "type": {"type": "string", "const": name},
                "data": any_of(map(self.of_type, facts)),
            },
            "required": ["type", "data"],
        }
        summaries = {summary_of(fact) for fact in facts}
        described = {"description": summaries.pop()} if len(summaries) == 1 else {}
        return self.components.define(f"{name}Event", name, lambda: described | {"allOf": [base, own]})


def _always_sent(kind: types.StructType, field: types.Field) -> bool:
    # To msgspec, a field that defaults to UNSET is optional and has no default.
    has_default = field.default is not NODEFAULT or field.default_factory is not NODEFAULT
    return field.required or (has_default and not kind.cls.__struct_config__.omit_defaults)
