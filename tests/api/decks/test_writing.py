import csv
import io
import json
import random

import pytest
from openpyxl import load_workbook

from api.decks.reading import read_deck
from api.decks.writing import MEDIA_TYPES, write_deck
from domain.games.worlds_that_remember.cards import WorldsDesign
from projections.games import GAMES

STARTERS = {
    name: (found.game.design, list(cards))
    for found in GAMES.values()
    for name, cards in found.game.starter_decks.items()
}
PIECES = [
    *"=+-@'\",;|\\\n\t é火🎲",
    "\r\n",
    "_x0041_",
    "x005F_",
    "true",
    "No",
    "007",
    "1,5",
    "#REF!",
    "Name",
    "die",
]
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "'=1+1", "＝1"]


def again(cards, design, format):
    return read_deck(write_deck(cards, design, format), design).cards


@pytest.mark.parametrize("format", MEDIA_TYPES)
@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_deck_imports_unchanged(name, format):
    design, cards = STARTERS[name]
    assert again(cards, design, format) == cards


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_any_text_imports_unchanged(format):
    chance = random.Random(1)

    def words():
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 4)))
        return text if text.strip() else "a"

    uploaded = [
        {
            "name": words(),
            "id": f"card-{number}",
            "text": words(),
            "kind": "condition",
            "on_ready": [{"tag": words(), "fatigue": -1}, {}, {"scar": words()}, {"scar": False}],
            "pressure": [{"context": words(), "unless": words(), "die": "d6"}, {"die": "d4"}],
            "downtime_removes": False,
        }
        for number in range(300)
    ]
    cards = read_deck(json.dumps(uploaded).encode(), WorldsDesign).cards
    assert again(cards, WorldsDesign, format) == cards


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_no_delimited_cell_starts_a_formula(format, delimiter):
    text = write_deck([WorldsDesign(name=name) for name in FORMULAS], WorldsDesign, format).decode(
        "utf-8-sig"
    )
    rows = csv.DictReader(io.StringIO(text), delimiter=delimiter)
    assert [row["Name"] for row in rows] == [f"'{name}" for name in FORMULAS]


def test_no_cell_of_a_workbook_is_a_formula():
    data = write_deck([WorldsDesign(name=name) for name in FORMULAS], WorldsDesign, "xlsx")
    cells = load_workbook(io.BytesIO(data)).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in FORMULAS]
