"""What a verification finds."""

from typing import Literal

from msgspec import Struct, field

from domain.refusals import Refusal

Check = Literal["events", "root", "signature", "checkpoint", "database"]

# What code that trusts its events may raise when it is given one that was made up.
DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RuntimeError,
    StopIteration,
    TypeError,
    ValueError,
    Refusal,
)


class Broken(Exception):
    """The event at hand cannot be true. Its text names no hidden card."""


def require(holds: object, cause: str) -> None:
    if not holds:
        raise Broken(cause)


class Failure(Struct):
    """`position` is the first event that is known to be bad, if one is."""

    check: Check
    position: int | None
    cause: str


class Tally(Struct):
    """How many were checked, and how many could not be, for want of a secret."""

    verified: int = 0
    sealed: int = 0

    def count(self, verified: object) -> None:
        if verified:
            self.verified += 1
        else:
            self.sealed += 1


class KeptCheckpoint(Struct):
    """A checkpoint from earlier that the log bears out. `signed` is false if another key signed it."""

    origin: str
    size: int
    signed: bool


class Findings(Struct, kw_only=True):
    """`key_source` is `given` by whoever checks, the `file` itself, or the `database`."""

    campaign: str
    name: str = ""
    events: int = 0
    root: str = ""
    key: str
    key_source: Literal["given", "file", "database"]
    failures: list[Failure] = []
    checkpoints: list[KeptCheckpoint] = []
    moves: Tally = field(default_factory=Tally)
    shuffles: Tally = field(default_factory=Tally)
    draws: Tally = field(default_factory=Tally)
    picks: Tally = field(default_factory=Tally)
    rolls: Tally = field(default_factory=Tally)
    # Shuffles and picks whose last cut was not a GM's, and came after the server was bound to their seed.
    cut: int = 0
    # Draws and rolls of real cards and dice.
    reported: int = 0
    # Where the GM took named cards out of a deck, or play was taken back.
    corrections: int = 0
    rewinds: int = 0
    snapshots: int = 0
