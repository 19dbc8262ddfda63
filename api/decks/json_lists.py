"""JSON."""

import re

import msgspec

from api.decks.drafts import Draft, Drafts
from api.decks.faults import BadDeck, OversizedDeck, quoted
from domain import limits

# A table's title may start with a bracket too, as in "[Draft] Duelist". Comments count as JSON only so
# that the refusal names them.
_START = re.compile(r'(\s*+(//|/\*|```).*+\n){0,20}+\s*+[\[{]\s*+[\[\]{}"]')
# What comes along when JSON is copied out of a chat or a wiki.
_FENCED = re.compile(r"```\w*(\s.*)```", re.DOTALL)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> Drafts:
    fenced = _FENCED.fullmatch(text.strip())
    data = (fenced[1] if fenced else text).encode()
    try:
        found = msgspec.json.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadDeck.because(f"The JSON cannot be read: {_with_line(str(error), data)}.") from None
    cards = found.get("cards") if isinstance(found, dict) else found
    if not isinstance(cards, list):
        raise BadDeck.because('A JSON deck is a list of cards, or an object that has one under "cards".')
    if len(cards) > limits.DECK_CARDS:
        raise OversizedDeck.because(f"A deck holds at most {limits.DECK_CARDS:,} cards.")
    return Drafts([Draft(number, card) for number, card in enumerate(cards, 1)])


def _with_line(error: str, data: bytes) -> str:
    """msgspec counts bytes, and an editor shows lines."""
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", error)
    if not found:
        return error
    place = int(found[2])
    line = data.count(b"\n", 0, place) + 1
    words = data[place : place + 80].partition(b"\n")[0].decode(errors="ignore").strip()
    return f"{found[1]} in line {line}{f', at {quoted(words)}' if words else ''}"
