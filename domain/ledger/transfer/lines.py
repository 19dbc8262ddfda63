"""An archive's lines: a header, one for each event, and a checkpoint."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.refusals import Invalid

FORMAT = "cardledger-archive"
VERSION = 1
MEDIA_TYPE = "application/x-ndjson"
FULL = "full"

_Hex = Annotated[str, Meta(min_length=32, max_length=128)]
_Hash = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Header(Struct, omit_defaults=True):
    """`view` is whose secrets it holds: `full`, `public` or a member's id."""

    format: str
    version: Annotated[int, Meta(ge=1)]
    campaign: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z]{1,64}\Z")]
    name: str
    game: str
    events: Annotated[int, Meta(ge=1)]
    view: str
    key: str
    # The GM who took another member's view, of which it holds only what both may read.
    exported_by: str | None = None
    # The leaf hashes of the events that a full export caused after its own last one.
    following: list[_Hash] = []


class PartLine(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    audience: str
    content: dict[str, Any] | None = None
    salt: _Hex | None = None
    digest: _Hex | None = None


class Line(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An event, with its leaf's hash, or else the closing checkpoint."""

    hash: str | None = None
    public: dict[str, Any] | None = None
    sealed: list[PartLine] | UnsetType = UNSET
    checkpoint: str | None = None


class BadArchive(Invalid):
    """An archive cannot be used, for a cause that is on a line."""

    def __init__(self, line: int, cause: str, code: str = "damaged-archive") -> None:
        super().__init__({"": f"Line {line}: {cause}"}, code)
        self.line = line
        self.cause = cause


class AlteredArchive(BadArchive):
    """An archive is well formed, but the event at a position is not what was written there."""

    def __init__(self, line: int, position: int, cause: str) -> None:
        super().__init__(line, cause)
        self.position = position
