"""Unwell and overwhelmed."""

from collections import Counter

from msgspec.structs import replace

from domain import kit
from .state import EXHAUSTION, Ref, State, Status

CARDS_FOR: dict[Status, int] = {"unwell": 4, "overwhelmed": 5}
RULE_OF: dict[Status, str] = {"unwell": "HE-11", "overwhelmed": "HE-12"}


class StatusGained(kit.Fact):
    """A hand held enough cards of one colour to make its holder unwell or overwhelmed."""

    stored_as = "StatusGained"

    status: Status
    colour: kit.Colour

    def evolve(self, state: State, event: kit.Event) -> None:
        character = state.character(event.character)
        colours = sorted({*character.sheet.colours(self.status), self.colour})
        character.sheet = replace(character.sheet, **{self.status: colours})
        character.caused(f"{self.status}.{self.colour}", event.position, afresh=True)


def count_colours(ref: Ref, character: str, *rules: str) -> None:
    """Give a character each status that their hand earns and they do not have."""
    held = Counter(card.colour for card in ref.state.pile(character, "hand"))
    for status, enough in CARDS_FOR.items():
        for colour in EXHAUSTION:
            if held[colour] >= enough and colour not in ref.sheet(character).colours(status):
                ref.record(StatusGained(status, colour), character, rules=[RULE_OF[status], *rules])


def require_able(state: State, character: str) -> None:
    if state.sheet(character).overwhelmed:
        detail = (
            f"{state.name(character)} is overwhelmed, and cannot act until they rest overnight "
            "and discard down to four cards of a colour, or fewer."
        )
        raise kit.Refusal("overwhelmed", detail, "HE-12")


def require_playable(state: State, character: str, card: kit.PlayingCard) -> None:
    if card.colour in state.sheet(character).unwell:
        detail = (
            f"{state.name(character)} is unwell, and plays no {card.colour} card until they rest for an hour "
            f"and discard down to three {card.colour} cards, or fewer."
        )
        raise kit.Refusal("unwell", detail, "HE-11")


def playable_cards(state: State, character: str) -> list[kit.PlayingCard]:
    return [
        card for card in state.pile(character, "hand") if card.colour not in state.sheet(character).unwell
    ]
