"""Damage, healing and being Broken."""

from collections.abc import Iterable

from domain.campaign.commands import CharacterCommand, Offer
from domain.campaign.events import Event, Fact
from domain.fields import Amount, Text
from domain.games.halcyon_aces.state import Campaign, Ref


class DamageTaken(Fact):
    """A character was hurt, by an `attacker` or by the GM's word, and has `vitality` left."""

    amount: int
    vitality: int
    broken: bool
    attacker: str | None
    reason: str

    def evolve(self, state: Campaign, event: Event) -> None:
        set_vitality(state, event, self.vitality)


class VitalityRestored(Fact):
    """The GM healed a character by `amount`, to `vitality`."""

    amount: int
    vitality: int
    was_broken: bool
    reason: str

    def evolve(self, state: Campaign, event: Event) -> None:
        set_vitality(state, event, self.vitality)


def set_vitality(state: Campaign, event: Event, vitality: int) -> None:
    character = state.character(event.character)
    character.sheet.vitality = vitality
    character.caused("vitality", event.position, afresh=vitality == character.sheet.max_vitality)


def hurt(ref: Ref, character: str, amount: int, attacker: str | None = None, reason: str = "") -> None:
    left = max(0, ref.sheet(character).vitality - amount)
    ref.record(DamageTaken(amount, left, left == 0, attacker, reason), character, rules="HA-15")


def require_unbroken(ref: Ref, character: str, rule: str = "HA-15") -> None:
    ref.require(
        not ref.sheet(character).broken,
        rule,
        "broken",
        f"{ref.name(character)} is Broken, and cannot act until healed.",
    )


class Harm(CharacterCommand):
    """Take Vitality from a character: for a fall, a trap or a Technique's effect."""

    verb = "harm"
    sender = "gm"

    amount: Amount
    reason: Text = ""

    def decide(self, ref: Ref) -> None:
        hurt(ref, self.character, self.amount, reason=self.reason)

    @classmethod
    def offers_for(cls, seen: Campaign, character: str) -> Iterable[Offer]:
        if not seen.sheet(character).broken:
            yield Offer("Harm", cls(character, 1), asks=["amount", "reason"])


class Heal(CharacterCommand):
    """Give Vitality back to a character, up to their maximum."""

    verb = "heal"
    sender = "gm"

    amount: Amount
    reason: Text = ""

    def decide(self, ref: Ref) -> None:
        sheet = ref.sheet(self.character)
        healed = min(self.amount, sheet.max_vitality - sheet.vitality)
        fact = VitalityRestored(healed, sheet.vitality + healed, sheet.broken, self.reason)
        ref.record(fact, self.character, rules="HA-15")

    @classmethod
    def offers_for(cls, seen: Campaign, character: str) -> Iterable[Offer]:
        sheet = seen.sheet(character)
        if lost := sheet.max_vitality - sheet.vitality:
            yield Offer("Heal", cls(character, lost), asks=["amount", "reason"])
