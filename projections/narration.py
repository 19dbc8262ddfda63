"""Events in plain sentences, written on reading from what the reader may see.

A game registers a function for each of its facts with `@narrate.register`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any

from domain.campaign.events import Event, Fact
from domain.campaign.state import GM, HOST, Record
from domain.cards.piles import Move
from domain.mechanics.commitments import Part


@dataclass(frozen=True)
class Telling:
    """An event as its reader may see it, and the names to tell it with."""

    event: Event
    record: Record[Any]

    @property
    def who(self) -> str:
        """The character that the event is about."""
        return self.name(self.event.character or GM)

    @property
    def actor(self) -> str:
        """The member who sent the command."""
        return self.member(self.event.actor)

    @property
    def cards(self) -> str:
        """The cards of all the event's moves."""
        return cards_in(self.event.moves)

    def name(self, character: str) -> str:
        seat = self.record.seats.get(character)
        return seat.name if seat else "The GM" if character == GM else character

    def member(self, member: str) -> str:
        found = self.record.members.get(member)
        return found.name if found else "The host" if member == HOST else member


@singledispatch
def narrate(fact: Fact, telling: Telling) -> str:
    raise NotImplementedError(f"{type(fact).__name__} has no narration")


def listed(words: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def cards_in(moves: Sequence[Move]) -> str:
    """The names of the cards that the reader may know, and the number of the others."""
    hidden = sum(move.count for move in moves if move.cards is None)
    names = [card.name for move in moves for card in move.cards or ()]
    return listed([*names, counted(hidden, "card")] if hidden else names or ["no cards"])


def summed(parts: Sequence[Part]) -> str:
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
