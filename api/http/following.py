"""What a stream with `follow=table` adds to its events: the table and the actions, and then patches."""

import msgspec

from api.http.json_patch import patch_between
from domain.engine.state import Scope
from domain.ledger.writing.environment import Environment
from projections.reader import Reader
from projections.views.actions import legal_actions
from projections.views.table import table_view

# Each stream would have to keep a copy of a larger one, so it is sent whole every time.
_PATCHED_BYTES = 1_048_576

_encode = msgspec.json.Encoder().encode


def table_and_actions(environment: Environment, reader: Reader, scope: Scope) -> bytes:
    return _encode({"table": table_view(reader), "actions": legal_actions(environment, reader, scope)})


class ClientCopy:
    """What one client has of the table and the actions."""

    def __init__(self) -> None:
        self.position = 0
        self._text: bytes | None = None

    def update(self, position: int, now: bytes) -> bytes:
        """The message that brings it up to date. That has no id, as only events are resumed from."""
        before, self._text = self._text, now if len(now) <= _PATCHED_BYTES else None
        self.position = position
        if before is None:
            return b"event: table\ndata: %s\n\n" % now
        return b"event: patch\ndata: %s\n\n" % _encode(patch_between(before, now))
