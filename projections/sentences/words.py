"""Pieces that sentences are made of."""

from collections.abc import Iterable, Sequence
from typing import Any

from domain.cards.piles import Move
from domain.mechanics.commitments import BreakdownPart


def listed(words: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def so_many(count: int, name: str) -> str:
    """`Lantern`, `12 Gold`. A person's own word has no plural that could be guessed."""
    return name if count == 1 else f"{count:,} {name}"


def cards_in(moves: Sequence[Move]) -> str:
    """The names of the cards that the reader may know, and the number of the others."""
    hidden = sum(move.count for move in moves if move.cards is None)
    names = [card.name for move in moves for card in move.cards or ()]
    return listed([*names, counted(hidden, "card")] if hidden else names or ["no cards"])


def summed(parts: Sequence[BreakdownPart]) -> str:
    """`Q♣ 12 + Resonance 3 − Mud 1`."""
    terms = (f"{'−' if part.amount < 0 else '+'} {part.label} {abs(part.amount)}" for part in parts)
    return " ".join(terms).removeprefix("+ ")


def ending(words: str) -> str:
    """The end of a sentence, with someone's own words if they gave any."""
    return f": “{words}”" if words else "."


def spelled(value: Any) -> str:
    """A JSON value for a person to read. A thing with a name goes by that."""
    match value:
        case {"name": str(name)}:
            return name
        case dict():
            items = (f"{key} {spelled(item)}" for key, item in value.items() if item not in (None, [], ""))
            return ", ".join(items) or "none"
        case list() | tuple():
            return "; ".join(map(spelled, value)) or "none"
        case bool():
            return "yes" if value else "no"
    return "none" if value is None else str(value)
