"""Damage, healing, and costs in health."""

from domain import kit
from .state import FatedState, Ref

HEALTH = kit.Track("health", "max_health", "FH-27")


class DamageTaken(kit.DamageTaken):
    """A character was dealt `amount` damage, by an `attacker` if any. `remaining` is their health."""

    track = HEALTH


class DamageHealed(kit.DamageHealed):
    """A character regained `amount`. `remaining` is their health."""

    track = HEALTH


class HealthPaid(kit.Fact):
    """A character paid `amount` health for `purpose`. `remaining` is their health."""

    stored_as = "HealthPaid"

    amount: int
    remaining: int
    purpose: str

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        HEALTH.evolve(state, event, self.remaining)


def can_spare(state: FatedState, character: str, health: int) -> bool:
    """Nobody pays their last point, which would interrupt the action that it paid for."""
    return not health or state.sheet(character).health > health


def require_health_to_spare(ref: Ref, character: str, amount: int, rule: str) -> None:
    if not can_spare(ref.state, character, amount):
        health = ref.sheet(character).health
        detail = f"This costs {amount} health, and {ref.name(character)} has {health} and must keep 1."
        raise kit.Refusal("cannot-pay", detail, rule)


def pay_health(ref: Ref, character: str, amount: int, purpose: str, rule: str) -> None:
    require_health_to_spare(ref, character, amount, rule)
    if amount:
        ref.record(HealthPaid(amount, ref.sheet(character).health - amount, purpose), character, rules=rule)


class Harm(kit.Harm):
    """Deal damage to a character, from something that no card covers."""

    verb = "harm"
    track = HEALTH


class Heal(kit.Heal):
    """Give a character health back, up to their maximum."""

    verb = "heal"
    track = HEALTH
