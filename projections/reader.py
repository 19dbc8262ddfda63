"""Someone reading a campaign at one position. Every projection gets its events and states from here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from domain.campaign.keys import KeyIssued
from domain.campaign.members import find_member
from domain.engine.events import Event
from domain.engine.secrecy import Viewer
from domain.engine.state import HOST, AnyState
from domain.lazy import lazy
from domain.ledger.followers.past import StoredPast
from domain.ledger.log.campaign import Campaign
from domain.refusals import Forbidden
from projections.presentation import AnyPresentation

PUBLIC = "public"


@dataclass(frozen=True)
class Reader:
    """`caller` is a member, the host, or `public` for a key of that scope.

    `viewpoint` narrows their view to a member's, or to `public`.
    """

    past: StoredPast
    presentation: AnyPresentation
    caller: str
    position: int
    viewpoint: str | None = None

    def __post_init__(self) -> None:
        self.campaign.require_position(self.position)
        if self.viewpoint not in (None, PUBLIC, self.caller):
            if not self.is_gm:
                raise Forbidden("Only the GM may take another member's viewpoint.", "gm-only")
            find_member(self.campaign.state, self.viewpoint or "")

    @property
    def campaign(self) -> Campaign:
        return self.past.campaign

    @property
    def is_gm(self) -> bool:
        member = self.campaign.state.record.members.get(self.caller)
        return self.caller == HOST or (member is not None and member.role == "gm")

    def at(self, position: int) -> "Reader":
        return replace(self, position=position)

    @lazy
    def whole_state(self) -> AnyState:
        """With every secret: for deciding who may see what, and for trials. Project from `seen`."""
        return self.past.state_at(self.position)

    @lazy
    def viewer(self) -> Viewer:
        today = self.campaign.state.record
        viewer = Viewer.host(today) if self.caller == HOST else Viewer.of(today, self.caller)
        return (
            viewer.narrowed_to(self.whole_state.record, self.viewpoint)
            if self.viewpoint is not None
            else viewer
        )

    @lazy
    def seen(self) -> AnyState:
        return self.viewer.see(self.whole_state, self.presentation.game.piles)

    @lazy
    def key_names(self) -> dict[int, str]:
        """By the position at which each was made. `key_name` adds those that have ended."""
        return {key.position: key.name for key in self.campaign.state.record.keys.values()}

    def key_name(self, position: int) -> str:
        if position not in self.key_names:
            fact = self.past.event(position).fact
            self.key_names[position] = fact.name if isinstance(fact, KeyIssued) else "A key"
        return self.key_names[position]

    def events(self, after: int, through: int) -> Iterator[Event]:
        return self.campaign.read(self.viewer, after, min(through, self.position))

    def pick(self, positions: Iterable[int], newest_first: bool = False) -> Iterator[Event]:
        return self.campaign.pick(self.viewer, positions, newest_first)

    def find(self, term: str, after: int = 0) -> Iterator[Event]:
        """Every event that the index holds under a term, up to this position."""
        while positions := self.past.index.find([term], self.viewer, after, self.position):
            yield from self.pick(positions)
            after = positions[-1]
