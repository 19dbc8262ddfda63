"""The document's examples. Each was recorded from real play, by `python -m tests.support.examples`."""

from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

FILE = files(__package__) / "examples.json"


class Examples(Struct):
    # By operation id, and then by game.
    requests: dict[str, dict[str, Any]] = {}
    # By operation id.
    responses: dict[str, Any] = {}
    # By component name.
    schemas: dict[str, Any] = {}
    # By status, and then by code.
    problems: dict[str, dict[str, Any]] = {}

    @classmethod
    def recorded(cls) -> "Examples":
        return msgspec.json.decode(FILE.read_bytes(), type=cls)
