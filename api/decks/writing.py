"""A deck as a file that imports again unchanged."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from api.decks.cells import write_cell
from api.decks.columns import Column, columns_of
from api.decks.delimited import write_rows
from api.decks.workbooks import write_workbook
from domain.cards.card import Design

DeckFormat = Literal["csv", "tsv", "xlsx", "json"]

MEDIA_TYPES: dict[DeckFormat, str] = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


def write_deck(cards: Sequence[Design], design: type[Design], format: DeckFormat) -> bytes:
    if format == "json":
        return msgspec.json.format(msgspec.json.encode(cards)) + b"\n"
    columns = columns_of(design)
    rows: list[Sequence[str | int]] = [[column.title for column in columns]]
    rows += [[write_cell(_value(card, column)) for column in columns] for card in msgspec.to_builtins(cards)]
    return write_workbook(rows) if format == "xlsx" else write_rows(rows, "," if format == "csv" else "\t")


def _value(card: Any, column: Column) -> Any:
    for name in column.path:
        card = card.get(name) if card else None
    return card
