"""Outside Rounds, the GM says when Burns expire and Hands refill."""

from domain import kit
from .active_pile import sharing_piles
from .burns import expire_burns
from .effects import refill
from .state import FatedState, Ref
from .timing import require_freeform


class BoundaryReached(kit.Fact):
    """The scene changed, or time passed. Rounds count from 1 again."""

    stored_as = "BoundaryReached"
    version = 2
    prose_fields = ("description",)

    description: str

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.round = 0


class DrawStepGranted(kit.Fact):
    """The GM granted a Draw step in freeform play."""

    stored_as = "DrawStepGranted"


class Boundary(kit.Command):
    """Mark a change of scene, or time passing, in freeform play. Every Burn expires."""

    verb = "boundary"
    sender = "gm"
    public_fields = ("description",)

    description: kit.Text = ""

    def decide(self, ref: Ref) -> None:
        require_freeform(ref, "FH-22")
        ref.checks_passed()
        ref.record(BoundaryReached(self.description), rules="FH-22")
        expire_burns(ref, ref.state.play.characters, "boundary", "FH-22")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        yield kit.Offer("Change the scene", cls(), asks=["description"])


class DrawStep(kit.CharacterCommand):
    """Take a Draw step in freeform play, if the GM agrees: Burns expire, and then the Hand refills."""

    verb = "draw-step"
    for_gm_piles = True

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.ALWAYS

    def decide(self, ref: Ref) -> None:
        ref.state.holding(self.character)
        require_freeform(ref, "FH-23")
        ref.checks_passed(draws=True)
        ref.record(DrawStepGranted(), self.character, rules="FH-23")
        expire_burns(ref, sharing_piles(ref.state, self.character), "draw-step", "FH-22")
        refill(ref, ref.state.owner(self.character), "a Draw step", "FH-23")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        if seen.table.mode == "freeform":
            label = "Grant a Draw step" if ref.is_gm else "Ask for a Draw step"
            yield from (kit.Offer(label, cls(owner)) for owner in seen.play.holdings if ref.controls(owner))
