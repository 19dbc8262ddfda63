"""Rounds, and the activations within them."""

from domain import kit
from .burns import expire_burns
from .effects import refill
from .state import FatedState, Ref
from .timing import is_unit, require_nothing_open, require_standing


class RoundStarted(kit.Fact):
    """A Round began."""

    stored_as = "RoundStarted"

    number: int

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.mode, state.table.round, state.table.activated = "rounds", self.number, []


class RoundEnded(kit.Fact):
    """A Round ended, with any activation that was under way."""

    stored_as = "RoundEnded"

    number: int

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.mode, state.table.active, state.table.activated = "freeform", None, []


class ActivationStarted(kit.Fact):
    """A character began their activation."""

    stored_as = "ActivationStarted"

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.active = event.character


class ActivationEnded(kit.Fact):
    """A character's activation is over for this Round."""

    stored_as = "ActivationEnded"

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.active = None
        state.table.activated.append(event.character or "")


def next_to_activate(state: FatedState) -> list[str]:
    """Who may take the next activation."""
    table = state.table
    if table.mode != "rounds" or table.active:
        return []
    left = [c for c in state.in_play if c not in table.activated and not state.sheet(c).incapacitated]
    last = table.activated[-1:]
    return [c for c in left if last and is_unit(state, c) != is_unit(state, last[0])] or left


def _require_round(ref: Ref) -> None:
    ref.require(ref.table.mode == "rounds", "FH-24", "no-round", "Play is freeform: no Round is running.")


def _end_round(ref: Ref) -> None:
    ref.record(RoundEnded(ref.table.round), rules="FH-22")
    expire_burns(ref, ref.state.play.characters, "round", "FH-22")


class StartRound(kit.Command):
    """Start a Round, after ending any that is running. Every Hand refills."""

    verb = "start-round"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        require_nothing_open(ref)
        ref.checks_passed(draws=True)
        if ref.table.mode == "rounds":
            _end_round(ref)
        ref.record(RoundStarted(ref.table.round + 1), rules="FH-25")
        for owner in ref.state.play.holdings:
            refill(ref, owner, "the Round's refill", "FH-25")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        yield kit.Offer("Start the next Round" if seen.table.mode == "rounds" else "Start a Round", cls())


class EndRound(kit.Command):
    """End the Round, and go back to freeform play. Every Burn expires."""

    verb = "end-round"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        _require_round(ref)
        require_nothing_open(ref)
        ref.checks_passed()
        _end_round(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        yield kit.Offer("End the Rounds", cls())


class Activate(kit.CharacterCommand):
    """Begin a character's one activation of the Round."""

    verb = "activate"

    def decide(self, ref: Ref) -> None:
        _require_round(ref)
        require_standing(ref, self.character)
        if active := ref.table.active:
            raise kit.Refusal("out-of-turn", f"{ref.name(active)}'s activation has not ended.", "FH-26")
        if self.character in ref.table.activated:
            detail = f"{ref.name(self.character)} has had an activation in this Round."
            raise kit.Refusal("already-activated", detail, "FH-26")
        if self.character not in next_to_activate(ref.state):
            raise kit.Refusal("out-of-turn", "The other side goes next.", "FH-26")
        ref.checks_passed()
        ref.record(ActivationStarted(), self.character, rules="FH-26")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        for character in filter(ref.controls, next_to_activate(seen)):
            yield kit.Offer("Activate", cls(character))


class EndActivation(kit.CharacterCommand):
    """End a character's activation. Their Burns stay until the Round ends."""

    verb = "end-activation"

    def decide(self, ref: Ref) -> None:
        _require_round(ref)
        if ref.table.active != self.character:
            raise kit.Refusal("out-of-turn", f"It is not {ref.name(self.character)}'s activation.", "FH-26")
        require_nothing_open(ref)
        ref.checks_passed()
        ref.record(ActivationEnded(), self.character, rules="FH-26")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if seen.table.active == character:
            yield kit.Offer("End the activation", cls(character))
