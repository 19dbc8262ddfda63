"""Writes an archive, a little at a time."""

from collections.abc import Callable, Iterator, Sequence

import msgspec

from domain.campaign.erasure.facts import TextPlace
from domain.campaign.transfers import record_export
from domain.engine.secrecy import EVERYTHING, Viewer
from domain.ledger.caller import Caller
from domain.ledger.followers.tree import Frontier, leaf_hash
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.erasing import erasure_in
from domain.ledger.proof.checkpoints import Signer
from domain.ledger.store.entries import canonical
from domain.ledger.transfer.lines import FORMAT, FULL, VERSION, Header
from domain.ledger.writing.idempotency import Idempotency
from domain.ledger.writing.writer import Writer
from domain.refusals import Refusal

_CHUNK_BYTES = 65_536


def archive(
    campaign: Campaign,
    viewer: Viewer,
    view: str,
    signer: Signer,
    through: int | None = None,
    progress: Callable[[int], None] = lambda position: None,
    exported_by: str | None = None,
    following: Sequence[str] = (),
) -> Iterator[bytes]:
    """The campaign with the secrets that a viewer may read, and a digest in place of each other one."""
    size, name, game = through or campaign.head, campaign.state.record.name, campaign.rulebook.game.id
    header = Header(
        FORMAT, VERSION, campaign.id, name, game, size, view, str(signer.public), exported_by, [*following]
    )
    chunk, tree = bytearray(msgspec.json.encode(header) + b"\n"), Frontier()
    gaps, named = set[TextPlace](), set[TextPlace]()
    for position, entry in enumerate(campaign.entries(0, size), 1):
        hashed = leaf_hash(entry.leaf())
        tree.add_hash(hashed)
        sealed = entry.for_viewer(viewer, position).sealed
        chunk += canonical({"hash": hashed.hex(), "public": entry.public, "sealed": sealed}) + b"\n"
        named.update(fact.places if (fact := erasure_in(entry)) else ())
        gaps.update((position, pointer) for pointer in entry.erased)
        if len(chunk) >= _CHUNK_BYTES:
            progress(position)
            yield bytes(chunk)
            chunk.clear()
    if gaps - named:
        # With no checkpoint, readers say that the file is cut short, and not that it was tampered with.
        raise Refusal("erased-meanwhile", "Some text was erased after this export began. Take a new one.")
    yield bytes(chunk) + canonical({"checkpoint": signer.checkpoint(campaign.id, size, tree.root())}) + b"\n"


def full_archive(
    writer: Writer,
    campaign: Campaign,
    caller: Caller,
    signer: Signer,
    progress: Callable[[int], None] = lambda position: None,
    key: Idempotency | None = None,
) -> Iterator[bytes]:
    """Record that a full export is taken, and then give it."""
    stored = writer.execute(campaign, caller, "export-campaign", record_export, key)
    # With these, a checkpoint taken just after the export can be compared with it, and with its import.
    following = [leaf_hash(entry.leaf()).hex() for entry in stored.entries[1:]]
    through = stored.position - len(following)
    return archive(stored.campaign, EVERYTHING, FULL, signer, through, progress, following=following)
