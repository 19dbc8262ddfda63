"""Damage, healing and being Broken."""

from domain import kit
from .state import Ref

VITALITY = kit.Track("vitality", "max_vitality", "HA-15")


class DamageTaken(kit.DamageTaken):
    """A character was dealt `amount` damage, by an `attacker` if any. `remaining` is their Vitality."""

    track = VITALITY


class DamageHealed(kit.DamageHealed):
    """A character regained `amount`. `remaining` is their Vitality."""

    track = VITALITY


class Harm(kit.Harm):
    """Take Vitality from a character: for a fall, a trap or a Technique's effect."""

    verb = "harm"
    track = VITALITY


class Heal(kit.Heal):
    """Give a character Vitality back, up to their maximum."""

    verb = "heal"
    track = VITALITY


def require_unbroken(ref: Ref, character: str, rule: str = "HA-15") -> None:
    if ref.sheet(character).broken:
        raise kit.Refusal("broken", f"{ref.name(character)} is Broken, and cannot act until healed.", rule)
