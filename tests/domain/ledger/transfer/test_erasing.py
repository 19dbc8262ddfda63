"""An erasure reaches every copy on the server, and leaves a log that still proves itself."""

import pytest

from domain.ledger.log.replay import Replay
from domain.ledger.log.snapshots import Snapshots
from domain.ledger.store.backup import back_up
from domain.ledger.store.erasure import pending_erasures
from domain.ledger.transfer.deleting import finish_interrupted
from projections.sentences.verdict import verdict_lines
from tests.support import archives, checker
from tests.support.erasing import stored_bytes

NAME, WORDS = "Quillon Vane", "I live above the bakery"


def with_a_leaver(host):
    table = archives.played(host.table())
    table.join(NAME)
    table.note = table.send(NAME, "note", text=WORDS).position
    page = table.send(NAME, "write-page", title="Quillon's past", text="Born in a bakery").events[0]["data"]
    table.gm("write-page", page=page["page"], title=page["title"], text="Born in a **bakery**")
    assert len(table.events(q="bakery")) == 3
    return table


@pytest.fixture
def table(host):
    return with_a_leaver(host)


def erase(table):
    return table.gm("erase-member", member=table.members[NAME])


def holds_any(data):
    data = data.encode() if isinstance(data, str) else data
    return any(word in data.lower() for word in (b"quillon", b"bakery"))


def test_the_bytes_go_from_the_database_its_forks_other_workers_backups_and_exports(
    new_host, address, tmp_path
):
    table = with_a_leaver(new_host(address))
    worker = table.through(new_host(address))
    Snapshots(table.host.ledger.store, table.campaign).save(table.campaign.state)
    child = archives.fork(table)
    grandchild = archives.fork(child)
    child.send(NAME, "note", text="The bakery has closed")
    assert grandchild.events(q="bakery")
    assert holds_any(str(worker.get("GM")))
    assert holds_any(stored_bytes(table.host))
    erase(table)
    assert not holds_any(stored_bytes(table.host))
    back_up(table.host.ledger.store.database, tmp_path / "backup.db", lambda *_: None)
    assert not holds_any((tmp_path / "backup.db").read_bytes())
    for copy in (table, worker, child, grandchild):
        assert not holds_any(str(copy.get("GM")) + repr(copy.campaign.state))
        assert copy.events(q="bakery") == copy.events(q="quillon") == []
        assert len(copy.events(type="TextErased")) == 1
        export = archives.export_full(copy)
        assert not holds_any(export)
        assert archives.verify(export).verified
        with copy.refusing(status=401):
            copy.get(NAME)


def test_a_fork_of_the_time_before_an_erasure_records_it_too(table):
    erase(table)
    fork = archives.fork(table, at=table.note)
    (carried,) = fork.events(type="TextErased")
    assert carried["data"]["origin"]["campaign"] == table.id
    assert not holds_any(stored_bytes(table.host))
    assert archives.verify(archives.export(fork, "kael")).verified
    assert "[erased]" not in fork.tokens


def test_a_fork_that_never_had_the_text_records_nothing(table):
    fork = archives.fork(table, at=table.note - 1)
    fork.gm("note", text="Its own note")
    table.gm("redact", position=table.note)
    assert fork.events(type="TextErased") == []


def test_an_erasure_reaches_the_forks_of_a_deleted_fork(table):
    child = archives.fork(table, name="Child")
    grandchild = archives.fork(child)
    table.request("host", "DELETE", f"{child.path}?name=Child")
    erase(table)
    assert not holds_any(stored_bytes(table.host))
    assert archives.verify(archives.export(grandchild, "kael")).verified


def test_an_erasure_that_a_crash_cut_short_is_finished_at_the_next_start(table, monkeypatch):
    fork = archives.fork(table)
    monkeypatch.setattr("api.http.routes.commands.finish_erasures", lambda ledger: None)
    erase(table)
    assert holds_any(str(fork.events()))
    finish_interrupted(table.host.ledger)
    assert not holds_any(stored_bytes(table.host))
    assert pending_erasures(table.host.ledger.store.database) == {}


def test_a_snapshot_worked_out_before_an_erasure_is_not_saved_after_it(table):
    before = table.campaign
    erase(table)
    Snapshots(table.host.ledger.store, before).save(before.state)
    assert not holds_any(stored_bytes(table.host))
    assert Replay(table.host.ledger.store, before).caught_up().state == table.campaign.state


def test_kept_checkpoints_verify_the_verdict_says_who_erased_what_and_the_export_imports(table, new_host):
    kept = table.get("kael", "/checkpoint")
    at = erase(table).events[0]["position"]
    export = archives.export_full(table)
    checker.check(export)
    for text in (export, archives.export(table, "kael")):
        findings = archives.verify(text, kept)
        assert findings.verified
        assert findings.not_judged == 0
        assert (
            f"Position {at}: the name and words of member {table.members[NAME]} (11 texts), by GM."
            in "\n".join(verdict_lines(findings))
        )
    moved = archives.imported(table, new_host(), export)
    assert moved.events(after=table.note - 1)[0]["data"]["text"] == "[erased]"
    assert archives.verify(archives.export(moved, "kael")).verified


def causes(forgery):
    return [failure.cause for failure in archives.verify(forgery.signed()).failures]


def test_a_text_that_is_gone_with_no_erasure_to_name_it_fails(table):
    honest = archives.Forgery(archives.export(table, "GM"))
    table.gm("redact", position=table.note)
    honest.events[table.note - 1] = archives.Forgery(archives.export(table, "GM")).events[table.note - 1]
    assert causes(honest) == ["Some of its text is gone, and no erasure names it."]


@pytest.mark.parametrize(
    ("type", "pointer"), [("DeckCut", "/data/entropy"), ("CharacterAdded", "/data/name")]
)
def test_an_erasure_that_names_anything_but_prose_fails(table, type, pointer):
    table.gm("redact", position=table.note)
    forgery = archives.Forgery(archives.export(table, "GM"))
    place = [forgery.find(type)["public"]["position"], pointer]
    forgery.find("TextErased")["public"]["data"]["hidden"].append(place)
    assert causes(forgery) == ["An erasure names a part of it that is not prose."]


def test_the_log_refuses_any_other_change_afterwards(new_host, address):
    table = with_a_leaver(new_host(address))
    erase(table)
    for statement in ("UPDATE events SET topic = 'x'", "DELETE FROM events"):
        with pytest.raises(Exception, match="append-only"):
            table.host.ledger.store.database.write(statement)
