"""Damage, healing and being Broken."""

from domain.games.halcyon_aces.state import Ref
from domain.mechanics import health

VITALITY = health.Track("vitality", "HA-15")


class DamageTaken(health.DamageTaken):
    """A character was dealt `amount` damage, by an `attacker` if any. `remaining` is their Vitality."""

    track = VITALITY


class DamageHealed(health.DamageHealed):
    """A character regained `amount`. `remaining` is their Vitality."""

    track = VITALITY


class Harm(health.Harm):
    """Take Vitality from a character: for a fall, a trap or a Technique's effect."""

    verb = "harm"
    track = VITALITY


class Heal(health.Heal):
    """Give a character Vitality back, up to their maximum."""

    verb = "heal"
    track = VITALITY


def require_unbroken(ref: Ref, character: str, rule: str = "HA-15") -> None:
    ref.require(
        not ref.sheet(character).broken,
        rule,
        "broken",
        f"{ref.name(character)} is Broken, and cannot act until healed.",
    )
