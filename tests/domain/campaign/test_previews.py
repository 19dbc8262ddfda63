import pytest

from tests.support.audit import score, seated, turn
from tests.support.retcons import preview


@pytest.fixture
def table(host):
    return seated(host)


def dispute(table, position):
    return table.send("ana", "open-dispute", position=position, claim="No.").events[0]["data"]["dispute"]


def superseded_by(table, number):
    return table.get("bo", f"/disputes/{number}")["superseded_by"]


def test_a_preview_has_the_diff_of_the_repair_and_stores_nothing(table):
    before = table.head
    turn(table, "ana")
    head = table.head
    found = preview(table, "rewind", to=before)
    assert (table.head, found["position"], found["recorded"]) == (head, head, False)
    rewound = table.gm("rewind", to=before, expected_position=found["position"]).position
    assert found["changes"] == table.get("GM", "/diff", **{"from": head, "to": rewound})["changes"]
    assert [e["position"] for e in found["taken_back"]] == [
        e["position"] for e in table.events() if e["superseded"]
    ]


def test_cards_off_a_deck_are_only_counted(table):
    turn(table, "ana")
    found = preview(table, "correct", moves=[{"owner": "ana", "from": "deck", "to": "discard", "count": 3}])
    assert [change["text"] for change in found["changes"]] == ["Ana: deck 50 → 47", "Ana: discard 1 → 4"]
    assert not [card for card in table.deck("ana") if f"'{card}'" in str(found)]


def test_it_is_refused_as_the_command_would_be(table):
    for code, command, body in [
        ("nothing-to-rewind", "rewind", {"to": table.head}),
        ("invalid", "correct", {}),
        ("dispute-not-found", "rule-dispute", {"dispute": 1, "verdict": "stands"}),
        ("stale-position", "retcon", {"edits": [], "expected_position": 1}),
        ("command-not-found", "high-card.draw", {"character": "ana"}),
    ]:
        with table.refusing(code=code):
            preview(table, command, **body)
    with table.refusing(status=403):
        table.request("ana", "POST", f"{table.path}/previews/rewind", json={"to": 5})


def test_a_second_rewind_warns_that_it_brings_back_what_the_first_took_back(table):
    first, second = score(table, 1).position, score(table, 2, "bo").position
    disputes = [dispute(table, first), dispute(table, second)]
    table.gm("rule-dispute", dispute=disputes[0], verdict="rewound", rewind={"to": first - 1})
    ruling = {"dispute": disputes[1], "verdict": "rewound", "rewind": {"to": second - 1}}
    found = preview(table, "rule-dispute", **ruling)
    assert [event["position"] for event in found["brought_back"]] == [first]
    assert ([each["dispute"] for each in found["rulings_undone"]], len(found["warnings"])) == ([1], 2)
    assert superseded_by(table, 1) is None
    rewound = table.gm("rule-dispute", **ruling).event("Rewound")["position"]
    assert (superseded_by(table, 1), superseded_by(table, 2)) == (rewound, None)


def test_to_rewind_further_back_undoes_no_ruling_that_rewound(table):
    earlier, disputed = score(table, 1).position, score(table, 2).position
    table.gm("rule-dispute", dispute=dispute(table, disputed), verdict="rewound", rewind={"to": earlier})
    assert preview(table, "rewind", to=earlier - 1)["warnings"] == []
    table.gm("rewind", to=earlier - 1)
    assert superseded_by(table, 1) is None


def test_a_rewind_warns_that_it_cancels_a_rulings_correction(table):
    disputed = score(table, 1).position
    correct = {"character": "ana", "set": {"score": 5}}
    ruled = table.gm("rule-dispute", dispute=dispute(table, disputed), verdict="corrected", correct=correct)
    assert preview(table, "rewind", to=disputed)["warnings"] == ["This undoes the ruling on dispute 1."]
    rewound = table.gm("rewind", to=disputed).position
    assert [each["superseded_by"] for each in table.get("bo", "/disputes")["disputes"]] == [rewound]
    table.gm("rewind", to=ruled.position)
    assert superseded_by(table, 1) is None
