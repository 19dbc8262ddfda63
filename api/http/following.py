"""What a stream with `follow=table` adds to its events: the table and the actions, and then patches."""

from dataclasses import dataclass

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict

from api.http.json_patch import Json, patch_between, size_of_values, text_of
from api.service import Service
from domain.engine.arrangement import arrangement_of
from domain.engine.state import Scope
from domain.ledger.log.campaign import Campaign
from projections.reader import PUBLIC, Reader
from projections.views.actions import ActionFinder, Actions
from projections.views.table import table_view, with_own_secrets

# A larger document is sent whole every time, since each stream would have to keep a copy to patch it.
_PATCHED_BYTES = 1_048_576

_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True)
class RenderedView:
    """One view's table and actions, at one position."""

    document: dict[str, Json]
    arrangement: bytes
    # These two are reused at later positions, for as long as `arrangement` is the same.
    commands: list[str]
    lasting_actions: dict[str, list[bytes]]


class ViewRenderer:
    """Renders any view of a campaign's head. Views share the public table, and nothing secret."""

    def __init__(self, service: Service, campaign: Campaign) -> None:
        self._environment = service.ledger.environment
        self._arrangement = arrangement_of(campaign.state)
        self._public = table_view(service.reader(campaign, PUBLIC, None, PUBLIC))
        self._characters = {id: _encode(view) for id, view in self._public.characters.items()}

    def render(self, reader: Reader, scope: Scope, earlier: RenderedView | None) -> RenderedView:
        """`earlier` is the same view at another position. Its lasting actions may be reused."""
        finder = ActionFinder(self._environment, reader, scope)
        if earlier and earlier.arrangement == self._arrangement:
            commands, lasting = earlier.commands, {**earlier.lasting_actions}
        else:
            commands, lasting = finder.commands(), {}
        actions: list[bytes] = []
        for name in commands:
            if (found := lasting.get(name)) is None:
                found = [*map(_encode, finder.actions_of(name))]
                if finder.will_last(name):
                    lasting[name] = found
            actions += found
        table = with_own_secrets(self._public, reader)
        rest = Actions(reader.position, [], finder.blocked, table.waiting_for, finder.stale_requests)
        characters: Json = {
            id: self._characters[id] if view is self._public.characters[id] else _encode(view)
            for id, view in table.characters.items()
        }
        document: dict[str, Json] = {
            "table": _in_pieces(table, characters=characters),
            "actions": _in_pieces(rest, actions=actions),
        }
        return RenderedView(document, self._arrangement, commands, lasting)


def _in_pieces(struct: msgspec.Struct, **ready: Json) -> Json:
    """A struct with each field encoded apart. The fields in `ready` are encoded already."""
    return {
        name: ready[name] if name in ready else _encode(value)
        for name, value in asdict(struct).items()
        if value is not UNSET
    }


class ClientCopy:
    """What one client has of the table and the actions."""

    def __init__(self) -> None:
        self.position = 0
        self.rendered: RenderedView | None = None

    def update(self, position: int, now: RenderedView) -> bytes:
        """The message that brings it up to date. That has no id, as only events are resumed from."""
        before, self.position = self.rendered, position
        self.rendered = now if size_of_values(now.document) <= _PATCHED_BYTES else None
        if before is None:
            return b"event: table\ndata: %s\n\n" % text_of(now.document)
        return b"event: patch\ndata: %s\n\n" % _encode(patch_between(before.document, now.document))
