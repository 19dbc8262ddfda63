"""Someone reading a campaign at one position. Every projection gets its events and states from here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from domain.campaign.events import Event
from domain.campaign.members import find_member
from domain.campaign.secrecy import Sight, Viewer, cards_of, notes_of, uploads_of
from domain.campaign.state import GM, HOST, AnyState
from domain.lazy import lazy
from domain.ledger.campaign import Campaign
from domain.refusals import Forbidden
from projections.presentation import AnyPresentation

PUBLIC = "public"


@dataclass(frozen=True)
class Reader:
    """`caller` is a member or the host. `viewpoint` narrows their view to a member's, or to `public`."""

    campaign: Campaign
    presentation: AnyPresentation
    caller: str
    position: int
    viewpoint: str | None = None

    def __post_init__(self) -> None:
        if self.viewpoint not in (None, PUBLIC, self.caller):
            if not self.is_gm:
                raise Forbidden("Only the GM may take another member's viewpoint.", "gm-only")
            find_member(self.campaign.state, self.viewpoint or "")

    @property
    def is_gm(self) -> bool:
        return self.caller == HOST or self.campaign.state.record.members[self.caller].role == "gm"

    def at(self, position: int) -> "Reader":
        return replace(self, position=position)

    @lazy
    def whole_state(self) -> AnyState:
        """With every secret: for deciding who may see what, and for trials. Project from `seen`."""
        return self.campaign.state_at(self.position)

    @lazy
    def viewer(self) -> Viewer:
        today = self.campaign.state.record
        if self.caller == HOST:
            # Whoever holds the database can read every hand. No view shows a deck's order, even to them.
            audiences = [*map(cards_of, [GM, *today.seats]), *map(notes_of, today.members)]
            viewer = Viewer(
                (Sight(frozenset([*audiences, *map(uploads_of, today.members)]), today.openings),)
            )
        else:
            viewer = Viewer.of(today, self.caller)
        return (
            viewer if self.viewpoint is None else viewer.narrowed_to(self.whole_state.record, self.viewpoint)
        )

    @lazy
    def seen(self) -> AnyState:
        return self.viewer.see(self.whole_state, self.presentation.game.piles)

    def events(self, after: int, through: int) -> Iterator[Event]:
        return self.campaign.read(self.viewer, after, min(through, self.position))

    def pick(self, positions: Sequence[int]) -> list[Event]:
        return self.campaign.pick(self.viewer, positions)

    def find(self, term: str, after: int = 0) -> Iterator[Event]:
        """Every event that the index holds under a term, up to this position."""
        index = self.campaign.index()
        while positions := index.find([term], self.viewer, after, self.position):
            yield from self.pick(positions)
            after = positions[-1]
