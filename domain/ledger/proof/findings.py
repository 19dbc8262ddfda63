"""What a verification finds."""

from typing import Literal

from msgspec import Struct, field

from domain.refusals import Refusal

Check = Literal["events", "root", "signature", "checkpoint", "database", "view"]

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
UNEXPLAINED_GAP = "Some of its text is gone, and no erasure names it."


class Broken(Exception):
    """The event at hand cannot be true, or else the one at `position`. Its text names no hidden card."""

    def __init__(self, cause: str, position: int | None = None) -> None:
        super().__init__(cause)
        self.position = position


def require(holds: object, cause: str) -> None:
    if not holds:
        raise Broken(cause)


class Failure(Struct, omit_defaults=True):
    """`position` is the first event that is known to be bad, if one is."""

    check: Check
    position: int | None
    cause: str
    # The log departs from a checkpoint that names another campaign, so the mistake may be the checker's.
    other_campaign: bool = False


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
    """A checkpoint from earlier that the log bears out. `signed` is false if another key signed it.

    It pins this log `through` a position: its size, unless its last events came after a full export.
    """

    origin: str
    size: int
    signed: bool
    through: int


class Repair(Struct):
    """A command by which a GM changed play by hand."""

    position: int
    kind: Literal["correction", "rewind", "retcon"]
    member: str
    session: int | None
    reason: str


class Erasure(Struct):
    """A command, sent `by` someone, that erased the words of a `member` or of the event at `of_event`.

    So many texts were `removed`, and so many from release 1.0 only `hidden`.
    """

    position: int
    by: str
    member: str | None
    of_event: int | None
    # It was made in a campaign that this one was forked from.
    in_parent: bool = False
    removed: int = 0
    hidden: int = 0


class Findings(Struct, kw_only=True):
    """`key_source` is `given` by whoever checks, the `file` itself, or the `database`."""

    campaign: str
    name: str = ""
    events: int = 0
    root: str = ""
    key: str
    key_source: Literal["given", "file", "database"]
    failures: list[Failure] = []
    # What could be neither confirmed nor refuted, each with what to do about it.
    undecided: list[str] = []
    # An archive holds every secret if it is `full`, and otherwise all that its `readers` may each read.
    full: bool = False
    readers: list[str] = []
    checkpoints: list[KeptCheckpoint] = []
    moves: Tally = field(default_factory=Tally)
    shuffles: Tally = field(default_factory=Tally)
    draws: Tally = field(default_factory=Tally)
    picks: Tally = field(default_factory=Tally)
    rolls: Tally = field(default_factory=Tally)
    # Shuffles and picks that only whoever checks had cut, after the server was bound to their seed.
    cut: int = 0
    # How many cuts they gave as their own, and the words of those that the log lacks or has twice.
    cuts_given: int = 0
    cuts_absent: list[str] = []
    cuts_repeated: list[str] = []
    # Draws and rolls of real cards and dice.
    reported: int = 0
    # Where the GM took named cards out of a deck, or play was taken back.
    corrections: int = 0
    rewinds: int = 0
    snapshots: int = 0
    # Commands that were judged again, and those from before bodies were stored or from earlier rules.
    commands: Tally = field(default_factory=Tally)
    not_judged: int = 0
    # The latest of the GM's repairs, with the member's name, and how many there were in all.
    repairs: list[Repair] = []
    repair_count: int = 0
    erasures: list[Erasure] = []
    erasure_count: int = 0

    @property
    def verified(self) -> bool:
        return not (self.failures or self.undecided)
