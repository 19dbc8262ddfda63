"""How big a value counts as, for the limits that keep a worker's memory bounded."""

from typing import Any

import msgspec

# An empty object is two bytes of JSON, and about this many of memory.
_OBJECT_BYTES = 100

_encode = msgspec.json.Encoder().encode


def size_of(value: Any) -> int:
    """Its bytes as JSON, and more for each object in it."""
    text = _encode(value)
    return len(text) + _OBJECT_BYTES * text.count(b"{")
