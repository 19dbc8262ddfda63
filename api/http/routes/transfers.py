"""Imports and forks."""

import io
from typing import Annotated, cast

from msgspec import Struct

from api.copy_access import CopyAccess
from api.http.call import Call
from api.http.routing import CAMPAIGN, Routes
from domain import limits
from domain.fields import Name, Position, shape
from domain.ledger.transfer.copying import fork_campaign, import_archive
from domain.ledger.transfer.lines import MEDIA_TYPE
from projections.render_check import RenderCheck

routes = Routes("Campaigns")


class NewFork(Struct):
    at: Annotated[Position, shape("By default, the head. Inside a command, it means its end.")] | None = None
    name: Annotated[Name, shape("By default, the parent's with “(fork)”.")] | None = None
    keep_order: Annotated[bool, shape("Leave the decks unshuffled, which gives the parent's order away.")] = (
        False
    )


@routes.add("POST", f"{CAMPAIGN}/forks", "gm", 201, keyed=True, work="copy")
def create_fork(call: Call, body: NewFork) -> CopyAccess:
    """Make a new campaign from this one as it stood at a position. This one's log records the fork."""
    parent = call.campaign
    name = body.name or f"{parent.state.record.name[: limits.NAME_LENGTH - 7]} (fork)"
    at, key = body.at or parent.head, call.idempotency("fork-campaign", body)
    return CopyAccess.of(fork_campaign(call.ledger, parent, call.caller, at, name, body.keep_order, key))


@routes.add(
    "POST",
    "/v1/campaigns/import",
    "host",
    201,
    takes=[MEDIA_TYPE, "application/gzip"],
    keyed=True,
    work="copy",
)
def import_campaign(call: Call) -> CopyAccess:
    """Restore a full export as a new campaign. Its members get new tokens, and its decks are reshuffled."""
    call.request.max_content_length = limits.ARCHIVE_BYTES
    stream = io.BufferedReader(cast(io.RawIOBase, call.request.stream), 1 << 16)
    games = call.service.games
    copy = import_archive(
        call.ledger, stream, lambda events: [RenderCheck(games, events)], uploaded=True, key=call.key
    )
    return CopyAccess.of(copy)
