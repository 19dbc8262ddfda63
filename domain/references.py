"""The fields that refer to something. Each says to what kind of thing with `refers_to`."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

from domain.fields import REFERS_TO, Piles

_S = TypeVar("_S", bound=Struct)


@dataclass(frozen=True)
class Reference:
    """An id or a name, as it was typed into a field of the struct `within`. `piles` are from `lying_in`."""

    thing: str
    typed: str
    within: Struct
    piles: tuple[Piles, ...]


Replacement = Callable[[Reference], str]
# From a value, the struct that holds it and a replacement, to the new value.
_Rewrite = Callable[[Any, Struct, Replacement], Any]


def with_references_replaced(struct: _S, replacement: Replacement, only: Container[str] | None = None) -> _S:
    """A struct with every reference replaced, however deep. `only` limits that to some of its fields."""
    changes = {}
    for field, rewrite in _rewrites_of(type(struct)):
        value = getattr(struct, field.name) if only is None or field.encode_name in only else None
        if value and (new := rewrite(value, struct, replacement)) != value:
            changes[field.name] = new
    return structs.replace(struct, **changes) if changes else struct


def references_in(struct: Struct) -> list[Reference]:
    found: list[Reference] = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.typed

    with_references_replaced(struct, note)
    return found


@cache
def _rewrites_of(struct: type[Struct]) -> list[tuple[inspect.Field, _Rewrite]]:
    kind = inspect.type_info(struct)
    assert isinstance(kind, inspect.StructType)
    return [(field, rewrite) for field in kind.fields if (rewrite := _rewrite_for(field.type, ()))]


def _rewrite_for(kind: inspect.Type, piles: tuple[Piles, ...]) -> _Rewrite | None:
    """None if no value of this kind holds a reference. A rewrite passes over a value of another kind."""
    match kind:
        case inspect.Metadata(extra={"holds_body": True}):
            return _of_body
        case inspect.Metadata(inner, keywords, extra):
            piles = (extra or {}).get("piles", piles)
            thing = (keywords or {}).get(REFERS_TO)
            return _of_text(thing, piles) if thing else _rewrite_for(inner, piles)
        case inspect.UnionType(members):
            return _of_union([rewrite for member in members if (rewrite := _rewrite_for(member, piles))])
        case inspect.ListType(item) if of_item := _rewrite_for(item, piles):
            return _of_list(of_item)
        case inspect.DictType(key) if of_key := _rewrite_for(key, piles):
            return _of_keys(of_key)
        case inspect.StructType(cls) if _rewrites_of(cls):
            return lambda value, _, new: (
                with_references_replaced(value, new) if isinstance(value, cls) else value
            )
    return None


def _of_text(thing: str, piles: tuple[Piles, ...]) -> _Rewrite:
    def rewrite(value: Any, within: Struct, replacement: Replacement) -> Any:
        return replacement(Reference(thing, value, within, piles)) if isinstance(value, str) else value

    return rewrite


def _of_body(body: dict[str, Any], within: Struct, replacement: Replacement) -> dict[str, Any]:
    if "player" not in body:
        return body
    return body | {"player": _of_text("member", ())(body["player"], within, replacement)}


def _of_union(members: list[_Rewrite]) -> _Rewrite | None:
    def rewrite(value: Any, within: Struct, replacement: Replacement) -> Any:
        for of_member in members:
            value = of_member(value, within, replacement)
        return value

    return rewrite if members else None


def _of_list(of_item: _Rewrite) -> _Rewrite:
    def rewrite(value: Any, within: Struct, replacement: Replacement) -> Any:
        return [of_item(item, within, replacement) for item in value] if isinstance(value, list) else value

    return rewrite


def _of_keys(of_key: _Rewrite) -> _Rewrite:
    def rewrite(value: Any, within: Struct, replacement: Replacement) -> Any:
        if not isinstance(value, dict):
            return value
        rewritten = {of_key(key, within, replacement): item for key, item in value.items()}
        # Two keys for one thing stay as they were typed, to be refused, and neither is dropped.
        return rewritten if len(rewritten) == len(value) else value

    return rewrite
