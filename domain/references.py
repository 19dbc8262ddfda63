"""The fields that refer to something by its id. Each says to what kind of thing with `refers_to`."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

_S = TypeVar("_S", bound=Struct)

# From the kind of thing and a field's value, to the value that replaces it.
Replacement = Callable[[str, str], str]
_Rewrite = Callable[[Any, Replacement], Any]


def with_references_replaced(struct: _S, replacement: Replacement) -> _S:
    """A struct in which every reference, however deep, has passed through `replacement`."""
    changes = {}
    for name, rewrite in _rewrites_of(type(struct)):
        if (value := getattr(struct, name)) and (new := rewrite(value, replacement)) != value:
            changes[name] = new
    return structs.replace(struct, **changes) if changes else struct


@cache
def _rewrites_of(struct: type[Struct]) -> list[tuple[str, _Rewrite]]:
    kind = inspect.type_info(struct)
    assert isinstance(kind, inspect.StructType)
    return [(field.name, rewrite) for field in kind.fields if (rewrite := _rewrite_for(field.type))]


def _rewrite_for(kind: inspect.Type) -> _Rewrite | None:
    """None if no such value holds a reference. A rewrite leaves a value of any other type as it is."""
    match kind:
        case inspect.Metadata(extra={"refers_to": str(thing)}):
            return lambda value, new: new(thing, value) if isinstance(value, str) else value
        case inspect.Metadata(inner):
            return _rewrite_for(inner)
        case inspect.UnionType(members) if rewrites := [r for r in map(_rewrite_for, members) if r]:
            return lambda value, new: _each_in_turn(rewrites, value, new)
        case inspect.ListType(item) if of_item := _rewrite_for(item):
            return lambda value, new: [of_item(v, new) for v in value] if isinstance(value, list) else value
        case inspect.StructType(cls) if _rewrites_of(cls):
            return lambda value, new: (
                with_references_replaced(value, new) if isinstance(value, cls) else value
            )
    return None


def _each_in_turn(rewrites: list[_Rewrite], value: Any, replacement: Replacement) -> Any:
    for rewrite in rewrites:
        value = rewrite(value, replacement)
    return value
