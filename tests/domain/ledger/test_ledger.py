"""The ledger's promises, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from api.demo.stage import Refused
from domain.ledger.log.snapshots import SNAPSHOT_EVERY, Snapshots
from domain.ledger.store.entries import PlacedEntry
from domain.ledger.store.errors import IntegrityError, OperationalError
from domain.ledger.store.migrations import DERIVED_TABLES


@pytest.fixture
def host(new_host, address):
    return new_host(address, seed=1)


@pytest.fixture
def table(host):
    table = host.table(gm_confirms="nothing")
    table.add("kael")
    table.gm("start-session")
    return table


def note(table, text, key=None, member="GM"):
    headers = {"Idempotency-Key": key} if key else {}
    return table.request(member, "POST", f"{table.path}/commands/note", json={"text": text}, headers=headers)


def play_rounds(table, rounds):
    for _ in range(rounds):
        drawn = table.send("kael", "draw", character="kael").event("CardsDrawn")["moves"][0]["cards"]
        for card in drawn:
            table.send("kael", "play", character="kael", card=card["id"])
        table.send("kael", "rest", character="kael")


@pytest.mark.parametrize("statement", ["UPDATE events SET topic = 'x'", "DELETE FROM events"])
def test_the_database_itself_refuses_to_change_the_log(table, host, statement):
    before = table.events()
    with pytest.raises(IntegrityError, match="append-only"):
        host.ledger.store.database.write(statement)
    host.forget()
    assert table.events() == before


def test_events_are_stored_under_stable_names_with_versions(table, host):
    topics = host.ledger.store.database.read("SELECT topic FROM events ORDER BY originator_version LIMIT 3")
    assert topics == [("CampaignCreated/1",), ("SecretRenewed/1",), ("MemberAdded/2",)]


def test_no_token_is_stored(table, host):
    tables = ("events", "tokens", "installation")
    stored = repr([host.ledger.store.database.read(f"SELECT * FROM {name}") for name in tables])
    assert table.members["kael"] in stored
    assert not [token for token in table.tokens.values() if token in stored]


def test_another_worker_sees_a_write_at_once(table, new_host, address):
    other = table.through(new_host(address))
    assert other.head == table.head
    table.do("kael", "draw")
    assert other.pile("kael", "hand") == table.pile("kael", "hand") != ""


def test_independent_commands_sent_at_once_to_several_workers_all_succeed(table, new_host, address):
    workers = [table.through(new_host(address)) for _ in range(3)]
    with ThreadPoolExecutor(9) as pool:
        list(pool.map(lambda n: note(workers[n % 3], f"note {n}"), range(45)))
    texts = [event["data"]["text"] for event in table.events(type="NoteWritten")]
    assert sorted(texts) == sorted(f"note {n}" for n in range(45))


def test_two_racers_for_one_card_have_one_winner(table, new_host, address, monkeypatch):
    table.do("kael", "draw")
    card = table.cards("kael")[0]["id"]
    rival, log = table.through(new_host(address)), table.host.ledger.store.log
    append = log.append

    def append_after_the_rival(entries):
        monkeypatch.setattr(log, "append", append)
        rival.do("kael", "play", card=card)
        append(entries)

    monkeypatch.setattr(log, "append", append_after_the_rival)
    with pytest.raises(Refused, match="card-not-held"):
        table.do("kael", "play", card=card)
    assert table.pile("kael", "discard") == card


@pytest.mark.parametrize("error", [IntegrityError, OperationalError])
def test_a_commit_whose_reply_is_lost_is_stored_once(table, monkeypatch, error):
    log = table.host.ledger.store.log
    append = log.append

    def append_and_lose_the_reply(entries):
        append(entries)
        raise error("lost")

    monkeypatch.setattr(log, "append", append_and_lose_the_reply)
    assert note(table, "once")["position"] == table.head
    assert len(table.events(type="NoteWritten")) == 1


def test_a_failed_append_is_a_503_and_changes_no_cached_state(table, monkeypatch):
    def fail(entries):
        raise OperationalError("away")

    before = table.get("kael")
    monkeypatch.setattr(table.host.ledger.store.log, "append", fail)
    with pytest.raises(Refused, match="503 database-unavailable"):
        table.do("kael", "draw")
    assert table.get("kael") == before


def test_a_repeated_key_gives_the_first_answer_on_any_worker_and_long_after(table, new_host, address):
    first = note(table, "once", "key")
    assert note(table, "once", "key") == first
    assert note(table.through(new_host(address)), "once", "key") == first
    play_rounds(table, 100)
    assert table.head > 2 * SNAPSHOT_EVERY + first["position"]
    assert note(table, "once", "key") == first
    table.host.ledger.store.database.write("DELETE FROM indexed")
    table.host.ledger.store.database.write("DELETE FROM terms")
    assert note(table.through(new_host(address)), "once", "key") == first
    assert len(table.events(type="NoteWritten")) == 1


def test_a_repeat_reads_as_it_first_did_less_any_secret_that_is_no_longer_the_senders(table):
    def draw():
        path, headers = f"{table.path}/commands/high-card.draw", {"Idempotency-Key": "key"}
        return table.request("kael", "POST", path, json={"character": "kael"}, headers=headers)

    first = draw()
    table.gm("amend-character", character="kael", name="Kael the Elder")
    assert draw() == first
    table.gm("assign-character", character="kael")
    assert "cards" not in draw()["events"][-1]["moves"][0]
    table.gm("unseal", **{"from": 1})
    assert draw() == first


def test_a_key_with_another_body_is_refused_and_keys_belong_to_their_member(table):
    note(table, "mine", "key")
    with table.refusing(status=422, code="idempotency-key-reused"):
        note(table, "another", "key")
    assert note(table, "theirs", "key", "kael")["events"][0]["data"]["text"] == "theirs"


def test_a_key_lasts_a_day(new_host, address):
    now = [datetime(2026, 3, 1, tzinfo=UTC)]
    table = new_host(address, clock=lambda: now[0]).table()
    first = note(table, "again", "key")
    now[0] += timedelta(hours=23)
    assert note(table, "again", "key") == first
    now[0] += timedelta(hours=2)
    second = note(table, "again", "key")
    assert second["position"] == first["position"] + 1
    assert note(table, "again", "key") == second


def test_time_never_goes_back_along_a_log(new_host, address):
    now = [datetime(2026, 3, 1, tzinfo=UTC)]
    table = new_host(address, clock=lambda: now[0]).table()
    now[0] -= timedelta(hours=1)
    assert note(table, "later")["events"][0]["time"] == "2026-03-01T00:00:00.000Z"


def test_answers_are_the_same_with_snapshots_lost_or_damaged(table, host):
    play_rounds(table, 90)
    database, positions = host.ledger.store.database, [9, 251, 400, table.head]
    assert len(Snapshots(table.host.ledger.store, table.campaign).saved.positions()) == 2
    answers = [table.get("kael", at=position) for position in positions]
    for damage in ("UPDATE snapshots SET state = substr(state, 1, 40)", "DELETE FROM snapshots"):
        for statement in (damage, *(f"DELETE FROM {name}" for name in DERIVED_TABLES if name != "snapshots")):
            database.write(statement)
        host.forget()
        assert [table.get("kael", at=position) for position in positions] == answers
        assert Snapshots(table.host.ledger.store, table.campaign).saved.positions() == [250, 500]


def test_a_gap_in_the_log_is_refused(table, host):
    head, (entry,) = table.head, host.ledger.store.log.pick(table.id, [table.head])
    host.ledger.store.log.append([PlacedEntry(table.id, head + 2, "SessionStarted/1", entry)])
    with pytest.raises(Refused, match=f"no position {head + 1}"):
        table.get("GM")


def test_the_cache_is_bounded(host, monkeypatch):
    monkeypatch.setattr("domain.ledger.log.cache.CACHED_CAMPAIGNS", 2)
    tables = [host.table() for _ in range(3)]
    kept = tables[2].campaign
    assert tables[2].campaign is kept
    assert [table.head for table in tables[:2]] == [3, 3]
    assert tables[2].campaign is not kept


@pytest.mark.parametrize(("text", "key"), [("late", None), ("late", "new"), ("first", "used"), (7, None)])
def test_a_token_revoked_on_another_worker_commands_nothing(table, new_host, address, text, key):
    note(table, "first", "used", "kael")
    other = table.through(new_host(address))
    other.request("GM", "DELETE", f"{table.path}/members/{table.members['kael']}")
    with pytest.raises(Refused, match="401"):
        note(table, text, key, "kael")
