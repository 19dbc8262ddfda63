import datetime
import io
import tracemalloc
import zipfile
import zlib

import pytest
from openpyxl import Workbook

from api.decks.faults import BadDeck, OversizedDeck
from api.decks.reading import read_deck
from domain import limits
from domain.games.worlds_that_remember.cards import WorldsDesign

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["Name", "Copies"], ["Dash", 2]]
DECK = [WorldsDesign(name="Dash", copies=2)]


def workbook(hidden=(), **sheets):
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def edited(data, part, old, new):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return out.getvalue()


def cards(data, sheet=None):
    return read_deck(data, WorldsDesign, sheet).cards


def test_the_cards_are_found_under_a_title_and_among_other_sheets():
    rows = [["My deck"], [], [None, "COPIES", "name"], [], [None, 2.0000000000000004, "Dash", "a remark"]]
    data = workbook(hidden=["Old"], Players=[["Name"], ["Ana"]], Old=ROWS, Cards=rows)
    assert cards(data) == DECK


def zipped(name, content):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504), "an XLS workbook"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "such as ODS"),
        (zipped("Index/Document.iwa", ""), "a ZIP archive"),
        (b"<!DOCTYPE html><title>Sign in</title>", "a web page"),
        (workbook(Cards=[]), "The workbook is empty"),
    ],
    ids=["xls", "ods", "numbers", "html", "empty"],
)
def test_a_file_of_another_kind_is_told_what_it_is(data, cause):
    with pytest.raises(BadDeck, match=cause):
        cards(data)


def test_of_several_sheets_with_cards_one_must_be_named():
    data = workbook(Scout=[["Name", "Die"], ["Hide", "d6"]], Runner=ROWS)
    with pytest.raises(BadDeck, match="Several sheets hold cards: 'Scout', 'Runner'"):
        cards(data)
    assert cards(data, "Runner") == DECK
    with pytest.raises(BadDeck, match="no sheet 'Bard'"):
        cards(data, "Bard")


def test_a_formula_counts_by_its_saved_result():
    data = workbook(Cards=[["Name", "Copies"], ["Dash", "=1+1"]])
    with pytest.raises(BadDeck, match="Row 2, Copies: The formula has no saved result"):
        cards(data)
    assert cards(edited(data, SHEET, b"<v />", b"<v>2</v>")) == DECK


@pytest.mark.parametrize(("cell", "cause"), [(datetime.date(2026, 1, 2), "as a date"), ("#REF!", "error")])
def test_a_cell_that_the_spreadsheet_spoilt_is_named(cell, cause):
    with pytest.raises(BadDeck, match=f"Row 3, Text: .*{cause}"):
        cards(workbook(Cards=[["Name", "Text"], [], ["Dash", cell]]))


def test_rows_beyond_the_stated_size_are_read():
    assert (
        cards(edited(workbook(Cards=ROWS), SHEET, b"<sheetData>", b'<dimension ref="A1"/><sheetData>'))
        == DECK
    )


@pytest.mark.parametrize(
    "padding",
    [
        b" " * limits.WORKBOOK_UNPACKED_BYTES,
        b'<row r="999999999999"/>',
        b"<row>" + b"<c/>" * limits.DECK_FILE_CELLS + b"</row>",
        b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (row, row) for row in range(3, 1000)),
    ],
    ids=["bytes", "rows", "cells", "columns"],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(padding):
    data = edited(workbook(Cards=ROWS), SHEET, b"</sheetData>", padding + b"</sheetData>")
    assert len(data) < 20_000
    with pytest.raises(OversizedDeck):
        cards(data)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: edited(data, SHEET, b"</sheetData>", b""),
        lambda data: edited(data, SHEET, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
        lambda data: edited(data, "xl/_rels/workbook.xml.rels", b"sheet2.xml", b"sheet1.xml"),
    ],
    ids=["cut-short", "bad-xml", "entities", "one-part-twice"],
)
def test_a_damaged_workbook_is_refused(damage):
    with pytest.raises(BadDeck, match="damaged"):
        cards(damage(workbook(Cards=ROWS, Notes=[])))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_part_that_understates_its_size_is_not_unpacked(method):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        archive.writestr("[Content_Types].xml", b" " * 20_000_000)
        [part] = archive.infolist()
        part.file_size, part.CRC = 1, zlib.crc32(b" ")
    tracemalloc.start()
    try:
        with pytest.raises(BadDeck, match="damaged"):
            cards(out.getvalue())
        assert tracemalloc.get_traced_memory()[1] < limits.WORKBOOK_UNPACKED_BYTES
    finally:
        tracemalloc.stop()
