"""Outside Rounds, the GM says when Burns expire and Hands refill."""

from collections.abc import Iterable

from domain.campaign.commands import CharacterCommand, Command, Offer
from domain.campaign.events import Event, Fact
from domain.fields import Text
from domain.games.fated_hand.active_pile import sharing_piles
from domain.games.fated_hand.burns import expire_burns
from domain.games.fated_hand.effects import refill
from domain.games.fated_hand.state import FatedState, Ref
from domain.games.fated_hand.timing import require_freeform


class BoundaryReached(Fact):
    """The scene changed, or time passed. Rounds count from 1 again."""

    description: str

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.round = 0


class DrawStepGranted(Fact):
    """The GM granted a Draw step in freeform play."""


class Boundary(Command):
    """Mark a change of scene, or time passing, in freeform play. Every Burn expires."""

    verb = "boundary"
    sender = "gm"

    description: Text = ""

    def decide(self, ref: Ref) -> None:
        require_freeform(ref, "FH-22")
        ref.record(BoundaryReached(self.description), rules="FH-22")
        expire_burns(ref, ref.state.play.characters, "boundary", "FH-22")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        yield Offer("Change the scene", cls(), asks=["description"])


class DrawStep(CharacterCommand):
    """Grant a Draw step in freeform play: the character's Burns expire, and then their Hand refills."""

    verb = "draw-step"
    sender = "gm"
    for_gm_piles = True

    def decide(self, ref: Ref) -> None:
        ref.state.holding(self.character)
        require_freeform(ref, "FH-23")
        ref.record(DrawStepGranted(), self.character, rules="FH-23")
        expire_burns(ref, sharing_piles(ref.state, self.character), "draw-step", "FH-22")
        refill(ref, ref.state.owner(self.character), "a Draw step", "FH-23")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        if seen.table.mode == "freeform":
            yield from (Offer("Grant a Draw step", cls(owner)) for owner in seen.play.holdings)
