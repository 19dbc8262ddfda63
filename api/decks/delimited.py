"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from api.decks.columns import HEADER_WITHIN, Row, find_header, no_header
from api.decks.faults import BadDeck, Fault, OversizedDeck
from domain import limits
from domain.cards.card import Design

# Text that a spreadsheet would take for a formula, after any apostrophes that already shield it.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def read_rows(text: str, design: type[Design]) -> Iterator[Row]:
    """The rows, split by whichever delimiter gives the best header."""
    found = {delimiter: _columns_found(text, delimiter, design) for delimiter in ",;\t|"}
    if not any(found.values()):
        raise no_header(design)
    return _rows(text, max(found, key=found.__getitem__))


def _columns_found(text: str, delimiter: str, design: type[Design]) -> int:
    rows: list[Row] = []
    with suppress(BadDeck):
        rows.extend(islice(_rows(text, delimiter), HEADER_WITHIN))
    header = find_header(rows, design)
    return len(header.places) if header else 0


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    number, cells_left = 0, limits.DECK_FILE_CELLS
    lines = io.StringIO(text, newline=None)
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
        ):
            if "".join(cells).strip():
                if (cells_left := cells_left - len(cells)) < 0:
                    raise OversizedDeck.because(f"A deck file has at most {limits.DECK_FILE_CELLS:,} cells.")
                yield Row(number, [_unshielded(cell.strip()) for cell in cells])
    except csv.Error as error:
        cause = f"A quotation mark is unclosed or out of place, or a cell is far too long ({error})."
        raise BadDeck([Fault(f"/rows/{number + 1}", f"Row {number + 1}", cause)]) from None


def _unshielded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def write_rows(rows: Iterable[Sequence[str | int]], delimiter: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads accents."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
