"""What the odds of any draw rest on."""

from fractions import Fraction
from math import comb
from typing import Any

from domain.cards.piles import C
from domain.engine.state import State
from domain.refusals import Forbidden


def unplaced_cards(seen: State[C, Any, Any, Any], character: str) -> list[C]:
    """The cards whose place the reader does not know. It takes the deck list to tell which they are."""
    cards = seen.unplaced(character)
    if cards is None:
        raise Forbidden(f"{seen.name(character)}'s deck list is not yours to see.", "hidden-cards")
    return cards


def chance_of_none(wanted: int, cards: int, draws: int) -> Fraction:
    """The chance that draws from a shuffled pile of `cards` bring none of the `wanted` ones."""
    return Fraction(comb(cards - wanted, draws), comb(cards, draws))
