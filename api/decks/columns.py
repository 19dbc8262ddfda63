"""A design's fields as columns, and the row of a file that names them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from msgspec import inspect

from api.decks.cells import key_of, kinds_of
from api.decks.faults import BadDeck
from domain.cards.card import Design

HEADER_WITHIN = 50
# Headings that count only where the column's own is missing.
_ALSO_CALLED = {
    "name": ("cardname", "card"),
    "copies": ("qty", "quantity"),
    "text": ("cardtext", "description"),
}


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
            cell for n, cell in enumerate(self.row.cells) if n not in used and cell and isinstance(cell, str)
        ]


def find_header(rows: Iterable[Row], design: type[Design]) -> Header | None:
    """Of the first rows that name a Name column, the one that names the most columns."""
    headers = (_as_header(row, design) for row in islice(rows, HEADER_WITHIN))
    return max((h for h in headers if ("name",) in h.places), key=lambda h: len(h.places), default=None)


def no_header(design: type[Design]) -> BadDeck:
    titles = ", ".join(column.title for column in columns_of(design))
    return BadDeck.because(
        "No header row with a Name column was found, and the file does not start as JSON does. "
        f"Send CSV, TSV, XLSX or plain JSON. The columns are {titles}."
    )


def _as_header(row: Row, design: type[Design]) -> Header:
    headings: dict[str, list[int]] = {}
    for index, cell in enumerate(row.cells):
        if cell and isinstance(cell, str):
            # A remark in brackets, as in "Copies (max 4)", is no part of a heading.
            headings.setdefault(key_of(cell[:100].partition("(")[0]), []).append(index)
    places = {}
    for column in columns_of(design):
        if key := next((key for key in column.keys if key in headings), None):
            places[column.path] = headings[key]
    return Header(row, places)
