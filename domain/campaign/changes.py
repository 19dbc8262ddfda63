"""A form sends all of its fields back. Only those that differ are recorded, and so told, as changes."""

from typing import Any

import msgspec
from msgspec import Struct

from domain.fields import merged


def real_changes(struct: Struct, changes: dict[str, Any]) -> dict[str, Any]:
    """Those that would alter it. A thing with a name, such as a weapon, changes as a whole."""
    before, after = msgspec.to_builtins(struct), msgspec.to_builtins(merged(struct, changes))
    real = {name: value for name, value in changes.items() if before.get(name) != after.get(name)}
    for name, value in real.items():
        nested = getattr(struct, name, None)
        if isinstance(nested, Struct) and isinstance(value, dict) and "name" not in value:
            real[name] = real_changes(nested, value)
    return real
