"""Rests, and the cards that a character chooses to get back."""

from collections.abc import Sequence
from typing import Any

from domain.cards.card import CardName
from domain.cards.piles import C
from domain.engine.events import Fact
from domain.engine.referee import Referee
from domain.refusals import Refusal


class RestTaken(Fact):
    """A character rested. Its moves are the cards that it returned or discarded."""

    stored_as = "RestTaken"

    kind: str
    healed: int
    conditions_removed: list[CardName]


def half(number: int) -> int:
    """Half, rounded up."""
    return (number + 1) // 2


def choose_cards(
    ref: Referee[C, Any, Any, Any], character: str, pile: str, named: Sequence[str], count: int, rule: str
) -> list[C]:
    """The `count` cards of a public pile that a command names. Where there is no choice, it need not."""
    whole = ref.state.pile(character, pile)
    count = min(count, len(whole))
    if not named and count == len(whole):
        return whole
    if len(named) != count:
        detail = f"Choose {count} of the {len(whole)} cards in the {pile} pile, not {len(named)}."
        raise Refusal("wrong-card-count", detail, rule)
    return ref.take(character, pile, named, rule)
