"""A deck from a file, whose format is told by its content."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from api.decks.conditions import KnownConditions
from api.decks.decoding import ADVICE, decode
from api.decks.delimited import read_rows
from api.decks.drafts import Drafts, checked_deck
from api.decks.faults import BadDeck, OversizedDeck, quoted
from api.decks.json_lists import is_json, read_json
from api.decks.tables import choose_sheet, read_table
from api.decks.workbooks import read_sheets
from domain import limits
from domain.cards.card import Design

MOST_WARNINGS = 20

_ZIP = b"PK\x03\x04"
# How the files start that people take for a deck file.
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an XLS workbook, or one with a password",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument": "an OpenDocument file, such as ODS",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text (RTF)",
    rb"\x1f\x8b": "packed with gzip",
    rb"(?i)(\xef\xbb\xbf)?\s{0,9}<(!doctype|html|\?xml)": "a web page or XML",
}


@dataclass(frozen=True)
class DeckFile:
    """`warnings` are sentences about what was read, and may not be what was meant."""

    cards: list[Design]
    ignored_columns: list[str]
    warnings: list[str]


def read_deck(
    data: bytes,
    design: type[Design],
    sheet: str | None = None,
    encoding: str | None = None,
    conditions: Mapping[str, str] | None = None,
) -> DeckFile:
    """Raises `BadDeck`. `sheet` picks one of a workbook's, and `conditions` are the table's names, by id."""
    _require_readable(data)
    assumed = False
    if data.startswith(_ZIP):
        found = read_table(choose_sheet(read_sheets(data), design, sheet), design, ragged=False)
    else:
        decoded = decode(data, encoding)
        found, assumed = _read_text(decoded.text, design), decoded.assumed
    cards, warnings = checked_deck(found.drafts, design)
    known = KnownConditions(cards, conditions or {})
    cards = [known.tidied(card) for card in cards]
    warnings = [
        *([_assumed_encoding(cards)] if assumed else []),
        *found.warnings,
        *warnings,
        *known.warnings(cards),
    ]
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS - 1 :] = [f"There are {len(warnings) - MOST_WARNINGS + 1:,} more warnings."]
    return DeckFile(cards, found.ignored_columns, warnings)


def _require_readable(data: bytes) -> None:
    if len(data) > limits.DECK_FILE_BYTES:
        raise OversizedDeck.because(f"A deck file holds at most {limits.DECK_FILE_BYTES:,} bytes.")
    for start, format in _OTHER_FORMATS.items():
        if re.match(start, data, re.DOTALL):
            raise BadDeck.because(f"The file is {format}, which cannot be read. Save it as XLSX or CSV.")


def _read_text(text: str, design: type[Design]) -> Drafts:
    if not text.strip():
        raise BadDeck.because("The file is empty.")
    if text.count("\0", 0, 100) > 2:
        raise BadDeck.because(
            "The file is not text, or is UTF-16 with no byte-order mark. "
            "Save it as XLSX or as CSV in UTF-8, or name its encoding, such as utf-16le."
        )
    if is_json(text):
        return read_json(text)
    return read_table(read_rows(text, design), design, ragged=True)


def _assumed_encoding(cards: list[Design]) -> str:
    names, texts = (card.name for card in cards), (word for card in cards for word in card.text.split())
    doubtful = next((words for each in (names, texts) for words in each if not words.isascii()), None)
    return (
        "The file is not UTF-8, so it was read as Windows-1252"
        f"{f', which gives {quoted(doubtful)}' if doubtful else ''}. Are any letters wrong? {ADVICE}"
    )
