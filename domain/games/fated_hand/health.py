"""Damage and healing."""

from domain import kit

HEALTH = kit.Track("health", "max_health", "FH-27")


class DamageTaken(kit.DamageTaken):
    """A character was dealt `amount` damage, by an `attacker` if any. `remaining` is their health."""

    track = HEALTH


class DamageHealed(kit.DamageHealed):
    """A character regained `amount`. `remaining` is their health."""

    track = HEALTH


class Harm(kit.Harm):
    """Deal damage to a character, from something that no card covers."""

    verb = "harm"
    track = HEALTH


class Heal(kit.Heal):
    """Give a character health back, up to their maximum."""

    verb = "heal"
    track = HEALTH
