"""The parts of a state that ordinary play leaves alone: who is seated, what they own, and the record."""

import hashlib

import msgspec
from msgspec.structs import replace

from domain.engine.state import AnyState, Seeds

_pack = msgspec.msgpack.Encoder().encode


def arrangement_of(state: AnyState) -> bytes:
    """A digest of those parts. While it is the same, so are the offers of commands with `offers_last`."""
    record, play = state.record, state.play
    parts = (
        replace(record, seeds=Seeds()),
        record.seeds.secret is None,
        [(id, each.owner, each.benched, each.items) for id, each in play.characters.items()],
        list(play.holdings),
        play.stash,
        len(play.requests),
    )
    return hashlib.sha256(_pack(parts)).digest()
