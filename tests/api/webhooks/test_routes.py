from contextlib import nullcontext
from datetime import timedelta

import pytest

from api.http.config import HttpConfig
from api.webhooks.addresses import address_of
from domain import limits
from domain.ledger.store.backup import back_up, restore
from domain.refusals import Invalid
from tests.support.erasing import stored_bytes
from tests.support.receivers import Receiver, deliver, listed, send_test, subscribe


def test_a_webhook_is_its_owners_alone_and_is_listed_without_its_secrets(table, receiver):
    made = subscribe(table, "Ana", receiver, "my-turn")
    assert made.keys() == {"id", "secret"}
    (shown,) = listed(table, "Ana")
    assert (shown["id"], shown["origin"], shown["status"]) == (made["id"], receiver.origin, "active")
    assert (shown["on"], shown["format"], shown["view"]) == ("my-turn", "standard", "public")
    assert "a-secret-path" not in str(shown) and made["secret"] not in str(shown)
    assert listed(table, "GM") == []
    path = f"{table.path}/webhooks/{made['id']}"
    for method, end in (("DELETE", ""), ("POST", "/test")):
        with table.refusing(code="webhook-not-found"):
            table.request("GM", method, path + end)
    assert table.request("Ana", "DELETE", path)["webhooks"] == []


def test_it_is_in_no_event_export_or_fork(table, receiver):
    head = table.head
    made = subscribe(table, "GM", receiver)
    assert table.head == head
    archive = table.request("GM", "POST", f"{table.path}/export/full")
    assert not any(part in archive for part in (made["id"], made["secret"], receiver.origin))
    fork = table.request("GM", "POST", f"{table.path}/forks", json={})
    assert table.host.ledger.store.webhooks.of_campaign(fork["id"]) == []


def test_no_origin_is_allowed_by_default(new_host, receiver):
    table = new_host(origins=HttpConfig.from_environment().webhook_origins).table()
    with table.refusing(code="origin-not-allowed", status=422):
        subscribe(table, "GM", receiver)
    assert table.get("GM", "/webhooks") == {"webhooks": [], "origins": []}


def test_only_the_very_origin_is_allowed(table, receiver):
    with Receiver() as other:
        port = receiver.origin.rpartition(":")[2]
        tricks = [other.url, receiver.url.replace("http:", "https:"), f"http://localhost:{port}/"]
        tricks += [f"{receiver.origin}{mark}@{other.origin[7:]}/" for mark in ("", "\\", "#", " ")]
        tricks += [
            receiver.url + end for end in ("\r\nHost: x", "\0", "/é", "#part", "x" * limits.URL_LENGTH)
        ]
        for url in [*tricks, "", "hooks", receiver.url.replace("http:", "ftp:")]:
            with table.refusing(status=422) as refused:
                subscribe(table, "Ana", receiver, url=url)
            assert [error["pointer"] for error in refused.value.problem["errors"]] == ["/url"]
            assert "a-secret-path" not in str(refused.value)


@pytest.mark.parametrize(
    ("url", "origin", "target"),
    [
        ("HTTPS://Chat.Example:443/A?b=%20", "https://chat.example", "/A?b=%20"),
        ("http://chat.example:443", "http://chat.example:443", "/"),
        ("http://[::1]:80?a", "http://[::1]", "/?a"),
        ("http://chat.example//other.example/", "http://chat.example", "//other.example/"),
    ],
)
def test_an_origin_has_one_spelling(url, origin, target):
    assert (address_of(url).origin, address_of(url).target) == (origin, target)


@pytest.mark.parametrize("given", ["*", "chat.example", "https://chat.example/api", "http://a.example:0"])
def test_a_setting_that_is_no_list_of_origins_is_refused(monkeypatch, given):
    monkeypatch.setenv("CARDLEDGER_WEBHOOK_ORIGINS", f"https://good.example/, {given}")
    with pytest.raises(Invalid, match="CARDLEDGER_WEBHOOK_ORIGINS"):
        HttpConfig.from_environment()


def test_types_must_be_the_games_own_and_go_with_events(table, receiver):
    for on, pointer in (("events", "/types/1"), ("my-turn", "/types")):
        with table.refusing(status=422) as refused:
            subscribe(table, "Ana", receiver, on, types=["NoteWritten", "Nonsense"])
        assert refused.value.problem["errors"][0]["pointer"] == pointer


def test_a_repeated_request_makes_one_webhook(new_host, address, receiver):
    table = new_host(address).table()
    other, body = table.through(new_host(address)), {"url": receiver.url, "on": "events"}

    def send(table, body):
        headers = {"Idempotency-Key": "once"}
        return table.request("GM", "POST", f"{table.path}/webhooks", json=body, headers=headers)

    assert send(table, body) == send(other, body)
    with table.refusing(code="idempotency-key-reused"):
        send(other, body | {"on": "my-turn"})
    assert len(listed(table, "GM")) == 1


def test_webhooks_and_tests_are_limited_for_each_member(table, receiver):
    for _ in range(limits.WEBHOOKS):
        made = subscribe(table, "Ana", receiver)
    with table.refusing(code="too-many-webhooks"):
        subscribe(table, "Ana", receiver)
    for _ in range(limits.WEBHOOK_TESTS):
        assert send_test(table, "Ana", made) == {"delivered": True, "status": 204, "reason": None}
    with table.refusing(status=429):
        send_test(table, "Ana", made)
    assert send_test(table, "GM", subscribe(table, "GM", receiver))["delivered"]


@pytest.mark.parametrize(("method", "end"), [("DELETE", ""), ("POST", "/token")])
def test_a_webhook_ends_with_its_token(table, receiver, method, end):
    made = subscribe(table, "Ana", receiver, view="own")
    table.gm("note", text="Not yet delivered")
    table.request("GM", method, f"{table.path}/members/{table.members['Ana']}{end}")
    deliver(table, made)
    assert (receiver.received, table.host.ledger.store.webhooks.get(made["id"])) == ([], None)


def test_deleting_a_campaign_deletes_its_webhooks_alone(new_host, address, receiver):
    host = new_host(address)
    table, other = host.table(), host.table()
    subscribe(table, "GM", receiver)
    subscribe(other, "GM", receiver, url=f"{receiver.origin}/stays")
    assert b"a-secret-path" in stored_bytes(host)
    table.request("host", "DELETE", table.path, query_string={"name": "A test"})
    assert b"a-secret-path" not in stored_bytes(host)
    assert len(listed(other, "GM")) == 1


def test_a_restored_backup_goes_on_with_the_same_secret(table, receiver, new_host, address, tmp_path):
    made = subscribe(table, "Ana", receiver)
    first = table.gm("note", text="One").position
    deliver(table, made)
    table.gm("note", text="Two")
    back_up(table.host.ledger.store.database, tmp_path / "backup.db", print)
    restored = table.through(new_host(address))
    restore(tmp_path / "backup.db", restored.host.ledger.store.database, print)
    for each in (table, restored.through(new_host(address))):
        deliver(each, made)
    assert receiver.positions == [first, first + 1, first + 1]
    assert receiver.received[1] == receiver.received[2]


@pytest.mark.parametrize("scope", ["public", "read", "play", "full"])
def test_a_narrow_key_has_only_the_webhooks_that_it_made(table, receiver, scope):
    table.key("Ana", scope)
    hers, its = (subscribe(table, sender, receiver)["id"] for sender in ("Ana", scope))
    assert {each["id"] for each in listed(table, "Ana")} == {hers, its}
    assert {each["id"] for each in listed(table, scope)} == ({hers, its} if scope == "full" else {its})
    for method, end in (("POST", "/test"), ("DELETE", "")):
        with nullcontext() if scope == "full" else table.refusing(code="webhook-not-found"):
            table.request(scope, method, f"{table.path}/webhooks/{hers}{end}")
        table.request(scope, method, f"{table.path}/webhooks/{its}{end}")
    with table.refusing(code="out-of-scope") if scope == "public" else nullcontext():
        subscribe(table, scope, receiver, view="own")


@pytest.mark.parametrize("ending", ["revoked", "expired"])
def test_a_webhook_ends_with_its_key(table, receiver, clock, ending):
    key = table.key("Ana", "read", expires=(clock.now + timedelta(hours=1)).isoformat())
    delivered, only_listed = (subscribe(table, "read", receiver) for _ in range(2))
    first = table.gm("note", text="In time").position
    deliver(table, delivered)
    table.gm("note", text="Too late")
    if ending == "revoked":
        table.request("Ana", "DELETE", f"{table.path}/keys/{key}")
    else:
        clock.now += timedelta(hours=2)
    deliver(table, delivered)
    assert (receiver.positions, listed(table, "Ana")) == ([first], [])
    assert table.host.ledger.store.webhooks.get(only_listed["id"]) is None
