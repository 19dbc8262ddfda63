"""The rows of a table as cards."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from api.decks.cells import key_of, read_cell
from api.decks.columns import Column, Header, Row, UnreadableCell, columns_of, find_header, no_header
from api.decks.drafts import Draft, Drafts
from api.decks.faults import BadCell, BadDeck, Fault, OversizedDeck, SeveralSheets, listed, quoted
from domain import limits
from domain.cards.card import Design

_TOTALS = ("total", "totals", "sum", "grandtotal")
_DIVIDER = re.compile("[-=_`~]{3,}")


class RowDraft(Draft):
    """A card from a row, whose faults are named by row and column."""

    def __init__(self, row: Row, header: Header, design: type[Design], ragged: bool) -> None:
        super().__init__(row.number, {})
        self._columns, self._header = columns_of(design), header
        if ragged and any(row.cells[len(header.row.cells) :]):
            cause = (
                "It has more cells than the header. Put quotation marks round text that holds the delimiter."
            )
            self.add_fault("", cause)
            return
        for column in self._columns:
            if cell := _cell(row, header, column):
                self._read(cell, column)
            elif column.required:
                self.add_fault(_pointer(column), "The cell is empty, and needs a value.")

    def _read(self, cell: str | UnreadableCell, column: Column) -> None:
        values: dict[str, Any] = self.values
        for name in column.path[:-1]:
            values = values.setdefault(name, {})
        try:
            if isinstance(cell, UnreadableCell):
                raise BadCell(cell.cause)
            values[column.path[-1]] = read_cell(cell, column.kind)
        except BadCell as bad:
            self.add_fault(_pointer(column), str(bad))

    def fault(self, pointer: str, cause: str) -> Fault:
        steps = tuple(pointer.split("/")[1:])
        found = [c for c in self._columns if steps and c.path[: len(steps)] == steps[: len(c.path)]]
        titles = " to ".join(dict.fromkeys(column.title for column in found[:1] + found[-1:]))
        inner = [step for step in steps[len(found[0].path) :] if not step.isdigit()] if found else []
        missing = [column.title for column in found if column.path not in self._header.places]
        if len(found) > 1 and missing == [column.title for column in found]:
            number = self._header.row.number
            cause = f"The columns {', '.join(missing[:-1])} and {missing[-1]} are missing. {cause}"
            return Fault(f"/rows/{number}{pointer}", f"Row {number}", cause)
        if len(found) > 1 and missing:
            cause = f"{cause} No column is headed {' or '.join(missing)}."
        place = ", ".join(filter(None, [f"Row {self.number}", titles, *inner]))
        return Fault(f"/rows/{self.number}{pointer}", place, cause)


def read_table(rows: Iterable[Row], design: type[Design], ragged: bool) -> Drafts:
    """The cards under the header.

    `ragged` is for delimited text, where a row longer than the header has had a cell split in two.
    """
    rows = list(islice(rows, limits.DECK_FILE_ROWS + 1))
    if len(rows) > limits.DECK_FILE_ROWS:
        raise OversizedDeck.because(
            f"A deck file has at most {limits.DECK_FILE_ROWS:,} rows that are not empty."
        )
    header = find_header(rows, design)
    if header is None:
        raise no_header([rows], design)
    if faults := list(_header_faults(header, design)):
        raise BadDeck(faults)
    cards = [row for row in rows if row.number > header.row.number and _is_card(row, header)]
    # One more row may be a total.
    if len(cards) > limits.DECK_CARDS + 1:
        raise OversizedDeck.because(f"A deck holds at most {limits.DECK_CARDS:,} cards.")
    drafts = list(_without_totals(RowDraft(row, header, design, ragged) for row in cards))
    return Drafts(drafts, header.ignored, list(_doubts(rows, header, drafts)))


def _doubts(rows: list[Row], header: Header, drafts: list[Draft]) -> Iterator[str]:
    """Signs that the wrong row was taken as the header, or the wrong column as Name."""
    if len(header.places) == 1 and rows[0] is not header.row:
        yield f"Row {header.row.number} was taken as the header, so nothing above it is a card."
    if header.ignored and all(draft.values.get("name", "").isdigit() for draft in drafts):
        yield "Every card's name is a number. If the names are in another column, head that one Name."


def choose_sheet(sheets: dict[str, list[Row]], design: type[Design], name: str | None) -> list[Row]:
    """The sheet that is named, or else the only one that has cards."""
    if name is not None:
        if name not in sheets:
            raise BadDeck.because(f"There is no sheet {quoted(name)}, only {listed(list(sheets))}.")
        return sheets[name]
    headers = {title: header for title, rows in sheets.items() if (header := find_header(rows, design))}
    # Any list of names has a Name column, so one with no other counts only as a last resort.
    decks = [title for title, header in headers.items() if len(header.places) > 1] or list(headers)
    if not decks:
        raise no_header(sheets.values(), design) if sheets else BadDeck.because("The workbook is empty.")
    if len(decks) > 1:
        raise SeveralSheets(decks)
    return sheets[decks[0]]


def _without_totals(drafts: Iterable[RowDraft]) -> Iterator[Draft]:
    """Pass over a row that adds up the copies above it, and ask about one that only seems to."""
    above = 0
    for draft in drafts:
        values = draft.values
        worded = [name for name, value in values.items() if not isinstance(value, int | dict)]
        if worded == ["name"] and key_of(values["name"]) in _TOTALS:
            if values.get("copies") == above:
                continue
            draft.add_fault(
                "", "It looks like a total, but not of the copies above. Delete it, or give it an Id."
            )
        above += values.get("copies", 0)
        yield draft


def _header_faults(header: Header, design: type[Design]) -> Iterator[Fault]:
    number = header.row.number
    for column in columns_of(design):
        times = len(header.places.get(column.path, ()))
        if times > 1 or (column.required and not times):
            cause = f"{times} columns are headed" if times else "No column is headed"
            yield Fault(f"/rows/{number}{_pointer(column)}", f"Row {number}", f"{cause} {column.title}.")


def _is_card(row: Row, header: Header) -> bool:
    """Not a row with nothing but dividers in the deck's columns, nor the header again."""
    cells = {n: str(row.cells[n]) for n, *_ in header.places.values() if n < len(row.cells)}
    if len(cells) > 1 and all(key_of(cell) == key_of(str(header.row.cells[n])) for n, cell in cells.items()):
        return False
    return any(cell and not _DIVIDER.fullmatch(cell) for cell in cells.values())


def _cell(row: Row, header: Header, column: Column) -> str | UnreadableCell:
    return next(
        (row.cells[index] for index in header.places.get(column.path, ()) if index < len(row.cells)), ""
    )


def _pointer(column: Column) -> str:
    return "".join(f"/{name}" for name in column.path)
