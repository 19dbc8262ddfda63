"""How the world answers: the party's Attention, and Doom."""

from collections.abc import Iterable
from typing import Literal

from domain.campaign.commands import Command, Offer
from domain.campaign.events import Event, Fact
from domain.campaign.referee import Rules
from domain.fields import Text
from domain.games.worlds_that_remember.state import Ref, WorldsState
from domain.refusals import Refusal

Reaction = Literal["minor", "major", "world"]
THRESHOLDS: dict[Reaction, int] = {"world": 9, "major": 6, "minor": 3}


class AttentionChanged(Fact):
    """The party's Attention rose or fell, and is now `attention`."""

    amount: int
    attention: int
    source: str

    def evolve(self, state: WorldsState, event: Event) -> None:
        state.table.attention = self.attention


class AttentionSpent(Fact):
    """The world reacted, which leaves `attention`."""

    reaction: Reaction
    spent: int
    attention: int
    description: str

    def evolve(self, state: WorldsState, event: Event) -> None:
        state.table.attention = self.attention


class DoomAdvanced(Fact):
    """Doom advanced, and now fills `doom` of its `segments`."""

    amount: int
    doom: int
    segments: int
    description: str

    def evolve(self, state: WorldsState, event: Event) -> None:
        state.table.doom = self.doom


class FinalCatastropheCame(Fact):
    """The last segment of Doom was filled."""


def reaction_at(attention: int) -> Reaction | None:
    return next((reaction for reaction, threshold in THRESHOLDS.items() if attention >= threshold), None)


def is_doomed(state: WorldsState) -> bool:
    return state.table.doom >= state.settings.doom_segments


def change_attention(ref: Ref, character: str | None, amount: int, source: str, rules: Rules) -> None:
    if amount := max(amount, -ref.table.attention):
        ref.record(AttentionChanged(amount, ref.table.attention + amount, source), character, rules=rules)


def advance_doom(ref: Ref, amount: int, description: str) -> None:
    segments = ref.settings.doom_segments
    if not is_doomed(ref.state):
        doom = min(ref.table.doom + amount, segments)
        ref.record(DoomAdvanced(doom - ref.table.doom, doom, segments, description), rules="WR-23")
        if is_doomed(ref.state):
            ref.record(FinalCatastropheCame(), rules="WR-23")


class SpendAttention(Command):
    """Spend Attention on the greatest reaction that it reaches."""

    verb = "spend-attention"
    sender = "gm"

    description: Text = ""

    def decide(self, ref: Ref) -> None:
        attention = ref.table.attention
        reaction = reaction_at(attention)
        if reaction is None:
            detail = f"The least reaction takes {THRESHOLDS['minor']} Attention, and there is {attention}."
            raise Refusal("too-little-attention", detail, "WR-22")
        spent = THRESHOLDS[reaction]
        ref.record(AttentionSpent(reaction, spent, attention - spent, self.description), rules="WR-22")
        if reaction == "world":
            advance_doom(ref, 1, "A world reaction")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> Iterable[Offer]:
        if reaction := reaction_at(seen.table.attention):
            yield Offer(f"Spend Attention on a {reaction} reaction", cls(), asks=["description"])


class AdvanceDoom(Command):
    """Fill one segment of the Doom clock."""

    verb = "advance-doom"
    sender = "gm"

    description: Text = ""

    def decide(self, ref: Ref) -> None:
        ref.require(not is_doomed(ref.state), "WR-23", "doom-full", "The Doom clock is full already.")
        advance_doom(ref, 1, self.description)

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> Iterable[Offer]:
        yield Offer("Advance Doom", cls(), asks=["description"])
