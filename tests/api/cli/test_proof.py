"""A player's and a host's whole errand, with the production server and the command line."""

import gzip
import json
import stat

import pytest

from tests.support.archives import Forgery, export
from tests.support.server import HOST_TOKEN, Server, cardledger


def set_up(table):
    ready = table.request("GM", "GET", f"/v1/games/{table.game}")["ready_made"][0]
    for name in ("ana", "bo"):
        table.add(name, **without_id(ready))
    table.gm("start-session")
    return table


def without_id(ready):
    return {name: value for name, value in ready.items() if name not in ("id", "name")}


@pytest.fixture
def table(new_table):
    return set_up(new_table("hand-of-exhaustion"))


@pytest.fixture
def run(table, tmp_path):
    return lambda *arguments, **options: cardledger(
        *arguments, **{"database": table.host.address, "cwd": tmp_path} | options
    )


def test_verify_is_offline_and_its_exit_code_gives_the_verdict(table, run, tmp_path):
    kept, text = table.gm("end-session").checkpoint, export(table, "ana")
    (tmp_path / "kept.txt").write_text(kept, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "mine.jsonl").write_text(text, encoding="utf-8")
    (tmp_path / "edited.jsonl").write_text(text.replace('"Ana"', '"Eve"'), encoding="utf-8")
    (tmp_path / "short.jsonl").write_text(text[:2000], encoding="utf-8")
    nowhere = {"database": tmp_path / "absent.db"}

    alone = run("verify", "mine.jsonl", **nowhere)
    assert (alone.returncode, alone.stdout[:8]) == (0, "VERIFIED")
    assert "only taken from the file itself" in alone.stdout
    assert "Still sealed:" in alone.stdout
    pinned = run("verify", "mine.jsonl", "--checkpoint", "kept.txt", "--key", run("key").stdout, **nowhere)
    assert (pinned.returncode, "file itself" in pinned.stdout) == (0, False)
    assert f"Nothing up to position {table.head} has changed" in pinned.stdout
    edited = run("verify", "edited.jsonl", **nowhere)
    assert (edited.returncode, "Position 5: Line 6" in edited.stdout) == (1, True)
    for name, verified in (("mine.jsonl", True), ("edited.jsonl", False)):
        assert json.loads(run("verify", name, "--json", **nowhere).stdout)["verified"] is verified
    assert run("verify", "short.jsonl", **nowhere).returncode == 2
    assert "Cannot read absent.jsonl" in run("verify", "absent.jsonl", **nowhere).stderr
    assert run("verify", "mine.jsonl", "--checkpoint", "absent.txt", **nowhere).returncode == 2
    assert not nowhere["database"].exists()
    assert json.loads(run("verify", table.id, "--json").stdout)["root"] == kept.split()[2]


def test_a_player_brings_their_name_their_cuts_and_a_checkpoint_that_is_too_new(table, run, tmp_path):
    table.gm("end-session")
    for character in ("ana", "bo"):
        table.send("ana", "cut-deck", character=character, entropy=f" for {character} 🂡")
    table.gm("start-session")
    (tmp_path / "mine.jsonl").write_text(export(table, "ana"), encoding="utf-8")
    (tmp_path / "cuts.txt").write_text(" for bo 🂡\n\n", encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "kept.txt").write_text(table.gm("end-session").checkpoint, encoding="utf-8")
    brought = ("--as", "Ana", "--cut", " for ana 🂡", "--cuts", "cuts.txt", "--checkpoint", "kept.txt")
    early = run("verify", "mine.jsonl", *brought)
    assert (early.returncode, early.stdout[:9], "You alone cut 2 of" in early.stdout) == (
        3,
        "UNDECIDED",
        True,
    )
    assert run("verify", "mine.jsonl", "--as", "bo").returncode == 1


def test_an_export_file_is_read_as_whoever_took_it(table, run, tmp_path):
    (tmp_path / "mine.jsonl").write_text(export(table, "ana"), encoding="utf-8")
    assert json.loads(run("replay", "mine.jsonl", "--json").stdout) == table.get("ana")
    assert json.loads(run("log", "mine.jsonl", "--json").stdout)["events"] == table.events("ana")


def test_the_host_moves_a_campaign_and_its_key(table, run, tmp_path, new_address):
    head = table.head
    assert run("export", table.id, "-o", "absent/all.jsonl").returncode == 2
    assert Forgery(run("export", table.id, "--as", "ana").stdout).header["view"] == table.members["ana"]
    assert table.head == head
    assert run("export", table.id, "-o", "all.jsonl.gz").returncode == 0
    assert stat.S_IMODE((tmp_path / "all.jsonl.gz").stat().st_mode) == 0o600
    assert table.events("bo", after=head)[0]["text"].startswith("The host takes a full export")
    there = {"database": new_address("postgres"), "CARDLEDGER_SIGNING_KEY": run("key", "--private").stdout}
    moved = json.loads(run("import", "all.jsonl.gz", "--json", **there).stdout)
    assert [member["name"] for member in moved["members"]] == ["GM", "ana", "bo"]
    (tmp_path / "kept.txt").write_text(table.get("bo", "/checkpoint", at=head), encoding="utf-8")
    findings = json.loads(run("verify", moved["id"], "--checkpoint", "kept.txt", "--json", **there).stdout)
    assert (findings["failures"], findings["checkpoints"][0]["signed"]) == ([], True)


def test_the_production_server_streams_an_archive_out_and_in(tmp_path):
    with Server(tmp_path / "served.db") as server:
        table = set_up(server.table("hand-of-exhaustion"))
        for number in range(120):
            table.gm("note", text=f"{number} " + "long " * 1990)
        text = table.request("GM", "POST", f"{table.path}/export/full").encode()
        assert len(text) > 1 << 20
        host = {"Authorization": f"Bearer {HOST_TOKEN}"}
        for body in (text, iter(text.splitlines(keepends=True)), gzip.compress(text)):
            answer = server.http.post("/v1/campaigns/import", content=body, headers=host)
            assert answer.status_code == 201, answer.text
        refused = server.http.post("/v1/campaigns/import", content=export(table, "ana"), headers=host)
        assert refused.json()["code"] == "partial-archive"
