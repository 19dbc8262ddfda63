"""A design's fields as columns, and the row of a file that names them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from msgspec import inspect

from api.decks.cells import key_of, kinds_of
from api.decks.faults import BadDeck, Fault, listed
from domain import limits
from domain.cards.card import Design

HEADER_WITHIN = 50
MOST_HEADINGS = 200
# Headings that count only where the column's own is missing.
_ALSO_CALLED = {
    "name": ("cardname", "card", "cardtitle", "title"),
    "copies": ("qty", "quantity", "count", "cardcount", "numberofcopies", "amount"),
    "text": ("cardtext", "description"),
}
# Headings for Name that a card might well be called, or that a line above the table might start with.
_DOUBTFUL = ("card", "title")
_NUMBER_SIGN = re.compile(r"(?<=card)\s*#|#(?=\s*of\b)", re.IGNORECASE)


@dataclass(frozen=True)
class UnreadableCell:
    """A workbook's cell that has no usable value."""

    cause: str


@dataclass(frozen=True)
class Row:
    """A row that is not empty, numbered as a spreadsheet shows it."""

    number: int
    cells: Sequence[str | UnreadableCell]


@dataclass(frozen=True)
class Column:
    """`path` leads to its value in a design's JSON."""

    path: tuple[str, ...]
    kind: inspect.Type
    required: bool

    @property
    def title(self) -> str:
        return self.path[-1].replace("_", " ").capitalize()

    @property
    def keys(self) -> list[str]:
        """The headings that name it, best first."""
        own = key_of(self.path[-1])
        other_number = own.removesuffix("s") if own.endswith("s") else f"{own}s"
        return [own, key_of("".join(self.path)), other_number, *_ALSO_CALLED.get(own, ())]


@cache
def columns_of(design: type[Design]) -> list[Column]:
    return list(_columns(inspect.type_info(design), (), required=True))


def _columns(kind: inspect.Type, path: tuple[str, ...], required: bool) -> Iterator[Column]:
    match kinds_of(kind):
        case [inspect.StructType(fields=fields)]:
            for field in fields:
                yield from _columns(field.type, (*path, field.encode_name), required and field.required)
        case _:
            yield Column(path, kind, required)


@dataclass(frozen=True)
class Header:
    """The row that names the columns. `places` has, by path, the index of each cell that names one."""

    row: Row
    places: dict[tuple[str, ...], list[int]]

    @property
    def ignored(self) -> list[str]:
        used = {index for indexes in self.places.values() for index in indexes}
        return [
            cell[: limits.NAME_LENGTH]
            for n, cell in enumerate(self.row.cells)
            if n not in used and cell and isinstance(cell, str)
        ][: limits.LIST_ITEMS]

    @property
    def is_doubtful(self) -> bool:
        return _heading_key(str(self.row.cells[self.places["name",][0]])) in _DOUBTFUL


def find_header(rows: Iterable[Row], design: type[Design]) -> Header | None:
    """Of the first rows that name a Name column, the one that names the most columns."""
    headers = [_as_header(row, design) for row in islice(rows, HEADER_WITHIN)]
    named = (header for header in headers if ("name",) in header.places)
    best = max(named, key=lambda header: (len(header.places), not header.is_doubtful), default=None)
    if best and best.is_doubtful and len(best.places) == 1:
        # Under a row that names another column, this is a card that happens to be called so.
        return None if any(h.places and h.row.number < best.row.number for h in headers) else best
    return best


def no_header(tables: Iterable[Sequence[Row]], design: type[Design]) -> BadDeck:
    """Why none of a file's tables, or of the ways to split it into cells, has a header."""
    headers = (_as_header(row, design) for rows in tables for row in rows[:HEADER_WITHIN])
    nearest = max(headers, key=lambda header: len(header.places), default=None)
    if nearest and nearest.places:
        number = nearest.row.number
        unknown = f" These headings are not known: {listed(nearest.ignored)}." if nearest.ignored else ""
        return BadDeck(
            [Fault(f"/rows/{number}/name", f"Row {number}", f"No column is headed Name.{unknown}")]
        )
    titles = ", ".join(column.title for column in columns_of(design))
    return BadDeck.because(
        "No header row with a Name column was found, and the file does not start as JSON does. "
        f"Send CSV, TSV, XLSX or plain JSON. The columns are {titles}."
    )


def _heading_key(cell: str) -> str:
    """A remark in brackets, as in "Copies (max 4)", is no part of a heading. "Card #" is not "Card"."""
    return key_of(_NUMBER_SIGN.sub("number", cell[:100].partition("(")[0]))


def _as_header(row: Row, design: type[Design]) -> Header:
    headings: dict[str, list[int]] = {}
    filled = ((index, cell) for index, cell in enumerate(row.cells) if cell and isinstance(cell, str))
    for index, cell in islice(filled, MOST_HEADINGS):
        headings.setdefault(_heading_key(cell), []).append(index)
    places = {}
    for column in columns_of(design):
        if key := next((key for key in column.keys if key in headings), None):
            places[column.path] = headings[key]
    return Header(row, places)
