"""Settling a check or an attack, once every card that bears on it has been played."""

from typing import Literal

from domain import kit
from .state import Benefit, Check, Defence, HalcyonState, Purpose, Ref, Result, Stat
from .vitality import VITALITY


class CheckResolved(kit.Fact, kw_only=True):
    """A check, Strike or Technique succeeded or failed. `value` is its EV, or null if the deck was empty."""

    stored_as = "CheckResolved"
    version = 2
    prose_fields = ("description",)

    purpose: Purpose
    stat: Stat
    card: kit.CardName | None
    value: int | None
    breakdown: list[kit.BreakdownPart]
    against: Literal["dc", "guard", "resolve", "active-guard"]
    difficulty: int
    success: bool
    critical: bool
    target: str | None
    technique: str | None
    took: list[Benefit]
    effect: str
    damage: int
    damage_breakdown: list[kit.BreakdownPart]
    description: str

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        if self.against != "dc":
            state.table.attack = None

    def about_card(self) -> kit.CardName | None:
        return self.card


def conclude(ref: Ref, character: str, check: Check, result: Result) -> None:
    """Go on from a draw that has come to its result."""
    if isinstance(check.against, int):
        _settle(ref, character, check, result, "dc", check.against)
    else:
        settle_attack(ref)


def settle_attack(ref: Ref) -> None:
    """Settle the open attack, unless it still waits for a card or for its target."""
    attack = ref.table.attack
    if attack is None or attack.result is None:
        return
    guard = ref.table.checks.get(attack.target)
    guarding = guard is not None and guard.purpose == "active-guard"
    if attack.result.value is not None and (attack.awaits_defence or guarding):
        return
    target = ref.sheet(attack.target)
    defence: Defence = "resolve" if attack.check.against == "resolve" else "guard"
    standing = target.resolve if defence == "resolve" else target.guard
    raised = attack.active_guard.value if attack.active_guard else None
    if raised is not None and raised > standing:
        _settle(ref, attack.attacker, attack.check, attack.result, "active-guard", raised)
    else:
        _settle(ref, attack.attacker, attack.check, attack.result, defence, standing)


def _settle(
    ref: Ref,
    character: str,
    check: Check,
    result: Result,
    against: Literal["dc", "guard", "resolve", "active-guard"],
    difficulty: int,
) -> None:
    success = result.value is not None and result.value >= difficulty
    took = result.takes if success else []
    damage = _damage(check, (result.value or 0) - difficulty, took) if success else []
    fact = CheckResolved(
        purpose=check.purpose,
        stat=check.stat,
        card=result.card,
        value=result.value,
        breakdown=result.breakdown,
        against=against,
        difficulty=difficulty,
        success=success,
        critical=result.critical,
        target=check.target,
        technique=check.technique.name if check.technique else None,
        took=took,
        effect=check.technique.text if check.technique and "effect" in took else "",
        damage=max(0, kit.total(damage)),
        damage_breakdown=damage,
        description=check.description,
    )
    rules = {
        "HA-4": result.value is not None,
        "HA-5": result.value is None,
        "HA-10": check.is_attack,
        "HA-11": check.technique is not None,
        "HA-14": against == "active-guard",
    } | {part.rule: True for part in result.breakdown if part.rule}
    ref.record(fact, character, rules=[rule for rule, applies in rules.items() if applies])
    if check.target and fact.damage:
        source = fact.technique or (check.weapon.name if check.weapon else "")
        VITALITY.harm(ref, check.target, fact.damage, source, by=character)


def _damage(check: Check, margin: int, took: list[Benefit]) -> list[kit.BreakdownPart]:
    parts = [kit.BreakdownPart("Margin", margin, "HA-10")] if check.is_attack else []
    if check.weapon and check.weapon.bonus:
        parts.append(kit.BreakdownPart(check.weapon.name, check.weapon.bonus, "HA-10"))
    if check.technique and "damage" in took:
        parts.append(kit.BreakdownPart("Bonus damage", check.technique.bonus_damage, "HA-11"))
    return parts
