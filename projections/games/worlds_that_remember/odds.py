"""The exact chances of a roll: its tier and, once a card is played, its aspects."""

from collections import Counter
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from domain.fields import shape
from domain.games.worlds_that_remember.dice import (
    AXES,
    DANGEROUS,
    FATE_SIDES,
    TRAUMATIC_COST,
    achieves,
    pool_of,
    sides_of,
    tier_of,
)
from domain.games.worlds_that_remember.state import OpenAction, Tier, WorldsState
from projections.presentation import Odds
from projections.sentences.words import listed

_TIERS: dict[Tier, Fraction] = {
    tier: Fraction(faces, FATE_SIDES)
    for tier, faces in Counter(map(tier_of, range(1, FATE_SIDES + 1))).items()
}


class WorldsOddsQuery(Struct):
    tier: Annotated[Tier, shape("The tier asked about. By default, any that achieves the intent.")] | None = (
        None
    )


def odds_of(seen: WorldsState, character: str, query: WorldsOddsQuery) -> Odds:
    outcomes = {str(tier): chance for tier, chance in _TIERS.items()}
    basis = "No die but Fate bears on the tier."
    if (action := seen.table.action) and (pool := pool_of(seen, action)):
        dice = Counter(die.die for die in pool)
        basis += (
            f" The aspects are those of {seen.name(action.character)}'s {action.card.name}, as it stands: "
            f"{listed(f'{count}{die}' for die, count in dice.items())}."
        )
        for die, count in dice.items():
            sides = sides_of(die)
            outcomes |= {f"{AXES[die]} {face}": _highest(face, sides, count) for face in range(1, sides + 1)}
    if action and DANGEROUS in action.context:
        outcomes["trauma check"] = _trauma(seen, action)
    if query.tier is not None:
        return Odds.of(f"The tier is {query.tier}", _TIERS[query.tier], outcomes, basis)
    achieved = sum((chance for tier, chance in _TIERS.items() if achieves(tier)), Fraction())
    return Odds.of("The intent is achieved", achieved, outcomes, basis)


def _highest(face: int, sides: int, dice: int) -> Fraction:
    """The chance that the highest of so many dice is exactly this face."""
    return Fraction(face, sides) ** dice - Fraction(face - 1, sides) ** dice


def _trauma(seen: WorldsState, action: OpenAction) -> Fraction:
    cost_dice = sum(die.die == "d4" for die in pool_of(seen, action))
    return 1 - (1 - _TIERS["catastrophe"]) * (1 - _highest(TRAUMATIC_COST, sides_of("d4"), cost_dice))
