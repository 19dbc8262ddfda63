"""The stored form of an event: a public part, and sealed parts that each name an audience.

Every part is canonical JSON (RFC 8785). Once stored it never changes, unless an erasure leaves just a digest.
"""

import hashlib
from dataclasses import dataclass

import msgspec
from msgspec import Raw, Struct

from domain.engine.secrecy import Viewer

# Canonical, given no floats, integers under 2^53, and keys within the Basic Multilingual Plane.
canonical = msgspec.json.Encoder(order="sorted").encode

_NOTHING = Raw()


class SealedPart(Struct, omit_defaults=True, gc=False):
    """A sealed part: its content and salt or, in a copy made for someone outside its audience, its digest."""

    audience: str
    content: Raw = _NOTHING
    salt: str | None = None
    digest: str | None = None

    def withheld(self) -> "SealedPart":
        if self.salt is None:
            return self
        return SealedPart(self.audience, digest=hashlib.sha256(canonical(self)).hexdigest())


class Receipt(Struct, omit_defaults=True, gc=False):
    """Marks a command's first event. It is outside the leaf, and no outlet shows it."""

    id: str
    key: str | None = None
    body: str | None = None


class Entry(Struct, omit_defaults=True, gc=False):
    public: Raw
    sealed: list[SealedPart] = []
    receipt: Receipt | None = None
    # The pointers of its texts that erasures have named. Like the receipt, it is outside the leaf.
    erased: list[str] = []

    def leaf(self) -> bytes:
        """What is hashed: the same for every reader."""
        return canonical({"public": self.public, "sealed": [part.withheld() for part in self.sealed]})

    def for_viewer(self, viewer: Viewer, position: int) -> "Entry":
        parts = [p if viewer.admits(p.audience, position) else p.withheld() for p in self.sealed]
        return Entry(self.public, parts)


@dataclass(frozen=True, slots=True)
class PlacedEntry:
    """An entry, with its campaign and position under the library's names.

    The topic is the event's stable name and version, never a Python path.
    """

    originator_id: str
    originator_version: int
    topic: str
    entry: Entry

    @classmethod
    def of(cls, campaign: str, position: int, name: str, version: int, entry: Entry) -> "PlacedEntry":
        return cls(campaign, position, f"{name}/{version}", entry)
