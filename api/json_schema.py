"""JSON Schema for input, from the same declarations that `api.schemas` enforces."""

import inspect
from typing import Any

from msgspec import inspect as types

from domain import limits

JsonSchema = dict[str, Any]

_DEFAULT_BOUNDS: dict[type, JsonSchema] = {
    types.IntType: {"minimum": -limits.NUMBER, "maximum": limits.NUMBER},
    types.StrType: {"maxLength": limits.TEXT_LENGTH},
    types.ListType: {"maxItems": limits.LIST_ITEMS},
    types.VarTupleType: {"maxItems": limits.LIST_ITEMS},
    types.DictType: {"maxProperties": limits.LIST_ITEMS},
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
    return isinstance(kind, types.StructType) and "copies" in kind.cls.__struct_fields__


def summary_of(kind: type) -> str:
    """A class's own docstring, as one paragraph."""
    return " ".join(inspect.cleandoc(kind.__doc__ or "").split())


def input_schema(kind: Any) -> JsonSchema:
    """A schema with no references, which a form can be drawn from."""
    return _inline(types.type_info(kind))


def _inline(kind: types.Type) -> JsonSchema:
    kind, bounds = bounds_of(kind)
    match kind:
        case types.UnionType(members):
            return {"anyOf": [_inline(member) for member in members]} | bounds
        case types.LiteralType(values):
            return {
                "type": "string" if isinstance(values[0], str) else "integer",
                "enum": list(values),
            } | bounds
        case types.ListType(item) | types.VarTupleType(item):
            return {"type": "array", "items": _inline(item)} | bounds
        case types.DictType(key, value):
            return {
                "type": "object",
                "propertyNames": _inline(key),
                "additionalProperties": _inline(value),
            } | bounds
        case types.StructType():
            properties = {f.encode_name: _inline(f.type) | _default(f) for f in kind.fields}
            required = [f.encode_name for f in kind.fields if f.required]
            described = {"description": summary_of(kind.cls)} if kind.cls.__doc__ else {}
            shape = {"properties": properties, "required": required, "additionalProperties": False}
            return {"type": "object"} | described | shape | bounds
        case types.AnyType():
            return bounds
    names = {
        types.StrType: "string",
        types.IntType: "integer",
        types.BoolType: "boolean",
        types.NoneType: "null",
    }
    return {"type": names[type(kind)]} | bounds


def _default(field: types.Field) -> JsonSchema:
    return {"default": field.default} if isinstance(field.default, str | int) else {}
