"""Damage and healing."""

from domain.mechanics import health

HEALTH = health.Track("health", "FH-27")


class DamageTaken(health.DamageTaken):
    """A character was dealt `amount` damage, by an `attacker` if any. `remaining` is their health."""

    track = HEALTH


class DamageHealed(health.DamageHealed):
    """A character regained `amount`. `remaining` is their health."""

    track = HEALTH


class Harm(health.Harm):
    """Deal damage to a character, from something that no card covers."""

    verb = "harm"
    track = HEALTH


class Heal(health.Heal):
    """Give a character health back, up to their maximum."""

    verb = "heal"
    track = HEALTH
