"""A key's life: it is made, used, named in events, and ends with whatever it came from."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from domain import limits
from tests.support import archives
from tests.support.erasing import stored_bytes


@pytest.fixture
def clock():
    return [datetime(2026, 3, 1, 19, 4, 11, tzinfo=UTC)]


@pytest.fixture
def table(new_host, clock):
    return archives.played(new_host(clock=lambda: clock[0]).table())


def stream_of(table, member):
    ticket = table.request(member, "POST", f"{table.path}/stream-tickets")["ticket"]
    return lambda: table.client.get(f"{table.path}/stream?ticket={ticket}")


def test_an_event_has_its_keys_name_also_once_that_is_revoked_and_until_it_is_erased(new_host, address):
    table = archives.played(new_host(address).table())
    id = table.key("kael", "play", "Бот <b>")
    outcome = table.send("Бот <b>", "note", text="From afar")
    assert (outcome.events[0]["via"], outcome.events[0]["actor"]) == ("Бот <b>", table.members["kael"])
    assert "via" not in table.send("kael", "note", text="In person").events[0]
    assert table.request("kael", "DELETE", f"{table.path}/keys/{id}") == {"keys": []}
    assert table.events("mira", after=outcome.position - 1)[0]["via"] == "Бот <b>"
    assert table.tokens["Бот <b>"].encode() not in stored_bytes(table.host)
    table.gm("erase-member", member=table.members["kael"])
    assert table.events("mira", after=outcome.position - 1)[0]["via"] == "[erased]"
    assert "Бот".encode() not in stored_bytes(table.host)
    assert archives.verify(archives.export(table, "mira")).verified


def test_a_member_lists_and_revokes_only_their_own_with_their_last_use(table, clock):
    id = table.key("kael", "read")
    assert [(key["id"], key["last_used"]) for key in table.get("kael", "/keys")["keys"]] == [(id, None)]
    for minutes, expected in ((0, "2026-03-01T19:04:00.000Z"), (3, "2026-03-01T19:07:00.000Z")):
        clock[0] += timedelta(minutes=minutes)
        assert table.get("read", "/me")["scope"] == "read"
        assert table.get("kael", "/keys")["keys"][0]["last_used"] == expected
    assert table.get("GM", "/keys") == {"keys": []}
    with table.refusing(status=404):
        table.request("GM", "DELETE", f"{table.path}/keys/{id}")


@pytest.mark.parametrize("end", ["revoke the key", "revoke the member", "replace the token", "expire"])
def test_all_that_was_made_with_a_key_ends_with_it(table, clock, end):
    id, member = table.key("kael", "full", expires="2026-03-02T00:00:00+02:00"), table.members["kael"]
    table.key("full", "full", "child", expires="2030-01-01T00:00:00Z"), table.key("child", "read")
    table.key("mira", "read", "another's")
    open_stream = stream_of(table, "read")
    with open_stream() as stream:
        chunks = iter(stream.response)
        next(chunks)
        match end:
            case "revoke the key":
                table.request("kael", "DELETE", f"{table.path}/keys/{id}")
            case "revoke the member":
                table.request("GM", "DELETE", f"{table.path}/members/{member}")
            case "replace the token":
                table.request("GM", "POST", f"{table.path}/members/{member}/token")
            case "expire":
                clock[0] += timedelta(hours=3)
        assert list(chunks) == []
    assert open_stream().status_code == 401
    for name in ("full", "child", "read"):
        with table.refusing(status=401):
            table.send(name, "note", text="Still here?")
    assert table.get("another's")


def test_a_ticket_has_its_keys_scope(table):
    table.key("GM", "public")
    with stream_of(table, "public")() as stream:
        chunks = iter(stream.response)
        next(chunks)
        table.send("mira", "note", text="A secret", audience="gm")
        assert json.loads(next(chunks).split(b"data: ")[1])["data"]["text"] is None


def test_a_key_does_not_open_a_fork_and_no_rewind_takes_it_back(table):
    before = table.head
    table.key("kael", "read")
    table.do("mira", "draw")
    table.gm("rewind", to=before)
    assert table.get("read")
    assert archives.fork(table).get("kael", "/keys") == {"keys": []}


def test_bad_keys_are_refused_and_a_double_tap_makes_one(table, monkeypatch):
    with table.refusing(status=422):
        table.key("kael", "read", expires="2020-01-01T00:00:00Z")
    with table.refusing(status=422):
        table.key("kael", "everything")
    again = {"json": {"name": "Phone", "scope": "full"}, "headers": {"Idempotency-Key": "once"}}
    first, second = (table.request("kael", "POST", f"{table.path}/keys", **again) for _ in range(2))
    table.tokens["second"] = second["token"]
    assert [key["id"] for key in table.get("second", "/keys")["keys"]] == [first["id"]]
    monkeypatch.setattr(limits, "KEYS", 1)
    with table.refusing(code="too-many-keys"):
        table.key("kael", "read")


def test_the_hosts_keys_create_campaigns_of_their_own_until_they_end(table, clock):
    def create(name):
        body = {"name": "Thursdays", "game": "high-card"}
        return table.request(name, "POST", "/v1/campaigns", json=body, headers={"Idempotency-Key": "same"})

    made = {}
    for name, expires in (("Ana", None), ("Bo", "2026-03-02T00:00:00Z")):
        twice = {"json": {"name": name, "expires": expires}, "headers": {"Idempotency-Key": name}}
        made[name], again = (table.request("host", "POST", "/v1/keys", **twice) for _ in range(2))
        assert again["id"] == made[name]["id"]
        table.tokens[name] = made[name]["token"]
    assert made["Ana"]["link"] == f"http://localhost/#create={made['Ana']['token']}"
    assert create("Ana")["id"] == create("Ana")["id"] != create("Bo")["id"]
    left = table.request("host", "DELETE", f"/v1/keys/{made['Ana']['id']}")["keys"]
    assert [(key["name"], key["last_used"]) for key in left] == [("Bo", "2026-03-01T19:04:00.000Z")]
    clock[0] += timedelta(days=1)
    for name in made:
        with table.refusing(status=401):
            create(name)
