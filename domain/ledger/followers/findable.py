"""What an event can be found by: the names and the prose in it, and the people whom it is about.

A member's or a character's name is looked up at the time of the search, so the index holds only their ids.
Raise the version of `SearchIndex` if a stored event comes to be found by something else.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from domain.campaign.members import MemberAdded
from domain.engine.events import Event
from domain.words import SUITS

# Fields of these names hold names or prose, however deep they lie. A fact's `prose_fields` do too.
_TEXTS = frozenset(
    [
        *(
            "name",
            "formerly",
            "condition_name",
            "location_name",
            "title",
            "text",
            "summary",
            "reason",
            "claim",
        ),
        *("description", "narration", "intent", "stakes", "question", "ruling", "source", "technique"),
        *("skill", "tags", "added", "removed", "context", "contexts", "extras"),
    ]
)
_CHARACTERS = frozenset(
    ["character", "characters", "target", "targets", "attacker", "supported", "from", "to"]
)
_MEMBERS = frozenset(["member", "player"])


def character_term(character: str) -> str:
    return f"character:{character}"


def member_term(member: str) -> str:
    return f"member:{member}"


@dataclass
class Findable:
    texts: list[str] = field(default_factory=list)
    people: list[str] = field(default_factory=list)


def findable_by_audience(event: Event) -> dict[str | None, Findable]:
    """Whatever the event was opened without is in none of them."""
    fact, found = event.fact, defaultdict[str | None, Findable](Findable)
    if event.character:
        found[None].people.append(character_term(event.character))
    if not fact.of_play:
        found[None].people.append(member_term(event.actor))
    for name, value in msgspec.to_builtins(fact).items():
        if value and not (isinstance(fact, MemberAdded) and name == "name"):
            part = found[event.audience if name in fact.sealed_fields else None]
            _collect(part, "text" if name in fact.prose_fields else name, value)
    for move in event.moves:
        for card in move.cards or ():
            found[move.audience].texts += _names_of_card(card.id, card.name)
    return found


def _collect(part: Findable, name: str, value: Any) -> None:
    if isinstance(value, str):
        if name in _TEXTS:
            part.texts.append(value)
        elif name in _CHARACTERS:
            part.people.append(character_term(value))
        elif name in _MEMBERS:
            part.people.append(member_term(value))
    elif isinstance(value, list | tuple):
        for item in value:
            _collect(part, name, item)
    elif isinstance(value, dict):
        if name == "extras":
            part.texts += [text for pair in value.items() for text in pair if isinstance(text, str)]
        elif value.keys() == {"id", "name"}:
            part.texts += _names_of_card(str(value["id"]), str(value["name"]))
        else:
            for key, inner in value.items():
                _collect(part, key, inner)


def _names_of_card(id: str, name: str) -> Iterator[str]:
    yield name
    # A keyboard has no ♥, so K♥ is also found as KH.
    if name.endswith(tuple(SUITS)):
        yield id
