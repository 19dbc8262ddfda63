"""Deep copies that share whatever never changes: texts, numbers, and frozen structs with all they hold."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

_T = TypeVar("_T")


def private_copy(value: _T) -> _T:
    """A copy that can be changed, at any depth, without changing the original."""
    copy: _T = _copied(value) if _MAY_CHANGE[type(value)] else value
    return copy


class _Changeable(dict[type, bool]):
    """By type, whether its values can change. A look-up here is quicker than a cached call."""

    def __missing__(self, kind: type) -> bool:
        self[kind] = (
            not kind.__struct_config__.frozen if issubclass(kind, Struct) else kind in (list, dict, set)
        )
        return self[kind]


_MAY_CHANGE = _Changeable()


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [_copied(item) if _MAY_CHANGE[type(item)] else item for item in value] if value else []
    if type(value) is dict:
        return {key: _copied(item) if _MAY_CHANGE[type(item)] else item for key, item in value.items()}
    if type(value) is set:
        return {*value}
    copy = replace(value)
    for name in value.__struct_fields__:
        if _MAY_CHANGE[type(item := getattr(value, name))]:
            setattr(copy, name, _copied(item))
    return copy
