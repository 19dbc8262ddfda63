"""Conditions on a sheet."""

from msgspec import Struct

from domain.engine.state import AnyState
from domain.mechanics.conditions import Condition, conditions_of


class ConditionHeld(Struct):
    """One of a character's Condition cards, and the pile that it is in."""

    id: str
    name: str
    condition: str
    text: str
    pile: str


def conditions_held(seen: AnyState, character: str) -> list[ConditionHeld]:
    """A Condition's place is public, so one that the reader cannot place is in a secret deck."""
    holding = seen.holding(character)
    return [
        ConditionHeld(card.id, card.name, card.condition, card.text, holding.pile_of(card.id) or "deck")
        for card in conditions_of(seen, character, Condition)
    ]
