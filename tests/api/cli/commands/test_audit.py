import json

import pytest

from tests.support import fated_hand
from tests.support.audit import next_session
from tests.support.server import cardledger


@pytest.fixture
def table(host):
    table = fated_hand.fight(host.table)
    table.join("bo")
    table.before = table.head
    table.do("kael", "burn", card="cleave")
    table.send("bo", "open-dispute", position=table.before + 1, through=table.head, claim="Wipe\x1b[2J it")
    next_session(table, title="Second")
    return table


def printed(table, command, *arguments):
    done = cardledger(command, table.id, *arguments, database=table.host.address)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    return done.stdout


def test_json_is_what_the_api_answers(table):
    for arguments, path, query in [
        (["sessions", "--as", "bo"], "/sessions", {}),
        (["diff", table.before, "--as", "bo"], "/diff", {"from": table.before}),
        (["disputes", "--open"], "/disputes", {}),
        (["disputes", 1, "--as", "bo"], "/disputes/1", {}),
        (["report", "--session", 1, "--as", "bo"], "/sessions/1/report", {}),
        (["report", "--sessions", "1-", "--as", "bo"], "/report", {}),
        (["log", "--actor", "kael", "--as", "bo"], "/events", {"actor": table.members["kael"]}),
    ]:
        assert json.loads(printed(table, *arguments, "--json")) == table.get("bo", path, **query), arguments


def test_a_dispute_is_printed_with_its_evidence_and_repair(table):
    table.gm("rule-dispute", dispute=1, verdict="rewound", reason="Fair.", rewind={"to": table.before})
    text = printed(table, "disputes", 1, "--as", "bo")
    for part in ("bo: Wipe\\x1b[2J it", "Kael burns Cleave", "Kael: hand 5 → 4\n", "FH-3 (stated)", "Fair."):
        assert part in text
    assert f"[superseded at {table.head}]" in text
    assert "GM rewinds play" in text.splitlines()[-1]


def test_a_report_is_of_the_latest_session_unless_told_otherwise(table, tmp_path):
    assert printed(table, "report").startswith("# A test, session 2: Second\n")
    file = tmp_path / "one.csv"
    assert printed(table, "report", "--session", 1, "--as", "bo", "--format", "csv", "-o", file) == ""
    assert file.read_bytes().decode() == table.get("bo", "/sessions/1/report", format="csv")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["diff", 1, 999], "Position 999 is past the head"),
        (["disputes", 2], "There is no dispute 2."),
        (["report", "--session", 3], "There is no session 3."),
        (["report", "--sessions", "two"], "Give all, or a range such as 3-10"),
        (["report", "-o", "no/such/folder/report.md"], "No such file or directory"),
    ],
)
def test_a_mistake_is_named(table, arguments, cause):
    done = cardledger(arguments[0], table.id, *arguments[1:], database=table.host.address)
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
