"""How the world answers: the party's Attention, and Doom."""

from typing import Literal

from domain import kit
from .state import Ref, WorldsState

Reaction = Literal["minor", "major", "world"]
THRESHOLDS: dict[Reaction, int] = {"world": 9, "major": 6, "minor": 3}


class AttentionChanged(kit.Fact):
    """The party's Attention rose or fell, and is now `attention`."""

    stored_as = "AttentionChanged"

    amount: int
    attention: int
    source: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.attention = self.attention


class AttentionSpent(kit.Fact):
    """The world reacted, which leaves `attention`."""

    stored_as = "AttentionSpent"
    version = 2
    prose_fields = ("description",)

    reaction: Reaction
    spent: int
    attention: int
    description: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.attention = self.attention


class DoomAdvanced(kit.Fact):
    """Doom advanced, and now fills `doom` of its `segments`."""

    stored_as = "DoomAdvanced"
    version = 2
    prose_fields = ("description",)

    amount: int
    doom: int
    segments: int
    description: str

    def prose_paths(self, verb: str) -> list[str]:
        """In any other command, `description` is the name of a card or a rule."""
        return ["description"] * (verb == "advance-doom")

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.doom = self.doom


class FinalCatastropheCame(kit.Fact):
    """The last segment of Doom was filled."""

    stored_as = "FinalCatastropheCame"


def reaction_at(attention: int) -> Reaction | None:
    return next((reaction for reaction, threshold in THRESHOLDS.items() if attention >= threshold), None)


def is_doomed(state: WorldsState) -> bool:
    return state.table.doom >= state.settings.doom_segments


def change_attention(ref: Ref, character: str | None, amount: int, source: str, rules: kit.Rules) -> None:
    if amount := max(amount, -ref.table.attention):
        ref.record(AttentionChanged(amount, ref.table.attention + amount, source), character, rules=rules)


def advance_doom(ref: Ref, amount: int, description: str) -> None:
    segments = ref.settings.doom_segments
    if not is_doomed(ref.state):
        doom = min(ref.table.doom + amount, segments)
        ref.record(DoomAdvanced(doom - ref.table.doom, doom, segments, description), rules="WR-23")
        if is_doomed(ref.state):
            ref.record(FinalCatastropheCame(), rules="WR-23")


class SpendAttention(kit.Command):
    """Spend Attention on the greatest reaction that it reaches."""

    verb = "spend-attention"
    sender = "gm"
    public_fields = ("description",)

    description: kit.Text = ""

    def decide(self, ref: Ref) -> None:
        attention = ref.table.attention
        reaction = reaction_at(attention)
        if reaction is None:
            detail = f"The least reaction takes {THRESHOLDS['minor']} Attention, and there is {attention}."
            raise kit.Refusal("too-little-attention", detail, "WR-22")
        spent = THRESHOLDS[reaction]
        ref.record(AttentionSpent(reaction, spent, attention - spent, self.description), rules="WR-22")
        if reaction == "world":
            advance_doom(ref, 1, "A world reaction")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        if reaction := reaction_at(seen.table.attention):
            yield kit.Offer(f"Spend Attention on a {reaction} reaction", cls(), asks=["description"])


class AdvanceDoom(kit.Command):
    """Fill one segment of the Doom clock."""

    verb = "advance-doom"
    sender = "gm"
    public_fields = ("description",)

    description: kit.Text = ""

    def decide(self, ref: Ref) -> None:
        ref.require(not is_doomed(ref.state), "WR-23", "doom-full", "The Doom clock is full already.")
        advance_doom(ref, 1, self.description)

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        yield kit.Offer("Advance Doom", cls(), asks=["description"])
