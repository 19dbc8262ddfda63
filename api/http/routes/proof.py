"""Checkpoints and exports: what a member needs to check the record, and to take it away."""

from collections.abc import Iterator
from typing import Annotated

from flask import Response
from msgspec import Struct

from api.http.call import Call, Viewpoint
from api.http.routing import CAMPAIGN, Routes
from domain.fields import Position, shape
from domain.ledger.proof.checkpoints import signed_checkpoint
from domain.ledger.transfer.exporting import archive, full_archive
from domain.ledger.transfer.lines import MEDIA_TYPE
from projections.reader import PUBLIC

routes = Routes("Proof")


class ServerKey(Struct):
    key: Annotated[str, shape("An Ed25519 public key, in the form that signed notes use.")]


class CheckpointQuery(Struct):
    at: Annotated[Position, shape("Sign the log up to this position. By default, the head.")] | None = None


@routes.add("GET", "/v1/key", "anyone")
def get_key(call: Call) -> ServerKey:
    """Read the public key that this server's checkpoints are signed with."""
    return ServerKey(str(call.service.signer().public))


@routes.add("GET", f"{CAMPAIGN}/checkpoint", gives=["text/plain"], scope="public")
def get_checkpoint(call: Call, query: CheckpointQuery) -> Response:
    """Get a signed checkpoint. Whoever keeps it can later tell if the history up to it was changed."""
    size = query.at or call.campaign.head
    call.campaign.require_position(size)
    note = signed_checkpoint(call.ledger.store, call.campaign, size, call.service.signer())
    return Response(note, mimetype="text/plain")


@routes.add("GET", f"{CAMPAIGN}/export", gives=[MEDIA_TYPE], scope="public")
def export_view(call: Call, query: Viewpoint) -> Response:
    """Export every event, with the secrets that this member may read. `cardledger verify` checks it."""
    reader = call.reader(query)
    view = reader.viewpoint or reader.caller
    by = reader.caller if view not in (reader.caller, PUBLIC) else None
    lines = archive(call.campaign, reader.viewer, view, call.service.signer(), exported_by=by)
    return _download(lines, f"{call.campaign.id}-{view}")


@routes.add("POST", f"{CAMPAIGN}/export/full", "gm", gives=[MEDIA_TYPE], keyed=True)
def export_everything(call: Call) -> Response:
    """Export the campaign with every secret. This is recorded, and the live decks are then reshuffled."""
    key = call.idempotency("export-campaign", None)
    lines = full_archive(call.ledger.writer, call.campaign, call.caller, call.service.signer(), key=key)
    return _download(lines, f"{call.campaign.id}-full")


def _download(lines: Iterator[bytes], name: str) -> Response:
    response = Response(lines, content_type=MEDIA_TYPE, headers={"Cache-Control": "no-store"})
    response.headers.set("Content-Disposition", "attachment", filename=f"cardledger-{name}.jsonl")
    return response
