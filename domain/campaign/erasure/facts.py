"""What an erasure records."""

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.events import Event, RecordFact
from domain.engine.state import AnyState

# An event's position, and a JSON Pointer to a text in its `data` or in its command's `body`.
TextPlace = tuple[int, str]


class Origin(Struct, frozen=True):
    """The erasure that began at `position` of another campaign, sent by `actor`."""

    campaign: str
    position: int
    actor: str


class TextErased(RecordFact):
    """The typed text of a `member`, or of the command at `position`, was erased.

    The `removed` texts are gone. Release 1.0 hashed text in the clear, so any of its own are only `hidden`.
    A fork records the erasures of its ancestors too, each with its `origin`.
    """

    stored_as = "TextErased"

    member: str | None
    position: int | None
    removed: list[TextPlace]
    hidden: list[TextPlace]
    origin: Origin | None = None

    @property
    def places(self) -> list[TextPlace]:
        return [*self.removed, *self.hidden]

    def evolve(self, state: AnyState, event: Event) -> None:
        record = state.record
        record.erased = event.position
        if self.member:
            record.members = record.members | {self.member: replace(record.members[self.member], erased=True)}
