"""Renaming, removing an upload, closing and deleting."""

import pytest

from domain.ledger.store.deletion import Lineage, begin_deletion
from domain.ledger.transfer.deleting import finish_interrupted
from tests.support import archives
from tests.support.erasing import stored_bytes


@pytest.fixture
def table(new_table):
    return archives.played(new_table())


def names(view):
    return [member["name"] for member in view["members"]]


def test_a_campaign_is_renamed_from_then_on(table):
    at = table.gm("rename-campaign", name=" 灰の道 ").position
    assert [table.get("kael", at=n)["name"] for n in (at - 1, at)] == ["A test", "灰の道"]
    with table.refusing(code="same-name"):
        table.gm("rename-campaign", name="灰の道")
    with table.refusing(code="gm-only"):
        table.send("kael", "rename-campaign", name="Mine")


def test_members_rename_themselves_and_a_gm_anyone(table):
    table.send("kael", "rename-member", name="Kay")
    table.gm("rename-member", member=table.members["mira"], name="Mimi")
    assert names(table.get("GM")) == ["GM", "Kay", "Mimi"]
    with table.refusing(code="gm-only"):
        table.send("kael", "rename-member", member=table.members["mira"], name="Fool")
    assert archives.verify(archives.export(table, "kael")).verified


def test_a_closed_campaign_is_read_and_erased_but_not_played_until_it_reopens(table, new_host):
    at = table.gm("close-campaign", notice="We have moved to the club's server.").position
    assert table.get("kael")["closed"] == {"position": at, "notice": "We have moved to the club's server."}
    assert table.actions("kael") == []
    with table.refusing(code="campaign-closed", status=409) as refused:
        table.do("kael", "draw")
    assert "We have moved" in refused.value.problem["detail"]
    table.send("mira", "redact", position=table.events(type="NoteWritten")[0]["position"])
    for copy in (archives.fork(table), archives.imported(table, new_host(), archives.export_full(table))):
        assert "closed" not in copy.get("GM")
    table.gm("reopen-campaign")
    table.do("mira", "draw")
    with table.refusing(code="not-closed"):
        table.gm("reopen-campaign")


def test_an_upload_is_removed_by_its_owner_or_if_shared_by_a_gm(new_table):
    table = new_table("worlds-that-remember")
    table.join("Ana"), table.join("Bo")
    for query in ("name=Mine", "name=Ours&shared=true"):
        table.request("Ana", "POST", f"{table.path}/decks?{query}", data="Name,Copies\nWade in,9\n")
    table.send("Ana", "add-character", id="kael", name="Kael", deck="Mine")
    before = table.get("Ana")["characters"]
    for member, name, status in (("Bo", "Ours", 403), ("Bo", "Mine", 404), ("GM", "Nobody's", 404)):
        with table.refusing(status=status):
            table.request(member, "DELETE", f"{table.path}/decks/{name}")
    table.request("GM", "DELETE", f"{table.path}/decks/ours")
    left = table.request("Ana", "DELETE", f"{table.path}/decks/Mine")["decks"]
    assert all(deck["starter"] for deck in left)
    assert table.get("Ana")["characters"] == before
    with table.refusing(code="starter-deck"):
        table.request("GM", "DELETE", f"{table.path}/decks/{left[0]['name']}")
    assert archives.verify(archives.export(table, "Bo")).verified


def test_the_host_deletes_a_campaign_by_its_name_and_no_other(new_host, address):
    table = archives.played(new_host(address).table())
    worker, other = table.through(new_host(address)), table.host.table()
    worker.get("GM"), table.events(type="NoteWritten")
    for member, name, status in (("GM", "A test", 403), ("host", "A tent", 409)):
        with table.refusing(status=status):
            table.request(member, "DELETE", table.path, query_string={"name": name})
    table.request("host", "DELETE", table.path, query_string={"name": "A test"})
    assert not any(words in stored_bytes(table.host) for words in (b"I have a plan", b"kael", b"a heron"))
    assert [each["id"] for each in worker.request("host", "GET", "/v1/campaigns")["campaigns"]] == [other.id]
    for send in (
        lambda: worker.gm("note", text="Too late"),
        lambda: worker.get("GM"),
        lambda: table.get("GM"),
    ):
        with other.refusing() as refused:
            send()
        assert refused.value.status in (401, 404)
    assert b"Too late" not in stored_bytes(table.host)


def test_a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start(table):
    ledger = table.host.ledger
    begin_deletion(ledger.store.database, table.id, table.head, Lineage(None, 0, []))
    assert ledger.store.log.campaigns() == []
    finish_interrupted(ledger)
    assert b"kael" not in stored_bytes(table.host)
