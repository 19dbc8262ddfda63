"""Writes an archive, a little at a time."""

from collections.abc import Callable, Iterator

import msgspec

from domain.campaign.copies import record_export
from domain.campaign.secrecy import EVERYTHING, Viewer
from domain.ledger.archives.lines import FORMAT, FULL, VERSION, Header
from domain.ledger.campaign import Campaign
from domain.ledger.checkpoints import Signer
from domain.ledger.entries import canonical
from domain.ledger.ledger import Ledger
from domain.ledger.merkle import Frontier, leaf_hash
from domain.ledger.tokens import Credential

_CHUNK_BYTES = 65_536


def _unwatched(position: int) -> None:
    pass


def archive(
    campaign: Campaign,
    viewer: Viewer,
    view: str,
    signer: Signer,
    through: int | None = None,
    progress: Callable[[int], None] = _unwatched,
) -> Iterator[bytes]:
    """The campaign with the secrets that a viewer may read, and a digest in place of each other one."""
    size, name, game = through or campaign.head, campaign.state.record.name, campaign.rulebook.game.id
    header = Header(FORMAT, VERSION, campaign.id, name, game, size, view, str(signer.public))
    chunk, tree = bytearray(msgspec.json.encode(header) + b"\n"), Frontier()
    for position, entry in enumerate(campaign.entries(0, size), 1):
        hashed = leaf_hash(entry.leaf())
        tree.add_hash(hashed)
        sealed = entry.for_viewer(viewer, position).sealed
        chunk += canonical({"hash": hashed.hex(), "public": entry.public, "sealed": sealed}) + b"\n"
        if len(chunk) >= _CHUNK_BYTES:
            progress(position)
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk) + canonical({"checkpoint": signer.checkpoint(campaign.id, size, tree.root())}) + b"\n"


def full_archive(
    ledger: Ledger,
    campaign: Campaign,
    actor: Credential | str,
    signer: Signer,
    progress: Callable[[int], None] = _unwatched,
) -> Iterator[bytes]:
    """Record that a full export is taken, and then give it."""
    outcome = ledger.execute(campaign, actor, "export-campaign", record_export)
    return archive(outcome.campaign, EVERYTHING, FULL, signer, outcome.events[0].position, progress)
