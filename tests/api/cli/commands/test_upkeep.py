import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from api.demo.stage import Refused
from domain.ledger.followers.upkeep import rebuild
from domain.ledger.store.migrations import DERIVED_TABLES, KEPT_TABLES
from tests.support.load import SHEET, Load, body_for, seated_table, send
from tests.support.server import Server, cardledger


def played(host, notes=270):
    """A campaign with secrets, a rewind, a snapshot and a saved tree."""
    table = host.table("hand-of-exhaustion", gm_confirms="nothing")
    table.add("kael", **SHEET)
    table.join("Ana")
    start = table.gm("start-session").position
    table.do("kael", "rest", kind="overnight", cards=table.pile("kael", "hand").split())
    table.gm("rewind", to=start, reason="Too soon")
    for number in range(notes):
        table.gm("note", text=f"Ünïcode {number}\t\\", audience="gm")
    return table


def answers(table):
    reads = [("", {}), ("", {"at": table.head - 1}), ("/checkpoint", {}), ("/events", {"limit": 1000})]
    reads += [("/events", {"type": "CardsDrawn"}), ("/events", {"character": "kael", "card": "AS"})]
    return [table.get(member, path, **query) for member in ("GM", "kael", "Ana") for path, query in reads]


def succeeds(*arguments, database):
    done = cardledger(*arguments, database=database)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_table_is_either_backed_up_or_made_again(host):
    tables = {
        name
        for (name,) in host.ledger.store.database.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    assert tables == {*KEPT_TABLES, *DERIVED_TABLES}


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_a_restored_backup_gives_the_same_answers_to_the_same_tokens(
    new_host, new_address, tmp_path, source, target
):
    table, folder, address = played(new_host(new_address(source))), tmp_path / "backups", new_address(target)
    folder.mkdir()
    assert f"1 campaign and {table.head} events" in succeeds("backup", folder, database=table.host.address)
    (file,) = folder.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    written = file.read_bytes()
    succeeds("restore", file, database=address)
    assert [*folder.iterdir()] == [file]
    assert file.read_bytes() == written
    restored = table.through(new_host(address))
    assert restored.host.token == table.host.token
    assert answers(restored) == answers(table)
    assert restored.gm("note", text="On we go").position == table.head + 1

    again = cardledger("restore", file, database=address)
    assert (again.returncode, "has campaigns already" in again.stderr) == (2, True)


def test_a_backup_and_a_rebuild_disturb_no_play(address, new_address, tmp_path):
    with Server(address) as server:
        table = seated_table(server, 3)
        with Load(table, server, pause=0.02) as load:
            load.await_answers(130)
            before = list(load.answered)
            succeeds("backup", tmp_path / "backup.db", database=address)
            assert ", 0 repairs" in succeeds("rebuild", database=address)
        assert not load.setbacks
        load.audit(server)
    with Server(tmp_path / "backup.db") as restored:
        for each in before[-5:]:
            again = send(restored.http, table, each.sender, each.key, each.body).json()
            assert again["events"] == each.answer["events"]
        headers = {"Authorization": f"Bearer {table.tokens['c0']}"}
        hand = restored.http.get(table.path, headers=headers).json()["characters"]["c0"]["piles"]["hand"]
        assert hand["count"] == 3
        body = body_for("c0", [card["id"] for card in hand["cards"]])
        assert send(restored.http, table, "c0", "new", body).status_code == 200


def test_a_backup_is_of_one_moment(new_host, address):
    host = new_host(address)
    table = host.table()
    head = table.head
    with host.ledger.store.database.frozen() as scan:
        assert len(list(scan("tokens"))) == 1
        table.join("Late")
        assert len(list(scan("events"))) == head


def test_a_backup_that_cannot_be_right_is_refused(host, tmp_path):
    (tmp_path / "taken").write_text("mine")
    for file, database, cause in [
        (tmp_path / "taken", host.address, "never replaces"),
        (tmp_path / "no" / "folder.db", host.address, "No such file"),
        (tmp_path / "new.db", tmp_path / "mistyped.db", "no database at"),
    ]:
        done = cardledger("backup", file, database=database)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert (tmp_path / "taken").read_text() == "mine"
    assert not [*tmp_path.glob("new*"), *tmp_path.glob("mistyped*"), *tmp_path.glob(".unfinished*")]


def test_a_bad_backup_restores_nothing(host, new_host, new_address, tmp_path):
    played(host, 50)
    good, address = tmp_path / "good.db", new_address()
    succeeds("backup", good, database=host.address)
    (tmp_path / "short.db").write_bytes(good.read_bytes()[:-8192])
    (tmp_path / "text.db").write_text("Not a database at all. " * 100)
    with closing(sqlite3.connect(good)) as connection, connection:
        connection.execute("UPDATE installation SET value = '99' WHERE name = 'schema'")
    for name, cause in {"short": "malformed", "text": "not a database", "good": "schema version 99"}.items():
        done = cardledger("restore", tmp_path / f"{name}.db", database=address)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert new_host(address).ledger.store.log.campaigns() == []


DAMAGE = [
    "DELETE FROM terms WHERE term = 'type:CardsDrawn'",
    "UPDATE terms SET audience = '' WHERE term LIKE 'card:%'",
    "UPDATE terms SET position = position + 5000 WHERE term = 'type:Rewound'",
    "DELETE FROM indexed",
    "UPDATE indexed SET position = 99999",
    "DELETE FROM words WHERE term LIKE 'character:%'",
    "UPDATE words SET audience = 'gms' WHERE audience = '' AND term LIKE 'member:%'",
    "UPDATE searchable SET position = 99999",
    "DELETE FROM superseded",
    "UPDATE superseded SET first = 1",
    "UPDATE frontiers SET hashes = substr(hashes, 33)",
    "UPDATE frontiers SET size = 251",
    "DELETE FROM frontiers",
    "DELETE FROM snapshots",
    "UPDATE snapshots SET originator_id = originator_id || '-of-another-release'",
]


def test_a_rebuild_mends_any_damage_to_derived_data(new_host, address):
    table = played(new_host(address))
    ledger, expected = table.host.ledger, answers(table)

    def derived():
        return {name: sorted(ledger.store.database.read(f"SELECT * FROM {name}")) for name in DERIVED_TABLES}

    assert rebuild(ledger.store, ledger.campaigns.empty(table.id), print)[1] == 0
    sound = derived()
    for statement in DAMAGE:
        ledger.store.database.write(statement)
        assert derived() != sound, statement
        rebuild(ledger.store, ledger.campaigns.empty(table.id), print)
        assert derived() == sound, statement
    assert answers(table.through(new_host(address))) == expected


def test_verify_finds_a_false_snapshot_and_a_rebuild_replaces_it(host):
    table = played(host)
    state = table.past.state_at(250)
    state.record.name = "Another name"
    packed = zlib.compress(table.campaign.rulebook.evolution.pack(state))
    host.ledger.store.database.write(
        "UPDATE snapshots SET state = ? WHERE originator_version = 250", [packed]
    )
    assert cardledger("verify", table.id, database=host.address).returncode == 1
    host.ledger.store.database.write("DROP TABLE terms")
    assert "A test" in succeeds("rebuild", table.id, database=host.address)
    succeeds("verify", table.id, database=host.address)
    assert table.events(type="Rewound")


def test_a_rebuild_goes_on_past_a_campaign_that_it_cannot_read(host):
    unknown, known = host.table("high-card"), played(host, 0)
    done = cardledger("rebuild", database=host.address)
    assert done.returncode == 1
    assert f"{unknown.id}  cannot be read" in done.stdout
    assert f"{known.id}  {known.head} events, 0 repairs" in done.stdout


def test_a_lost_token_is_replaced_in_front_of_the_table(host):
    table = played(host, 0)
    new = succeeds("token", "A te", database=host.address).strip()
    with pytest.raises(Refused, match="unauthorized"):
        table.get("GM")
    table.tokens["GM"] = new
    issued = json.loads(succeeds("token", table.id, "ana", "--json", database=host.address))
    table.tokens["Ana"] = issued["token"]
    assert [table.get(name, "/me")["name"] for name in ("GM", "Ana")] == ["GM", "Ana"]
    assert [event["actor"] for event in table.events("kael", type="TokenReissued")] == ["host", "host"]
    assert succeeds("token", "--host", database=host.address).strip() == host.token


def test_a_token_is_replaced_only_for_one_named_member(host):
    table = played(host, 0)
    table.join("Deputy", "gm")
    head = table.head
    for arguments, cause in [([table.id], "Deputy"), ([table.id, "Zed"], "Zed"), ([], "--host")]:
        done = cardledger("token", *arguments, database=host.address)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert table.head == head
