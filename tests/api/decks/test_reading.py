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
        f"```json\n{json.dumps(msgspec.to_builtins(DECK))}\n```\n",
        CSV + ",,\r\n" * 1_000_000,
    ],
    ids=[
        "semicolons",
        "title-and-any-order",
        "header-again",
        "spaces",
        "dividers-and-total",
        "json",
        "fenced",
        "empty-rows",
    ],
)
def test_files_as_people_save_them_give_the_same_deck(text):
    assert cards(text) == DECK


@pytest.mark.parametrize(
    ("rows", "deck"),
    [
        ("Name / Jab / Jab+", {"Jab": 1, "Jab+": 1}),
        ("Name / Attack +1 / Attack -1", {"Attack +1": 1, "Attack -1": 1}),
        ("Name / Удар 1 / Блок 1", {"Удар 1": 1, "Блок 1": 1}),
        ("Name / Jab / Ward / jab", {"Jab": 2, "Ward": 1}),
        ("Name,Copies / Jab,2 / Jab,3", {"Jab": 5}),
        ("Card #,Title,Qty / 1,Jab,2", {"Jab": 2}),
        ("Name,Count / Jab,3", {"Jab": 3}),
        ("Card title,# of copies / Jab,3", {"Jab": 3}),
        ("Name,Qty,Die / Jab,2, / Ward,0,unsure", {"Jab": 2}),
        ("Title,Text / Jab,a / Card,b / Ward,c", {"Jab": 1, "Card": 1, "Ward": 1}),
        ("Title / Jab / Card", {"Jab": 1, "Card": 1}),
        ("Title,My deck / Name / Jab", {"Jab": 1}),
    ],
)
def test_rows_give_the_cards_that_were_meant(rows, deck):
    read = cards(rows.replace(" / ", "\n"), WorldsDesign)
    assert [(card.name, card.copies) for card in read] == list(deck.items())


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("Name,Qty / Jab,2 / Ward,0", "Row 3 has 0 copies, and was left out."),
        ('[{"name": "Jab"}, {"name": "Ward", "copies": 0}]', "Card 2 has 0 copies, and was left out."),
        ("Jab / Card / Ward", "Row 2 was taken as the header"),
        ("Card,Move / 1,Jab", "Every card's name is a number"),
        ("Name,Effects / Salve,remove_condition wonded", "of 'Salve' names the Condition 'wonded'"),
    ],
)
def test_what_may_not_have_been_meant_gets_a_warning(rows, warning):
    [found] = read_deck(rows.replace(" / ", "\n").encode(), WorldsDesign).warnings
    assert warning in found


def test_a_condition_of_the_table_or_of_the_deck_gets_no_warning():
    text = b"Name,Kind,Effects\nSalve,,remove_condition Wounded; gain_condition numb\nNumb,condition,"
    assert read_deck(text, WorldsDesign, conditions={"wounded": "Wounded"}).warnings == []


def test_a_missing_strip_is_one_fault():
    [fault] = faults("Name,Copies\nJab,2\nWard,1")
    assert fault.startswith("Row 1: The columns Might, Agility, Wits, Presence and Essence are missing.")
    assert len(cards("Name,Custom strip\nJab,yes")) == 1


def test_a_strip_with_a_misspelt_heading_names_the_column():
    [fault] = faults("Name,Might,Agilty,Wits,Presence,Essence\nJab,2,1,0,-1,-2")
    assert fault.endswith("No column is headed Agility.")


def test_unknown_fields_are_one_fault_in_the_files_order():
    extra = dict.fromkeys("nmlkjihgfedcba", 1)
    [fault] = faults(json.dumps([{"name": f"Card {n}"} | extra for n in range(10)]), WorldsDesign)
    assert fault.startswith(
        f"Card 1, n: Unknown field. Also unknown: {', '.join(map(repr, list(extra)[1:]))}."
    )


def test_only_the_first_faults_are_listed():
    assert len(faults("Name,Copies,Die\n" + "Dash,two,d7\n" * 1000, WorldsDesign)) == 100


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
        "Odd,-1,,2,1,0,-1,-2,damage 0",
        "Spell,1.000,Bell\a,2,1,0,-1,-2,teleport 3",
    ]
    expected = [
        ("Row 5, Copies", "'1.5' is not a plain whole number"),
        ("Row 5, Agility", "'one'"),
        ("Row 6, Name", "empty"),
        ("Row 7, Might to Essence", "FH-17"),
        ("Row 8, Id", "Another card has this name, and differs"),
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
        ("", "The file is empty"),
        ("\ufeff", "The file is empty"),
        ("\r\n" * 2_000_000, "The file is empty"),
        ("Dash\nHide", "No header row with a Name column"),
        ("Name,Copies\nDash,0", "Every card has 0 copies"),
        ("Name,Kind\nIll,condition\nIll,condition", "Row 2, Copies: A Condition is defined once"),
        ("Name,Id\nDash,run\nFlee,run", "Row 3, Id: Another card has the id run"),
        ("Name\n\ufffdp\ufffde", "Row 2, Name: It holds U+FFFD"),
        (
            "Move,Text\nJab,a\nCard,b\nWard,c",
            "Row 1: No column is headed Name. These headings are not known: 'Move'",
        ),
        ("Name,Die\n", "holds no cards"),
        ("Name,Die,die\nDash,d6,d8", "Row 1: 2 columns are headed Die"),
        ('Name,Text\nDash,"Run\nHide,Duck\n', "Row 2: A quotation mark is unclosed"),
        ("Name,Copies\nDash,600\nHide,600", "at most 1000 cards, and this one has 1200"),
        ('Name,Kind,Pressure\nIll,condition,"die d6, die d8"', "says one thing twice"),
        ('Name\tEffects\nDash\ttag 6" nail; doom 1', "do not enclose one value"),
        ("Name,Copies\nDash,2\nTotal,5", "Row 3: It looks like a total"),
        ('// My deck\n[{"name": "Dash"}]', "in line 1, at '// My deck'"),
        ('[{"name": "Dash",\n "copies": NaN}]', "in line 2, at 'NaN}]'"),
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
        "\n" * 4_000_000 + "Name",
    ],
    ids=["bytes", "rows", "cells", "cards", "empty-rows"],
)
def test_a_file_past_a_limit_is_refused_whole(text):
    with pytest.raises(OversizedDeck):
        cards(text)
