"""Rounds, and the activations within them."""

from collections.abc import Iterable

from domain.campaign.commands import CharacterCommand, Command, Offer
from domain.campaign.events import Event, Fact
from domain.games.fated_hand.burns import expire_burns
from domain.games.fated_hand.effects import refill
from domain.games.fated_hand.state import FatedState, Ref
from domain.games.fated_hand.timing import is_unit, require_nothing_open, require_standing
from domain.refusals import Refusal


class RoundStarted(Fact):
    """A Round began."""

    number: int

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.mode, state.table.round, state.table.activated = "rounds", self.number, []


class RoundEnded(Fact):
    """A Round ended, with any activation that was under way."""

    number: int

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.mode, state.table.active, state.table.activated = "freeform", None, []


class ActivationStarted(Fact):
    """A character began their activation."""

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.active = event.character


class ActivationEnded(Fact):
    """A character's activation is over for this Round."""

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.active = None
        state.table.activated.append(event.character or "")


def next_to_activate(state: FatedState) -> list[str]:
    """Who may take the next activation."""
    table = state.table
    if table.mode != "rounds" or table.active:
        return []
    left = [c for c in state.play.characters if c not in table.activated and not state.sheet(c).incapacitated]
    last = table.activated[-1:]
    return [c for c in left if last and is_unit(state, c) != is_unit(state, last[0])] or left


def _require_round(ref: Ref) -> None:
    ref.require(ref.table.mode == "rounds", "FH-24", "no-round", "Play is freeform: no Round is running.")


def _end_round(ref: Ref) -> None:
    ref.record(RoundEnded(ref.table.round), rules="FH-22")
    expire_burns(ref, ref.state.play.characters, "round", "FH-22")


class StartRound(Command):
    """Start a Round, after ending any that is running. Every Hand refills."""

    verb = "start-round"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        require_nothing_open(ref)
        if ref.table.mode == "rounds":
            _end_round(ref)
        ref.record(RoundStarted(ref.table.round + 1), rules="FH-25")
        for owner in ref.state.play.holdings:
            refill(ref, owner, "the Round's refill", "FH-25")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        yield Offer("Start the next Round" if seen.table.mode == "rounds" else "Start a Round", cls())


class EndRound(Command):
    """End the Round, and go back to freeform play. Every Burn expires."""

    verb = "end-round"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        _require_round(ref)
        require_nothing_open(ref)
        _end_round(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        yield Offer("End the Rounds", cls())


class Activate(CharacterCommand):
    """Begin a character's one activation of the Round."""

    verb = "activate"

    def decide(self, ref: Ref) -> None:
        _require_round(ref)
        require_standing(ref, self.character)
        if active := ref.table.active:
            raise Refusal("out-of-turn", f"{ref.name(active)}'s activation has not ended.", "FH-26")
        ref.require(
            self.character not in ref.table.activated,
            "FH-26",
            "already-activated",
            f"{ref.name(self.character)} has had an activation in this Round.",
        )
        ref.require(
            self.character in next_to_activate(ref.state), "FH-26", "out-of-turn", "The other side goes next."
        )
        ref.record(ActivationStarted(), self.character, rules="FH-26")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if character in next_to_activate(seen):
            yield Offer("Activate", cls(character))


class EndActivation(CharacterCommand):
    """End a character's activation. Their Burns stay until the Round ends."""

    verb = "end-activation"

    def decide(self, ref: Ref) -> None:
        _require_round(ref)
        ref.require(
            ref.table.active == self.character,
            "FH-26",
            "out-of-turn",
            f"It is not {ref.name(self.character)}'s activation.",
        )
        require_nothing_open(ref)
        ref.record(ActivationEnded(), self.character, rules="FH-26")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if seen.table.active == character:
            yield Offer("End the activation", cls(character))
