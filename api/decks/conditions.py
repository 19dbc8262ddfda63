"""The Conditions that a deck's effects name."""

from collections.abc import Mapping, Sequence

from api.decks.faults import listed, quoted
from domain.cards.card import Design
from domain.references import with_references_replaced


def unknown_conditions(cards: Sequence[Design], conditions: Mapping[str, str]) -> list[str]:
    """A warning for each that neither the table nor the deck defines."""
    known = {**conditions, **{card.slug: card.name for card in cards if card.is_condition}}
    unknown: dict[str, str] = {}
    for card in cards:

        def note(_: str, condition: str, name: str = card.name) -> str:
            if condition not in known:
                unknown.setdefault(condition, name)
            return condition

        with_references_replaced(card, note)
    return [
        f"An effect of {quoted(card)} names the Condition {quoted(condition)}, which is not defined. "
        f"The Conditions are {listed(list(known.values()))}."
        for condition, card in unknown.items()
    ]
