"""Rests, and the cards that a character chooses to get back."""

from collections.abc import Sequence
from typing import Any

from domain.campaign.events import Fact
from domain.campaign.referee import Referee
from domain.cards.card import CardName
from domain.cards.piles import C


class RestTaken(Fact):
    """A character rested. Its moves are the cards that it returned or discarded."""

    kind: str
    healed: int
    conditions_removed: list[CardName]


def half(number: int) -> int:
    """Half, rounded up."""
    return (number + 1) // 2


def choose(
    ref: Referee[C, Any, Any, Any], character: str, pile: str, named: Sequence[str], count: int, rule: str
) -> list[C]:
    """The `count` cards of a public pile that a command names. Where there is no choice, it need not."""
    whole = ref.state.pile(character, pile)
    count = min(count, len(whole))
    if not named and count == len(whole):
        return whole
    ref.require(
        len(named) == count,
        rule,
        "wrong-card-count",
        f"Choose {count} of the {len(whole)} cards in the {pile} pile, not {len(named)}.",
    )
    return ref.take(character, pile, named, rule)
