"""XLSX."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.utils.escape import unescape

from api.decks.columns import Row, UnreadableCell
from api.decks.faults import BadDeck, OversizedDeck
from domain import limits

_TOO_MANY_CELLS = "The workbook has too many cells, formatted ones included. Copy the cards to a new one."

# openpyxl warns of the styles and extensions that it drops, and only values are wanted here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is not hidden, by its name."""
    try:
        return _read_sheets(_unpacked(data))
    except BadDeck:
        raise
    # A damaged workbook makes openpyxl raise whatever its zip, XML or descriptor code happens upon.
    except Exception:
        raise BadDeck.because(
            "The file is damaged, or is no XLSX workbook. Save it as XLSX or CSV."
        ) from None


def _unpacked(data: bytes) -> bytes:
    """The workbook without compression, once it proves small enough to parse."""
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(out := io.BytesIO(), "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}.values()
        if "[Content_Types].xml" not in packed.namelist():
            raise BadDeck.because(
                "The file is a ZIP archive, as a Numbers or ODS file is, but no XLSX workbook. "
                "Save it as XLSX or CSV."
            )
        if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
            raise OversizedDeck.because(
                f"A workbook unpacks to at most {limits.WORKBOOK_UNPACKED_BYTES:,} bytes."
            )
        for part in parts:
            # A part may understate its size. zipfile stops early only for these methods, and a sized read.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("XLSX allows no other compression.")
            with packed.open(part) as content:
                plain.writestr(part.filename, content.read(part.file_size))
    # openpyxl builds a whole row, or every style, before anything can be counted.
    if out.getvalue().count(b"<") > limits.DECK_FILE_CELLS:
        raise OversizedDeck.because(_TOO_MANY_CELLS)
    return out.getvalue()


def _read_sheets(data: bytes) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    written = list(_rows(data, results=False))
    has_formulas = any(cell.data_type == "f" for _, _, cells in written for cell in cells)
    shown = _rows(data, results=True) if has_formulas else written
    for (sheet, number, sources), (_, _, results) in zip(written, shown, strict=True):
        cells = [_cell(source, result) for source, result in zip(sources, results, strict=True)]
        if any(cells):
            sheets.setdefault(sheet, []).append(Row(number, cells))
    return sheets


def _rows(data: bytes, results: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    cells_left = limits.DECK_FILE_CELLS
    for sheet in _open(data, results).worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Some programs state a size that leaves rows out.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(), 1):
            cells_left -= len(cells) or 1
            if cells_left < 0:
                raise OversizedDeck.because(_TOO_MANY_CELLS)
            if cells:
                yield sheet.title, number, cells


def _open(data: bytes, results: bool) -> Any:
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _, link in reader.parser.find_sheets()]
    if len(set(parts)) < len(parts):
        raise ValueError("Sheets that share a part would unpack it again and again.")
    reader.read()
    return reader.wb


def _cell(source: Any, result: Any) -> str | UnreadableCell:
    value = result.value
    if result.data_type == "e":
        return UnreadableCell("The cell shows a formula's error, not a value.")
    if value is None:
        # A formula whose result is empty text has the type `str`.
        unsaved = source.data_type == "f" and result.data_type == "n"
        return (
            UnreadableCell("The formula has no saved result. Open and save the file in a spreadsheet.")
            if unsaved
            else ""
        )
    if isinstance(value, date | time | timedelta):
        return UnreadableCell(
            "The spreadsheet holds this as a date or a time. Format the cell as text, and retype it."
        )
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and so hides the error of its arithmetic.
        return f"{value:.15g}"
    return unescape(str(value)).strip()


def write_workbook(rows: Iterable[Sequence[str | int]]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value:
                # The format reads _x0041_ as an A, unless its first underscore is escaped.
                cell = sheet.cell(number, column, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value))
                cell.data_type, cell.number_format = "s", "@"
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    sheet.column_dimensions["A"].width = 28
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
