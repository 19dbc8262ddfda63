"""Prose: what a person typed, on which no outcome depends. It alone can be erased.

Each text is stored in a salted sealed part of its own, so that a leaf stays the same once it is gone.
"""

from collections.abc import Iterable, Iterator
from typing import Any

# What is read in place of an erased text.
ERASED = "[erased]"

# In a command's body, fields of these names hold prose, however deep they lie.
PROSE_FIELDS = frozenset(
    [
        "claim",
        "description",
        "intent",
        "narration",
        "question",
        "reason",
        "ruling",
        "stakes",
        "summary",
        "title",
    ]
)
# Whatever lies in these is a value on a sheet, or the label of a number.
_VALUES = frozenset(["bonuses", "change_extras", "extras", "set", "set_table"])


def _is_prose(key: str, fields: dict[str, Any]) -> bool:
    """An item's `text` is prose, and a card's a rule. A Condition's `source` is prose, and others labels."""
    if key == "source":
        return "cause" in fields and "effects" not in fields
    return "amount" in fields if key == "text" else key in PROSE_FIELDS


def prose_in(value: Any, pointer: str = "") -> Iterator[tuple[str, str]]:
    """Each text that a body holds under one of the usual names, with its JSON Pointer."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if _is_prose(key, value) and isinstance(inner, str):
                yield from [(f"{pointer}/{key}", inner)] if inner else ()
            elif key not in _VALUES:
                yield from prose_in(inner, pointer_to(pointer, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from prose_in(inner, f"{pointer}/{index}")


def prose_at(values: dict[str, Any], paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The texts at some paths, such as `check/description`. A path may also lead to a body."""
    for path in paths:
        found = value_at(values, f"/{path}")
        if isinstance(found, str):
            yield from [(f"/{path}", found)] if found else ()
        else:
            yield from prose_in(found, f"/{path}")


def value_at(values: dict[str, Any], pointer: str) -> Any:
    """None if there is nothing there, as when it lies in a field that is sealed from the reader."""
    try:
        parent, key = place_of(values, pointer)
        return parent[key]
    except (LookupError, TypeError):
        return None


def replace_text(values: dict[str, Any], pointer: str, text: str) -> None:
    if isinstance(value_at(values, pointer), str):
        parent, key = place_of(values, pointer)
        parent[key] = text


def pointer_to(parent: str, key: str) -> str:
    """The JSON Pointer of a key, which a person may have typed, in the object at `parent`."""
    return f"{parent}/{key.replace('~', '~0').replace('/', '~1')}"


def place_of(values: dict[str, Any], pointer: str) -> tuple[dict[str, Any], str]:
    """The object that a JSON Pointer's last step is a key of, and that key."""
    *steps, key = (step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:])
    parent: Any = values
    for step in steps:
        parent = parent[int(step) if isinstance(parent, list) else step]
    return parent, key
