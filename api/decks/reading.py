"""A deck from a file, whose format is told by its content."""

import re
from dataclasses import dataclass

import msgspec
from bs4 import UnicodeDammit

from api.decks.delimited import read_rows
from api.decks.drafts import Draft, checked_deck
from api.decks.faults import BadDeck, OversizedDeck
from api.decks.tables import choose_sheet, read_table
from api.decks.workbooks import read_sheets
from domain import limits
from domain.cards.card import Design

_ZIP = b"PK\x03\x04"
# A table's title may start with a bracket too, as in "[Draft] Duelist".
_JSON = re.compile(r'\s*[\[{]\s*[\[\]{}"]')


@dataclass(frozen=True)
class DeckFile:
    cards: list[Design]
    ignored_columns: list[str]


def read_deck(data: bytes, design: type[Design], sheet: str | None = None) -> DeckFile:
    """Raises `BadDeck`, with every fault. `sheet` picks one of a workbook's."""
    if len(data) > limits.DECK_FILE_BYTES:
        raise OversizedDeck.because(f"A deck file holds at most {limits.DECK_FILE_BYTES:,} bytes.")
    if data.startswith(_ZIP):
        drafts, ignored = read_table(choose_sheet(read_sheets(data), design, sheet), design, ragged=False)
    else:
        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        if _JSON.match(text):
            drafts, ignored = _read_json(text), []
        else:
            drafts, ignored = read_table(read_rows(text, design), design, ragged=True)
    return DeckFile(checked_deck(drafts, design), ignored)


def _read_json(text: str) -> list[Draft]:
    try:
        found = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadDeck.because(f"The JSON cannot be read: {error}.") from None
    cards = found.get("cards") if isinstance(found, dict) else found
    if not isinstance(cards, list):
        raise BadDeck.because('A JSON deck is a list of cards, or an object that has one under "cards".')
    if len(cards) > limits.DECK_CARDS:
        raise OversizedDeck.because(f"A deck holds at most {limits.DECK_CARDS:,} cards.")
    return [Draft(number, card) for number, card in enumerate(cards, 1)]
