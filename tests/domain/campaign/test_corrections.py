import pytest

from tests.support import properties
from tests.support.audit import seated, turn


@pytest.fixture
def table(host):
    table = seated(host)
    turn(table, "ana")
    return table


def move(source, target, owner="ana", **which):
    return {"owner": owner, "from": source, "to": target} | which


def test_a_correction_moves_cards_and_sets_values_with_its_reason(table):
    card, top = table.pile("ana", "discard"), table.deck("ana")[:2]
    outcome = table.gm(
        "correct",
        reason="Misread",
        moves=[move("discard", "deck", cards=[card]), move("deck", "discard", count=2)],
        character="ana",
        set={"score": 9},
        set_table={"plays": 0},
    )
    assert (table.deck("ana")[-1], table.pile("ana", "discard").split()) == (card, top)
    assert (table.sheet("ana")["score"], table.board["plays"]) == (9, 0)
    assert {event["data"]["reason"] for event in outcome.events} == {"Misread"}
    assert table.get("bo", "/characters/ana")["explanations"][0]["parts"][0]["positions"] == [table.head]
    properties.check_conservation(table)


def test_a_correction_between_hidden_piles_shows_outsiders_no_card(table):
    card = table.pile("ana", "hand")
    table.gm("correct", moves=[move("hand", "deck", cards=[card])])
    event = table.events("bo")[-1]
    assert event["moves"] == [move("hand", "deck", count=1)]
    assert "1 card" in event["text"]


@pytest.mark.parametrize("held", [True, False])
def test_a_gm_who_sees_no_hands_cannot_probe_one(host, held):
    table = seated(host, gm_sees_hands=False)
    table.do("ana", "draw")
    card = table.cards("ana")[0]["id"] if held else table.deck("ana")[0]
    for pile in ("hand", "deck"):
        with table.refusing(code="hidden-cards", status=403):
            table.gm("correct", moves=[move(pile, "discard", cards=[card])])


def test_a_correction_is_whole_or_nothing(table):
    card = table.pile("ana", "discard")
    with table.refusing(code="card-not-held"):
        table.gm("correct", moves=[move("discard", "hand", cards=[card])] * 2)
    with table.refusing(code="card-named-twice"):
        table.gm("correct", moves=[move("discard", "hand", cards=[card, card])])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"set": {"score": 1}}, 422),
        ({"character": "ana", "set": {}}, 422),
        ({"character": "ana", "set": {"score": -1}}, 422),
        ({"character": "ana", "set": {"luck": 1}}, 422),
        ({"character": "gm", "set": {"score": 1}}, 404),
        ({"character": "nobody", "set_table": {"plays": 1}}, 404),
        ({"moves": [move("deck", "sleeve", count=1)]}, 422),
        ({"moves": [move("deck", "deck", count=1)]}, 422),
        ({"moves": [move("deck", "hand")]}, 422),
        ({"moves": [move("deck", "hand", count=1, cards=["AS"])]}, 422),
        ({"moves": [move("hand", "deck", count=1)]}, 422),
        ({"moves": [move("deck", "hand", count=51)]}, 409),
        ({"moves": [move("deck", "hand", cards=["no such card"])]}, 409),
        ({"moves": [move("deck", "hand", "nobody", count=1)]}, 404),
        ({"moves": [move("deck", "hand", "gm", count=1)]}, 404),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(table, body, status):
    with table.refusing(status=status):
        table.gm("correct", **body)


def test_only_the_gm_corrects(table):
    with table.refusing(code="gm-only"):
        table.send("ana", "correct", character="ana", set={"score": 99})


@pytest.mark.parametrize("pile", ["discard", "deck"])
def test_refused_corrections_do_not_tell_the_top_of_a_deck(table, pile):
    problems = []
    for guess in table.deck("ana")[:2]:
        moves = [move("deck", "discard", count=1), move(pile, "hand", cards=[guess])]
        with table.refusing() as refused:
            table.gm("correct", moves=[*moves, move("deck", "hand", count=1000)])
        problems.append(refused.value.problem)
    assert problems[0] == problems[1]
