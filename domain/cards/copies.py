"""Copies of a card differ only in their ids, so they can share all else, in memory and in a snapshot."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from domain.cards.card import Card


def written_once(cards: Iterable[Card]) -> dict[str, Card | str]:
    """Cards by id. In place of each copy of an earlier card stands that card's id."""
    found: dict[str, Card | str] = {}
    by_name: dict[str, Card] = {}
    for card in cards:
        earlier = by_name.get(card.name)
        if earlier and earlier.id != card.id and replace(earlier, id=card.id) == card:
            found[card.id] = earlier.id
        else:
            found[card.id] = by_name[card.name] = card
    return found


def with_copies(written: Mapping[str, Card | str]) -> dict[str, Card]:
    """The reverse of `written_once`. Each copy shares its original's text and effects."""
    cards: dict[str, Card] = {}
    for id, card in written.items():
        cards[id] = replace(cards[card], id=id) if isinstance(card, str) else card
    return cards
