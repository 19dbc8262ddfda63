import pytest

from tests.support.memory import MemoryTable


@pytest.fixture
def table():
    table = MemoryTable("high-card", "table", gm_confirms="nothing")
    table.add("kael")
    table.join("Watcher", "spectator")
    table.gm("start-session")
    return table


def test_reported_cards_are_used_in_order_and_marked_however_they_were_typed(table):
    assert table.stack("kael", "10h q♠ TD").text == "Kael reports 10♥, Q♠ and 10♦ as next."
    assert table.do("kael", "draw").event("CardsDrawn")["reported"]
    assert table.pile("kael", "hand") == "10H QS"
    assert table.get("kael")["characters"]["kael"]["reported"] == {"count": 1, "cards": ["10D"]}
    assert table.get("Watcher")["characters"]["kael"]["reported"] == {"count": 1}


def test_a_new_report_replaces_the_unused_one(table):
    table.stack("kael", "2H 3H")
    table.do("kael", "draw", drawn=["4H", "5H"])
    assert table.pile("kael", "hand") == "4H 5H"


def test_too_few_cards_is_refused_with_what_to_do_next(table):
    table.stack("kael", "2H")
    with table.refusing(status=409, code="cards-needed") as refused:
        table.do("kael", "draw")
    (need,) = refused.value.problem["needed"]
    assert len(need.pop("options")) == 52
    assert need == {
        "character": "kael",
        "pile": "deck",
        "count": 2,
        "purpose": "refill",
        "shuffle_first": False,
        "earlier": [],
    }


@pytest.mark.parametrize("drawn", [["2H", "2H"], ["2H", "Joker"]])
def test_a_card_must_be_in_the_deck_when_its_moment_comes(table, drawn):
    with table.refusing(status=409, code="card-not-in-deck"):
        table.do("kael", "draw", drawn=drawn)


def test_real_dice_are_asked_for_checked_and_marked(table):
    table.do("kael", "draw", drawn=["2S", "3S"])
    with table.refusing(status=409, code="dice-needed") as refused:
        table.do("kael", "play", card="2S")
    assert refused.value.problem["needed"] == [{"die": "d6", "sides": 6, "count": 1, "purpose": "score"}]
    with table.refusing(status=422):
        table.do("kael", "play", card="2S", rolled={"d6": [7]})
    assert table.do("kael", "play", card="2S", rolled={"d6": [5]}).event("DiceRolled")["reported"]
    assert table.sheet("kael")["score"] == 5


def test_with_server_dealing_reported_cards_and_dice_are_refused():
    table = MemoryTable(seed=1)
    table.add("kael")
    table.gm("start-session")
    for command, body in [
        ("report-cards", {"cards": ["AS"]}),
        ("draw", {"drawn": ["AS", "KS"]}),
        ("draw", {"rolled": {"d6": [6]}}),
    ]:
        with table.refusing(status=409, code="server-deals"):
            table.do("kael", command, **body)
