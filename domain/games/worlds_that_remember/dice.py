"""Which dice an action rolls, and how they are read."""

from collections.abc import Iterable, Iterator
from typing import Literal

from domain import kit
from .cards import AspectDie, ConditionCard, Pressure
from .state import OpenAction, PoolDie, Tier, WorldsState

Axis = Literal["cost", "control", "effect", "danger", "opportunity"]
Approach = Literal["careful", "forceful", "risky", "opportunistic"]

FATE_SIDES = 20
# Each tier's highest face of the Fate die.
TIERS: dict[Tier, int] = {
    "catastrophe": 3,
    "failure": 7,
    "costly": 11,
    "clean": 16,
    "strong": 19,
    "twist": 20,
}
AXES: dict[AspectDie, Axis] = {
    "d4": "cost",
    "d6": "control",
    "d8": "effect",
    "d10": "danger",
    "d12": "opportunity",
}
APPROACHES: dict[Approach, AspectDie] = {
    "careful": "d6",
    "forceful": "d8",
    "risky": "d10",
    "opportunistic": "d12",
}
DANGEROUS = "dangerous"
TRAUMATIC_COST = 4


def sides_of(die: AspectDie) -> int:
    return int(die[1:])


def tier_of(fate: int) -> Tier:
    return next(tier for tier, highest in TIERS.items() if fate <= highest)


def achieves(tier: Tier) -> bool:
    return tier not in ("catastrophe", "failure")


def contexts_of(words: Iterable[str]) -> list[str]:
    """Contexts as they are compared, each once."""
    return list(dict.fromkeys(word.strip().casefold() for word in words))


def pool_of(state: WorldsState, action: OpenAction) -> list[PoolDie]:
    """Every Aspect die that an action would roll now, smallest first."""
    dice = [*action.dice, *_burdens(state, action.character, action.context)]
    return sorted(dice, key=lambda die: sides_of(die.die))


def _burdens(state: WorldsState, character: str, context: list[str]) -> Iterator[PoolDie]:
    sheet = state.sheet(character)
    yield from sheet.next_roll
    for card in kit.conditions_of(state, character, ConditionCard):
        yield from (PoolDie(p.die, card.name, "WR-3") for p in card.pressure if _presses(p, context))
    for scar in sheet.scars:
        if set(contexts_of(scar.contexts)) & set(context):
            yield PoolDie("d4", scar.name or "a Scar", "WR-19")


def _presses(pressure: Pressure, context: list[str]) -> bool:
    def applies(word: str) -> bool:
        return contexts_of([word])[0] in context

    spared = pressure.unless is not None and applies(pressure.unless)
    return not spared and (pressure.context is None or applies(pressure.context))
