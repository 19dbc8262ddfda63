import pytest

from domain import limits
from tests.support import fated_hand
from tests.support.audit import play_of, seated, superseded, turn


@pytest.fixture
def table(host):
    table = seated(host)
    table.before = table.head
    table.disputed = turn(table, "ana").position
    table.send("bo", "open-dispute", position=table.disputed, claim="That card was not in her hand.")
    return table


def test_a_dispute_runs_from_claim_to_ruling_and_leaves_play_alone(table):
    table.send("ana", "add-statement", dispute=1, text="It was.")
    table.gm("end-session")
    table.gm("rule-dispute", dispute=1, verdict="stands", reason="The replay shows it.")
    assert play_of(table) == play_of(table, table.disputed)
    assert [e["text"] for e in table.events("bo", type="DisputeOpened,StatementAdded,DisputeRuled")] == [
        f"bo opens dispute 1, about event {table.disputed}: “That card was not in her hand.”",
        "ana says, in dispute 1: “It was.”",
        "GM rules on dispute 1 that play stands: “The replay shows it.”",
    ]
    assert table.campaign.state.record.open_disputes == {}
    assert table.gm("open-dispute", position=1, claim="Again").event("DisputeOpened")["data"]["dispute"] == 2


def test_a_ruling_and_its_correction_are_one_command(table):
    repair = {"character": "ana", "set": {"score": 0}}
    outcome = table.gm("rule-dispute", dispute=1, verdict="corrected", correct=repair)
    assert outcome.types == ["DisputeRuled", "Corrected"]
    assert len({event["command"]["position"] for event in outcome.events}) == 1
    assert outcome.event("Corrected")["data"]["reason"] == "Ruling on dispute 1"
    assert table.sheet("ana")["score"] == 0
    with table.refusing(code="not-undoable"):
        table.gm("undo")


@pytest.mark.parametrize("reshuffle", [False, True])
def test_a_ruling_that_rewinds_takes_back_play_and_not_the_dispute(table, reshuffle):
    repair = {"to": table.before, "reshuffle": reshuffle}
    outcome = table.gm("rule-dispute", dispute=1, verdict="rewound", rewind=repair)
    assert outcome.types[:2] == ["DisputeRuled", "Rewound"]
    assert list(superseded(table)) == list(range(table.before + 1, table.disputed + 1))
    assert table.count("ana", "deck") == 52
    assert table.get("bo", "/disputes/1")["status"] == "settled"


def test_a_ruling_whose_repair_is_refused_is_not_recorded(table):
    head = table.head
    for verdict, repair, code in [
        ("rewound", {"rewind": {"to": head}}, "nothing-to-rewind"),
        ("rewound", {"rewind": {"to": head + 1}}, "position-not-found"),
        ("rewound", {"rewind": {"to": table.before + 1}}, "mid-command"),
        ("corrected", {"correct": {"character": "nobody", "set": {"score": 1}}}, "character-not-found"),
    ]:
        with table.refusing(code=code):
            table.gm("rule-dispute", dispute=1, verdict=verdict, **repair)
    assert table.get("GM", "/disputes/1")["status"] == "open"


def test_a_ruling_cannot_leave_what_the_rules_cannot_play(new_table):
    table = fated_hand.fight(new_table)
    table.gm("open-dispute", position=table.head, claim="Whose turn is it?")
    with table.refusing(code="unplayable"):
        table.gm("rule-dispute", dispute=1, verdict="corrected", correct={"set_table": {"active": "nobody"}})


def test_a_ruling_can_draw_real_cards(host):
    table = seated(host, "table")
    table.gm("open-dispute", position=table.head, claim="Ana is owed a card.")
    repair = {"moves": [{"owner": "ana", "from": "deck", "to": "hand", "count": 1}]}
    with table.refusing(code="cards-needed"):
        table.gm("rule-dispute", dispute=1, verdict="corrected", correct=repair)
    table.gm("rule-dispute", dispute=1, verdict="corrected", correct=repair, drawn=["QS"])
    assert table.pile("ana", "hand") == "QS"


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"verdict": "corrected"}, "/correct"),
        ({"verdict": "rewound"}, "/rewind"),
        ({"verdict": "stands", "rewind": {"to": 3}}, "/rewind"),
        ({"verdict": "rewound", "rewind": {"to": 3}, "correct": {}}, "/correct"),
        ({"verdict": "corrected", "correct": {}}, "/correct"),
        ({"verdict": "corrected", "correct": {"set": {"score": 1}}}, "/correct/character"),
        ({"verdict": "corrected", "correct": {"set_table": {"plays": -1}}}, "/correct/set_table/plays"),
        ({"verdict": "maybe"}, "/verdict"),
    ],
)
def test_a_verdict_comes_with_its_own_repair_and_no_other(table, body, pointer):
    with table.refusing(status=422) as raised:
        table.gm("rule-dispute", dispute=1, **body)
    assert [error["pointer"] for error in raised.value.problem["errors"]] == [pointer]


def test_each_member_has_their_part(table):
    table.join("Watcher", "spectator")
    for member, command, body in [
        ("Watcher", "open-dispute", {"position": 1, "claim": "Boo"}),
        ("Watcher", "add-statement", {"dispute": 1, "text": "Boo"}),
        ("ana", "withdraw-dispute", {"dispute": 1}),
        ("bo", "rule-dispute", {"dispute": 1, "verdict": "stands"}),
    ]:
        with table.refusing(status=403):
            table.send(member, command, **body)
    assert {
        member: {a["command"] for a in table.actions(member) if "dispute" in a["example"]}
        for member in ("Watcher", "ana", "bo", "GM")
    } == {
        "Watcher": set(),
        "ana": {"add-statement"},
        "bo": {"add-statement", "withdraw-dispute"},
        "GM": {"add-statement", "withdraw-dispute", "rule-dispute"},
    }


@pytest.mark.parametrize("member", ["bo", "GM"])
def test_a_closed_dispute_stays_closed_even_through_a_rewind(table, member):
    opened = table.head
    table.send(member, "withdraw-dispute", dispute=1, text="Never mind.")
    table.gm("rewind", to=opened)
    for command, body in [
        ("add-statement", {"text": "But"}),
        ("withdraw-dispute", {}),
        ("rule-dispute", {"verdict": "stands"}),
    ]:
        with table.refusing(code="dispute-closed"):
            table.gm(command, dispute=1, **body)
        with table.refusing(code="dispute-not-found", status=404):
            table.gm(command, dispute=2, **body)


def test_a_dispute_names_positions_that_exist_and_has_a_claim(table):
    head = table.head
    for body, status in [
        ({"position": head + 1}, 404),
        ({"position": 1, "through": head + 1}, 404),
        ({"position": 5, "through": 4}, 422),
        ({"position": 0}, 422),
        ({"position": 1, "claim": " "}, 422),
    ]:
        with table.refusing(status=status):
            table.send("ana", "open-dispute", **{"claim": "No"} | body)


def test_disputes_and_statements_are_limited(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_DISPUTES", 1)
    monkeypatch.setattr(limits, "STATEMENTS", 2)
    for text in ("One", "Two"):
        table.send("ana", "add-statement", dispute=1, text=text)
    with table.refusing(code="too-many-statements"):
        table.send("ana", "add-statement", dispute=1, text="Three")
    with table.refusing(code="too-many-disputes"):
        table.send("ana", "open-dispute", position=1, claim="And this")
    assert not {"open-dispute", "add-statement"} & {action["command"] for action in table.actions("ana")}
    table.gm("rule-dispute", dispute=1, verdict="stands")
    assert table.send("ana", "open-dispute", position=1, claim="And this").types == ["DisputeOpened"]
