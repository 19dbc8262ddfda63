"""Marshmallow schemas, derived from the structs in which commands and queries declare their fields."""

import re
from collections.abc import Hashable, Iterator, Mapping
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar, cast

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import inspect as types

from api.json_schema import bounds_of
from domain.ledger.writing.environment import timestamp
from domain.refusals import MOST_FAULTS, Invalid

_T = TypeVar("_T")

UNKNOWN_FIELD = "Unknown field."

_JSON_TYPES: dict[type, tuple[type, ...]] = {
    types.StrType: (str,),
    types.IntType: (int, float),
    types.BoolType: (bool,),
    types.ListType: (list,),
    types.VarTupleType: (list,),
    types.DictType: (dict,),
    types.StructType: (dict,),
}
_PATTERNS = {r"\S": "Must not be blank.", "^[a-z0-9][a-z0-9_-]*$": "Use lower-case letters, digits, - and _."}


def parse(value: Any, kind: type[_T], from_text: bool = False) -> _T:
    """Check JSON against a type and its bounds, and build it. `from_text` also takes `"3"` and `"true"`."""
    try:
        checked = _checker(cast(Hashable, kind), from_text).deserialize(value)
    except ValidationError as error:
        raise Invalid(dict(_by_pointer(error.messages, ""))) from None
    return msgspec.convert(checked, kind)


def _by_pointer(messages: Any, pointer: str) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, Mapping):
        yield pointer, " ".join(messages)
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else "/" + str(key)[:100].replace("~", "~0").replace("/", "~1")
        yield from _by_pointer(inner, pointer + step)


@cache
def _checker(kind: Any, from_text: bool) -> fields.Field[Any]:
    return _field(types.type_info(kind), from_text, required=True)


def _field(kind: types.Type, from_text: bool, **options: Any) -> fields.Field[Any]:
    kind, bounds = bounds_of(kind)
    options["error_messages"] = {"required": "This is needed."}
    if "minimum" in bounds:
        options["validate"] = validate.Range(bounds["minimum"], bounds["maximum"])
    match kind:
        case types.UnionType(members):
            real = [member for member in members if not isinstance(member, types.NoneType)]
            options["allow_none"] = len(real) < len(members)
            return (
                _field(real[0], from_text, **options)
                if len(real) == 1
                else _Union(real, from_text, **options)
            )
        case types.StrType() if bounds.get("format") == "date-time":
            return _Time(bounds["maxLength"], **options)
        case types.StrType():
            checks: list[Any] = [validate.Length(bounds.get("minLength"), bounds["maxLength"])]
            if pattern := bounds.get("pattern"):
                checks.append(_matching(pattern))
            return fields.String(validate=checks, **options)
        case types.IntType():
            return fields.Integer(**options) if from_text else _Integer(strict=True, **options)
        case types.BoolType():
            return fields.Boolean(**options) if from_text else _Boolean(**options)
        case types.LiteralType(values):
            return _Literal(values, from_text, **options)
        case types.ListType(item) | types.VarTupleType(item):
            if bounds.get("uniqueItems"):
                options["validate"] = _unique
            return _List(_field(item, from_text), bounds.get("minItems", 0), bounds["maxItems"], **options)
        case types.DictType(key, value):
            return _Dict(_field(key, from_text), _field(value, from_text), bounds["maxProperties"], **options)
        case types.StructType():
            declared = {f.encode_name: _field(f.type, from_text, required=f.required) for f in kind.fields}
            return _Struct(_Object.from_dict(dict(declared))(), **options)
        case types.AnyType():
            return fields.Raw(allow_none=True, **options)
    raise TypeError(f"No input field stands for {kind}")


def _matching(pattern: str) -> Any:
    # In Python, and not in JSON Schema, `$` also matches before a final line break.
    search = re.compile(re.sub(r"\$$", r"\\Z", pattern)).search

    def check(text: str) -> None:
        if not search(text):
            raise ValidationError(_PATTERNS.get(pattern, f"Must match {pattern}."))

    return check


def _unique(items: list[Any]) -> None:
    if any(item in items[:index] for index, item in enumerate(items)):
        raise ValidationError("Must not hold anything twice.")


class _Faults:
    """The faults of a collection's items. It raises once it has as many as a refusal lists."""

    def __init__(self) -> None:
        self._messages: dict[str | int, Any] = {}
        self._count = 0

    def add(self, key: str | int, error: ValidationError) -> None:
        self._messages[key] = error.messages
        self._count += sum(1 for _ in _by_pointer(error.messages, ""))
        if self._count >= MOST_FAULTS:
            self.raise_any()

    def raise_any(self) -> None:
        if self._messages:
            raise ValidationError(self._messages)


class _Object(Schema):
    error_messages = {"type": "Must be an object."}


class _Struct(fields.Nested):
    """Marshmallow would list every unknown field, in an order that changes from run to run."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        known = self.schema.fields
        if not isinstance(value, dict) or value.keys() <= known.keys():
            return super()._deserialize(value, *args, **kwargs)
        messages: dict[str, Any] = {}
        try:
            super()._deserialize({name: value[name] for name in known if name in value}, *args, **kwargs)
        except ValidationError as error:
            messages = cast(dict[str, Any], error.messages)
        unknown = islice((name for name in value if name not in known), MOST_FAULTS)
        raise ValidationError(messages | {name: [UNKNOWN_FIELD] for name in unknown})


class _Integer(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        # To JSON Schema, 2.0 is an integer.
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        return super()._deserialize(whole, *args, **kwargs)


class _Boolean(fields.Field[bool]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class _Time(fields.Field[str]):
    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(**options)
        self.longest = longest

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            # An unescaped + in a query arrives as a space.
            moment = msgspec.convert(re.sub(r" (?=\d\d:\d\d\Z)", "+", value), datetime)
            if moment.tzinfo is not None and len(value) <= self.longest:
                return timestamp(moment)
        except (msgspec.ValidationError, TypeError, OverflowError):
            pass
        raise ValidationError("Must be an RFC 3339 time with its offset, such as 2026-03-01T19:04:11Z.")


class _Literal(fields.Field[Any]):
    def __init__(self, values: tuple[Any, ...], from_text: bool, **options: Any) -> None:
        super().__init__(**options)
        self.values = values
        self.from_text = from_text

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        for allowed in self.values:
            if (value == allowed and not isinstance(value, bool)) or (
                self.from_text and value == str(allowed)
            ):
                return allowed
        raise ValidationError(f"Must be one of: {', '.join(map(str, self.values))}.")


class _List(fields.List[Any]):
    """Its length is checked before its items, so that a huge one is refused quickly."""

    def __init__(self, item: fields.Field[Any], fewest: int, most: int, **options: Any) -> None:
        super().__init__(item, **options)
        self.length = validate.Length(fewest or None, most)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("Must be a list.")
        result, faults = [], _Faults()
        for index, item in enumerate(self.length(value)):
            try:
                result.append(self.inner.deserialize(item))
            except ValidationError as error:
                faults.add(index, error)
        faults.raise_any()
        return result


class _Dict(fields.Field[dict[Any, Any]]):
    def __init__(self, key: fields.Field[Any], value: fields.Field[Any], most: int, **options: Any) -> None:
        super().__init__(**options)
        self.key, self.value, self.length = key, value, validate.Length(max=most)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[Any, Any]:
        if not isinstance(value, dict):
            raise ValidationError("Must be an object.")
        result, faults = {}, _Faults()
        for key, item in self.length(value).items():
            try:
                # Above U+FFFF, canonical JSON and msgspec sort keys differently.
                if max(key, default="") > "\uffff":
                    raise ValidationError("A key cannot hold an emoji or another character above U+FFFF.")
                result[self.key.deserialize(key)] = self.value.deserialize(item)
            except ValidationError as error:
                faults.add(key, error)
        faults.raise_any()
        return result


class _Union(fields.Field[Any]):
    """Chooses by the JSON type of the value, so that the errors are those of the form that was meant."""

    def __init__(self, members: list[types.Type], from_text: bool, **options: Any) -> None:
        super().__init__(**options)
        self.from_text = from_text
        self.members = [(_json_types(member), _field(member, from_text)) for member in members]

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if (
            self.from_text
            and isinstance(value, str)
            and value.isascii()
            and value.isdigit()
            and len(value) < 16
        ):
            value = int(value) if any(int in accepted for accepted, _ in self.members) else value
        for accepted, field in self.members:
            if type(value) in accepted and (not isinstance(field, _Literal) or value in field.values):
                return field.deserialize(value)
        names = {str: "text", int: "an integer", bool: "true or false", list: "a list", dict: "an object"}
        forms = (
            f"one of: {', '.join(map(str, field.values))},"
            if isinstance(field, _Literal)
            else names[accepted[0]]
            for accepted, field in self.members
        )
        raise ValidationError(f"Must be {' or '.join(forms).rstrip(',')}.")


def _json_types(kind: types.Type) -> tuple[type, ...]:
    kind, _ = bounds_of(kind)
    return (type(kind.values[0]),) if isinstance(kind, types.LiteralType) else _JSON_TYPES[type(kind)]
