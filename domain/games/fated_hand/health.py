"""Damage and healing."""

from collections.abc import Iterable
from typing import Annotated

from domain.campaign.commands import CharacterCommand, Offer
from domain.campaign.events import Event, Fact
from domain.fields import Text, shape
from domain.games.fated_hand.cards import Points
from domain.games.fated_hand.state import FatedState, Ref


class _HealthChanged(Fact):
    amount: int
    health: int
    source: str

    def evolve(self, state: FatedState, event: Event) -> None:
        set_health(state, event, self.health)


class DamageTaken(_HealthChanged):
    """A character was dealt `amount` damage, which left them with `health`."""


class HealthRegained(_HealthChanged):
    """A character regained `amount`, which brought them to `health`."""


def set_health(state: FatedState, event: Event, health: int) -> None:
    character = state.character(event.character)
    if health != character.sheet.health:
        character.sheet.health = health
        character.caused("health", event.position, afresh=health == character.sheet.max_health)


def harm(ref: Ref, character: str, amount: int, source: str, *rules: str) -> None:
    health = max(0, ref.sheet(character).health - amount)
    ref.record(DamageTaken(amount, health, source), character, rules=(*rules, "FH-27"))


def heal(ref: Ref, character: str, amount: int, source: str, *rules: str) -> None:
    sheet = ref.sheet(character)
    amount = min(amount, sheet.max_health - sheet.health)
    ref.record(HealthRegained(amount, sheet.health + amount, source), character, rules=(*rules, "FH-27"))


class _ChangeHealth(CharacterCommand):
    sender = "gm"

    amount: Points
    reason: Annotated[Text, shape("What does it, such as a fall or a potion.")] = ""


class Harm(_ChangeHealth):
    """Deal damage to a character, from something that no card covers."""

    verb = "harm"

    def decide(self, ref: Ref) -> None:
        harm(ref, self.character, self.amount, self.reason)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if not seen.sheet(character).incapacitated:
            yield Offer("Harm", cls(character, 1), asks=["amount", "reason"])


class Heal(_ChangeHealth):
    """Give a character health back, up to their maximum."""

    verb = "heal"

    def decide(self, ref: Ref) -> None:
        heal(ref, self.character, self.amount, self.reason)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        sheet = seen.sheet(character)
        if lost := sheet.max_health - sheet.health:
            yield Offer("Heal", cls(character, lost), asks=["amount", "reason"])
