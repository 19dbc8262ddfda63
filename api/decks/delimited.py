"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from api.decks.columns import HEADER_WITHIN, Row, find_header, no_header
from api.decks.faults import BadDeck, Fault, OversizedDeck
from domain import limits
from domain.cards.card import Design

_DELIMITERS = ",;\t|"
_TOO_MANY_CELLS = f"A deck file has at most {limits.DECK_FILE_CELLS:,} cells, counting those of empty rows."
# Text that a spreadsheet would take for a formula, after any apostrophes that already shield it.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def read_rows(text: str, design: type[Design]) -> Iterator[Row]:
    """The rows, split by whichever delimiter gives the best header."""
    text = _without_empty_end(text)
    starts = {delimiter: _first_rows(text, delimiter) for delimiter in _DELIMITERS}
    headers = {delimiter: find_header(rows, design) for delimiter, rows in starts.items()}
    found = {delimiter: len(header.places) for delimiter, header in headers.items() if header}
    if not found:
        raise no_header(starts.values(), design)
    return _rows(text, max(found, key=found.__getitem__))


def _without_empty_end(text: str) -> str:
    """A spreadsheet may save a million empty rows under the last card."""
    line_end = re.compile("[\r\n]").search(text, len(text.rstrip(f"{_DELIMITERS} \r\n")))
    return text[: line_end.end()] if line_end else text


def _first_rows(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    try:
        rows.extend(islice(_rows(text, delimiter), HEADER_WITHIN))
    except OversizedDeck:
        raise
    except BadDeck:
        # With the wrong delimiter, quotation marks seem out of place.
        pass
    return rows


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    number, cells_left = 0, limits.DECK_FILE_CELLS
    lines = io.StringIO(text, newline=None)
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
        ):
            if (cells_left := cells_left - (len(cells) or 1)) < 0:
                raise OversizedDeck.because(_TOO_MANY_CELLS)
            if "".join(cells).strip():
                yield Row(number, [_unshielded(cell.strip()) for cell in cells])
    except csv.Error as error:
        cause = f"A quotation mark is unclosed or out of place, or a cell is far too long ({error})."
        raise BadDeck([Fault(f"/rows/{number + 1}", f"Row {number + 1}", cause)]) from None


def _unshielded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_rows(rows: Iterable[Sequence[str | int]], delimiter: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads accents."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
