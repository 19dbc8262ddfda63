"""Carrying out effects. A draw can trigger a Condition, whose effects can draw, so all three are here."""

from collections.abc import Iterable
from typing import Any

from domain import kit
from .cards import ConditionCard, ConditionDefinition, SkillEffect
from .drawing import draw, room_in_hand
from .health import HEALTH
from .starters import BUILT_IN_CONDITIONS
from .state import HAND, FatedState, Ref
from .timing import is_unit


class EffectSkipped(kit.EffectSkipped):
    """One effect of `source` could not apply, and was left to the table."""


def definitions(state: FatedState) -> dict[str, ConditionDefinition]:
    return BUILT_IN_CONDITIONS | state.table.defined_conditions


def bar_to_gaining(state: FatedState, character: str, condition: str) -> kit.Refusal | None:
    """Why a character cannot gain a Condition, if so."""
    if not state.settings.conditions:
        return kit.Refusal("conditions-off", "This campaign plays without Conditions.", "FH-31")
    if is_unit(state, character):
        return kit.Refusal(
            "gm-unit", f"{state.name(character)} has no Deck of its own for a Condition.", "FH-31"
        )
    if condition not in definitions(state):
        return kit.unknown_condition(condition, definitions(state))
    return kit.no_room_for_condition(state, character)


class FatedConditions(kit.Conditions[ConditionCard]):
    kind = ConditionCard
    hand = HAND
    gain_rules = removal_rules = "FH-31"
    trigger_rules = ("FH-31", "FH-32")

    def new_card(self, condition: str, card: str) -> ConditionCard:
        kind = definitions(self.ref.state)[condition]
        return ConditionCard(
            id=card,
            name=kind.name,
            condition=condition,
            text=kind.text,
            on_ready=kind.on_ready,
            while_held=kind.while_held,
        )

    def steps_in(self, card: ConditionCard) -> int:
        return sum(value if effect == "draw" else 1 for effect, value in kit.steps(card.on_ready))

    def take_effect(self, character: str, card: ConditionCard) -> None:
        carry_out(self.ref, card.on_ready, character, character, card.name, "FH-32")


def carry_out(
    ref: Ref, effects: Iterable[SkillEffect], user: str, target: str | None, source: str, rule: str
) -> None:
    """Apply effects in order. One that cannot apply is noted, so that an action can always be resolved."""
    for effect, value in kit.steps(effects):
        if effect.endswith("_condition"):
            value = _condition_id(ref, value)
        if reason := _obstacle(ref.state, effect, value, user, target):
            ref.record(EffectSkipped(effect, source, reason), target or user, rules=rule)
        elif effect == "damage":
            HEALTH.harm(ref, target or user, value, source, rule, by=None if target == user else user)
        elif effect == "heal":
            HEALTH.heal(ref, target or user, value, source, rule)
        elif effect == "draw":
            FatedConditions(ref).trigger(user, draw(ref, user, value, source, rule))
        elif effect == "gain_condition":
            with kit.skipped_if_no_room(ref, target or user, effect, source, rule):
                FatedConditions(ref).gain(target or user, value, "card")
        else:
            FatedConditions(ref).remove_one(target or user, value, "card", source)


def _condition_id(ref: Ref, written: str) -> str:
    """A card that was dealt before its Condition was defined still has the name that was typed."""
    found = kit.Names(kit.condition_names(ref.game, ref.table)).matching(written)
    return found[0] if len(found) == 1 else written


def _obstacle(state: FatedState, effect: str, value: Any, user: str, target: str | None) -> str | None:
    if effect == "damage" and target is None:
        return "It has no target."
    if effect == "gain_condition" and (bar := bar_to_gaining(state, target or user, value)):
        return bar.detail
    return None


def refill(ref: Ref, owner: str, purpose: str, rule: str) -> None:
    if not ref.state.is_benched(owner):
        FatedConditions(ref).trigger(owner, draw(ref, owner, room_in_hand(ref.state, owner), purpose, rule))


def deal_opening_hands(ref: Ref, owners: Iterable[str]) -> None:
    for owner in owners:
        if ref.in_session and owner not in ref.table.dealt:
            refill(ref, owner, "the opening Hand", "FH-27")
