"""JSON Schema for input, from the same declarations that `api.schemas` enforces."""

import inspect
from typing import Any

from msgspec import inspect as types

from domain import limits
from domain.cards.card import Design

JsonSchema = dict[str, Any]

_DEFAULT_BOUNDS: dict[type, JsonSchema] = {
    types.IntType: {"minimum": -limits.NUMBER, "maximum": limits.NUMBER},
    types.StrType: {"maxLength": limits.TEXT_LENGTH},
    types.ListType: {"maxItems": limits.LIST_ITEMS},
    types.VarTupleType: {"maxItems": limits.LIST_ITEMS},
    types.DictType: {"maxProperties": limits.LIST_ITEMS},
}
_SCALARS: dict[type, str] = {
    types.StrType: "string",
    types.IntType: "integer",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.NoneType: "null",
}


def bounds_of(kind: types.Type) -> tuple[types.Type, JsonSchema]:
    """A type without its annotations, and its keywords. No input is unbounded."""
    declared: JsonSchema = {}
    while isinstance(kind, types.Metadata):
        declared = (kind.extra_json_schema or {}) | declared
        kind = kind.type
    bounds = _DEFAULT_BOUNDS.get(type(kind), {})
    if isinstance(kind, types.ListType) and _is_design(kind.item_type):
        bounds = {"maxItems": limits.DECK_CARDS}
    return kind, bounds | declared


def _is_design(kind: types.Type) -> bool:
    return isinstance(kind, types.StructType) and issubclass(kind.cls, Design)


def summary_of(kind: type) -> str:
    """A class's own docstring, as one paragraph."""
    return " ".join(inspect.cleandoc(kind.__doc__ or "").split())


def input_schema(kind: Any) -> JsonSchema:
    """A schema with no references, which a form can be drawn from."""
    return InputSchemas().of(types.type_info(kind))


class InputSchemas:
    """Describes types as input. A subclass may refer to a struct where this spells it out."""

    def of(self, kind: types.Type) -> JsonSchema:
        kind, bounds = bounds_of(kind)
        return self.unbounded(kind) | bounds

    def unbounded(self, kind: types.Type) -> JsonSchema:
        match kind:
            case types.UnionType(members):
                return {"anyOf": [self.of(member) for member in members]}
            case types.LiteralType(values):
                return {"type": "string" if isinstance(values[0], str) else "integer", "enum": list(values)}
            case types.CollectionType(item):
                return {"type": "array", "items": self.of(item)}
            case types.DictType(key, value):
                keys = {"propertyNames": self.of(key)}
                return {"type": "object"} | keys | {"additionalProperties": self.of(value)}
            case types.StructType():
                return self.struct(kind)
            case types.AnyType():
                return {}
        return {"type": _SCALARS[type(kind)]}

    def struct(self, kind: types.StructType) -> JsonSchema:
        described = {"description": summary_of(kind.cls)} if kind.cls.__doc__ else {}
        return {
            "type": "object",
            **described,
            "properties": {field.encode_name: self.field(kind, field) for field in kind.fields},
            "required": [field.encode_name for field in kind.fields if field.required],
            "additionalProperties": False,
        }

    def field(self, kind: types.StructType, field: types.Field) -> JsonSchema:
        return self.of(field.type) | (
            {"default": field.default} if isinstance(field.default, str | int) else {}
        )
