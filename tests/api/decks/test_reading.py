import json

import msgspec
import pytest

from api.decks.faults import BadDeck, OversizedDeck
from api.decks.reading import read_deck
from domain import limits
from domain.games.fated_hand.cards import SkillDesign, SkillEffect, Strip
from domain.games.worlds_that_remember.cards import Pressure, WorldsDesign, WorldsEffect

HEADER = "Name,Copies,Text,Might,Agility,Wits,Presence,Essence"
CSV = f'{HEADER},Effects\nÉpée,2,"Lunge, then “yield”.",2,1,0,-1,-2,damage 2; draw 1\nFeint,1,,-2,2,1,0,-1,\n'
DECK = [
    SkillDesign(
        name="Épée",
        copies=2,
        text="Lunge, then “yield”.",
        burn=Strip(2, 1, 0, -1, -2),
        effects=[SkillEffect(damage=2), SkillEffect(draw=1)],
    ),
    SkillDesign(name="Feint", burn=Strip(-2, 2, 1, 0, -1)),
]


def cards(text, design=SkillDesign):
    return read_deck(text.encode(), design).cards


def faults(text, design=SkillDesign):
    with pytest.raises(BadDeck) as raised:
        cards(text, design)
    return [str(fault) for fault in raised.value.faults]


def skill(column, cell):
    return cards(f"Name\tMight\tAgility\tPresence\tEssence\t{column}\nJab\t2\t1\t-1\t-2\t{cell}")[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_of_excels_encodings_gives_the_same_deck(encoding, line_end):
    assert read_deck(CSV.replace("\n", line_end).encode(encoding), SkillDesign).cards == DECK


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nName;Copies;Text;Might;Agility;Wits;Presence;Essence;Effects\n"
        'Épée;2,0;Lunge, then “yield”.;+2;1,00;0;−1;–2;"damage 2; draw 1"\nFeint;;;-2;2;1;;-1;\n',
        "[Draft] Duelist, by name\n\n\t\n"
        "\tESSENCE\tpresence\t Wits \tagility\tBurn: Might\tEffect\tText\tQty\tName\n"
        "\t-2\t-1\t0\t1\t2.0\tDamage: 2, Draw 1\tLunge, then “yield”.\t2\t Épée\n\n"
        "\t-1\t0\t1\t2\t-2\t\t\t1\tFeint",
        f"Name,Ana\n{CSV},,,,\n{HEADER},Effects\n",
        CSV.replace("Copies", "Copies (max 4)").replace(",2,", ", 2, ").replace("É", "E\u0301"),
        f"```csv\n{CSV}---,---\nTotal:,3,,0,3,1,-1,-3\n```",
        json.dumps({"cards": msgspec.to_builtins(DECK)}),
    ],
    ids=["semicolons", "title-and-any-order", "header-again", "spaces", "dividers-and-total", "json"],
)
def test_files_as_people_save_them_give_the_same_deck(text):
    assert cards(text) == DECK


def test_extra_columns_are_ignored_and_reported():
    read = read_deck(b"Artist,Name,Description,Text\nAna,Hold,A gate,Stand\nask Bo,,,\n", WorldsDesign)
    assert read.cards == [WorldsDesign(name="Hold", text="Stand")]
    assert read.ignored_columns == ["Artist", "Description"]


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("ongoing", "TRUE", True),
        ("ongoing", "x", True),
        ("ongoing", "FALSCH", False),
        ("timing", "Reaction", "reaction"),
        ("id", "Quick Jab", "quick-jab"),
        ("cost", "'+2", 2),
        ("cost", "1,20E+01", 12),
        ("text", "'Tis so", "'Tis so"),
        ("text", "+2 damage", "+2 damage"),
        ("effects", "draw 1, damage 2,0;", [SkillEffect(draw=1), SkillEffect(damage=2)]),
        ("effects", "Gain Condition: Wounded", [SkillEffect(gain_condition="wounded")]),
    ],
)
def test_a_cell_is_read_as_its_field(column, cell, value):
    assert getattr(skill(column, cell), column) == value


def test_one_file_holds_actions_and_conditions():
    text = (
        "Name\tKind\tDie\tOn ready\tPressure\n"
        "Dash\t\tD8\t\t\n"
        'Cursed\tCondition\t\ttrauma check; scar; scar Old burn; tag "Cold; wet"\t'
        "die d6, context social; die d4\n"
    )
    effects = [{"trauma_check": True}, {"scar": True}, {"scar": "Old burn"}, {"tag": "Cold; wet"}]
    assert cards(text, WorldsDesign) == [
        WorldsDesign(name="Dash", die="d8"),
        WorldsDesign(
            name="Cursed",
            kind="condition",
            on_ready=[WorldsEffect(**effect) for effect in effects],
            pressure=[Pressure(context="social", die="d6"), Pressure(die="d4")],
        ),
    ]


def test_every_bad_row_is_named_as_the_spreadsheet_numbers_it():
    rows = [
        "My deck",
        "",
        f"{HEADER},Effects",
        'Jab,1,"Two\nlines",2,1,0,-1,-2,',
        "Half,1.5,,2,one,0,-1,-2,",
        ",1,,2,1,0,-1,-2,",
        "Twin,1,,2,2,0,-1,-2,",
        "Jab,1,,2,1,0,-1,-2,",
        "Split,1,Cut, and run,2,1,0,-1,-2,draw 1",
        "Odd,0,,2,1,0,-1,-2,damage 0",
        "Spell,1.000,Bell\a,2,1,0,-1,-2,teleport 3",
    ]
    expected = [
        ("Row 5, Copies", "'1.5' is not a plain whole number"),
        ("Row 5, Agility", "'one'"),
        ("Row 6, Name", "empty"),
        ("Row 7, Might to Essence", "FH-17"),
        ("Row 8, Id", "An earlier card has the id jab"),
        ("Row 9", "more cells than the header"),
        ("Row 10, Copies", "greater than or equal to 1"),
        ("Row 10, Effects, damage", "greater than or equal to 1"),
        ("Row 11, Copies", "'1.000'"),
        ("Row 11, Effects", "'teleport 3' does not start with one of damage, draw"),
        ("Row 11, Text", "U+0007"),
    ]
    for fault, (place, cause) in zip(faults("\n".join(rows)), expected, strict=True):
        assert fault.startswith(f"{place}: ")
        assert cause in fault


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No header row with a Name column"),
        ("Title,Die\nDash,d6", "No header row with a Name column"),
        ("Name,Die\n", "holds no cards"),
        ("Name,Die,die\nDash,d6,d8", "Row 1: 2 columns are headed Die"),
        ('Name,Text\nDash,"Run\nHide,Duck\n', "Row 2: A quotation mark is unclosed"),
        ("Name,Copies\nDash,600\nHide,600", "at most 1000 cards, and this one has 1200"),
        ('Name,Kind,Pressure\nIll,condition,"die d6, die d8"', "says one thing twice"),
        ('Name\tEffects\nDash\ttag 6" nail; doom 1', "do not enclose one value"),
        ("Name,Copies\nDash,2\nTotal,5", "Row 3: It looks like a total"),
        ('// My deck\n[{"name": "Dash"}]', "does not start as JSON does"),
        ("Name,Effects\nDash,doom", "doom needs a value"),
        ('Name\tEffects\nDash\ttag "\\ud800"', "do not enclose one value"),
        ("Name,Harm\nDash,yes", "Row 2, Harm: Only a Condition has this"),
        ('[{"name": "Dash"},', "The JSON cannot be read"),
        ("[" * 100_000, "The JSON cannot be read"),
        ('{"name": "Dash"}', "a list of cards"),
        ('[{"name": "Dash"}, {"name": "Hide", "dice": "d6"}]', "Card 2, dice: Unknown field"),
        ('[{"name": "Dash"}, 7]', "Card 2: Must be an object"),
    ],
    ids=lambda text: text[:30],
)
def test_a_file_that_is_no_deck_says_why(text, cause):
    [fault] = faults(text, WorldsDesign)
    assert cause in fault


@pytest.mark.parametrize(
    "text",
    [
        " " * (limits.DECK_FILE_BYTES + 1),
        "Name\n" * 500_000,
        "Name\n" + "a," * 600_000,
        "[" + "{}," * 500_000 + "{}]",
    ],
    ids=["bytes", "rows", "cells", "cards"],
)
def test_a_file_past_a_limit_is_refused_whole(text):
    with pytest.raises(OversizedDeck):
        cards(text)
