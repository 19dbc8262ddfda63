"""Every POST that stores something does so once for each Idempotency-Key."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import httpx
import pytest

from api.http.app import ROUTES
from domain.ledger.store.errors import OperationalError
from domain.ledger.store.log import Log
from tests.support.server import HOST_TOKEN, Server

GAME = "worlds-that-remember"
KEY = "5f0c6a52-7d0e-4a39-b1c4-2e8f9d3a7b61"
# A preview that could show hidden cards is recorded, but each time, since each time it shows them.
STORING_NOTHING = {"draw_qr_code", "create_stream_ticket", "preview_deck", "preview_command", "test_webhook"}


class Post(NamedTuple):
    token: str
    path: str
    body: bytes = b""
    # The same request with another body.
    other: bytes | None = None


def posts(table, host_token):
    """By handler, one request of each kind."""
    gm, path, player = table.tokens["GM"], table.path, table.join("Ana")
    archives = [table.request("GM", "POST", f"{path}/export/full").encode() for _ in range(2)]
    founding = b'{"name": "%b", "game": "fated-hand"}'
    key = b'{"name": "An app", "scope": "%b"}'
    return {
        "create_campaign": Post(host_token, "/v1/campaigns", founding % b"One", founding % b"Two"),
        "import_campaign": Post(host_token, "/v1/campaigns/import", *archives),
        "create_fork": Post(gm, f"{path}/forks", b"{}", b'{"at": 3}'),
        "add_member": Post(gm, f"{path}/members", b'{"name": "Bo"}', b'{"name": "Cy"}'),
        "create_key": Post(gm, f"{path}/keys", key % b"read", key % b"play"),
        "reissue_token": Post(gm, f"{path}/members/{player}/token"),
        "upload_deck": Post(gm, f"{path}/decks?name=mine", b"Name\nJab\n", b"Name\nWard\n"),
        "export_everything": Post(gm, f"{path}/export/full"),
        "send_command": Post(gm, f"{path}/commands/note", b'{"text": "One"}', b'{"text": "Two"}'),
    }


def headers(token, key=None):
    return {"Authorization": f"Bearer {token}", "Content-Type": "application/json"} | (
        {} if key is None else {"Idempotency-Key": key}
    )


def send(host, post, key=KEY):
    return host.client.post(post.path, data=post.body, headers=headers(post.token, key))


def heads(client, host_token):
    listed = client.get("/v1/campaigns", headers=headers(host_token)).text
    return {c["id"]: c["head"] for c in json.loads(listed)["campaigns"]}


def split_tokens(answer, campaign):
    """An answer without its tokens, and each of those with its campaign and its member."""
    if "json" not in answer.headers["Content-Type"].split("/"):
        return answer.text, []
    rest = json.loads(answer.text)
    campaign = rest["id"] if "member" in rest else campaign
    holders = [each for each in [rest, *rest.get("members", [])] if "token" in each]
    return rest, [(each.pop("token"), campaign, each.get("member", each["id"])) for each in holders]


def check_same_with_working_tokens(client, answers, campaign):
    assert {answer.status_code for answer in answers} <= {200, 201}, [answer.text for answer in answers]
    parts = [split_tokens(answer, campaign) for answer in answers]
    assert [rest for rest, _ in parts] == [parts[0][0]] * len(parts)
    for token, opened, member in (each for _, tokens in parts for each in tokens):
        me = json.loads(client.get(f"/v1/campaigns/{opened}/me", headers=headers(token)).text)
        assert member in (me["id"], me.get("key"))


def test_every_post_is_tried_here_or_stores_nothing(host):
    routes = [route for each in ROUTES.values() for route in each.all if route.method == "POST"]
    tried = posts(host.table(GAME), host.token).keys()
    # A webhook needs a receiver, so tests/api/webhooks tries that. The tests of keys try the host's.
    assert {route.handler.__name__ for route in routes if route.keyed} == {
        *tried,
        "create_webhook",
        "create_host_key",
    }
    assert {route.handler.__name__ for route in routes if not route.keyed} == STORING_NOTHING


def test_a_repeat_through_another_process_is_answered_alike_after_play_has_gone_on(new_host, address):
    host, other = new_host(address), new_host(address)
    table = host.table(GAME)
    for name, post in posts(table, host.token).items():
        first = send(host, post, name)
        table.gm("note", text="Meanwhile")
        before = heads(host.client, host.token)
        check_same_with_working_tokens(host.client, [first, send(other, post, name)], table.id)
        if post.other:
            assert send(other, post._replace(body=post.other), name).json["code"] == "idempotency-key-reused"
        assert heads(host.client, host.token) == before, name


def test_workers_that_race_with_one_key_store_it_once(address):
    with (
        Server(address, "--workers", 2) as server,
        httpx.Client(
            base_url=server.url, headers={"Connection": "close"}, timeout=60, trust_env=False
        ) as http,
        ThreadPoolExecutor(4) as threads,
    ):
        table = server.table(GAME)
        for name, post in posts(table, HOST_TOKEN).items():
            before, head = heads(http, HOST_TOKEN), table.head
            options = {"content": post.body, "headers": headers(post.token, name)}
            racing = [threads.submit(http.post, post.path, **options) for _ in range(4)]
            check_same_with_working_tokens(http, [each.result() for each in racing], table.id)
            in_this_campaign = post.path.startswith(table.path)
            commands = {event["command"]["position"] for event in table.events(after=head)}
            assert len(commands) == in_this_campaign, name
            made = heads(http, HOST_TOKEN).keys() - before.keys()
            assert len(made) == (name == "create_fork" or not in_this_campaign), name
        unreadable = http.post(post.path, content=post.body, headers=headers(post.token, "clé".encode()))
        assert (unreadable.status_code, "ASCII" in unreadable.text) == (422, True)


@pytest.mark.parametrize("key", ["", "clé", "k" * 256])
def test_a_key_that_cannot_be_read_is_refused(host, key):
    requests = posts(host.table(GAME), host.token).values()
    before = heads(host.client, host.token)
    assert {send(host, post, key).status_code for post in requests} == {422}
    assert heads(host.client, host.token) == before


@pytest.mark.parametrize("query", ["as=public", "as=", "at=2"])
def test_so_is_a_viewpoint_or_a_position_in_the_query(host, query):
    requests = posts(host.table(GAME), host.token).values()
    before = heads(host.client, host.token)
    for post in requests:
        refusal = send(host, post._replace(path=f"{post.path}{'&' if '?' in post.path else '?'}{query}")).json
        assert [error["pointer"] for error in refusal["errors"]] == [f"/{query[:2]}"]
    assert heads(host.client, host.token) == before


@pytest.mark.parametrize("name", ["create_fork", "import_campaign"])
def test_a_copy_that_failed_half_way_is_finished_by_its_repeat(host, monkeypatch, name):
    def fail(*_):
        raise OperationalError("The disk is full")

    table = host.table(GAME)
    post = posts(table, host.token)[name]
    with monkeypatch.context() as patch:
        patch.setattr(Log, "append_many", fail)
        assert send(host, post).status_code == 503
    table.gm("note", text="Meanwhile")
    copy = send(host, post).json
    assert heads(host.client, host.token).keys() == {table.id, copy["id"]}
    told = [event["data"]["fork"] for event in table.events(type="ForkTaken")]
    assert told == [copy["id"]] * (name == "create_fork")
    assert (
        "Meanwhile"
        not in host.client.get(f"/v1/campaigns/{copy['id']}/events", headers=headers(copy["token"])).text
    )


def test_a_key_is_forgotten_after_a_day(new_host):
    now = [datetime(2026, 3, 1, tzinfo=UTC)]
    host = new_host(clock=lambda: now[0])
    post = posts(host.table(GAME), host.token)["create_campaign"]
    ids = []
    for hours in (0, 23, 2):
        now[0] += timedelta(hours=hours)
        ids.append(send(host, post).json["id"])
    assert ids[0] == ids[1] != ids[2]


def test_whoever_has_a_backup_and_the_key_cannot_make_a_working_token(host, new_host, tmp_path):
    table = host.table(GAME)
    post = posts(table, host.token)["add_member"]
    token = send(host, post).json["token"]
    with (
        closing(sqlite3.connect(host.address)) as live,
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
    ):
        live.backup(copy)
    assert token.encode() not in (tmp_path / "copy.db").read_bytes()
    from_the_backup = send(new_host(tmp_path / "copy.db"), post).json["token"]
    assert host.client.get(table.path, headers=headers(from_the_backup)).status_code == 401


def test_a_repeat_lets_no_revoked_member_back_in(host):
    table = host.table(GAME)
    post = posts(table, host.token)["add_member"]
    first, second = send(host, post).json, send(host, post).json
    table.request("GM", "DELETE", f"{table.path}/members/{first['id']}")
    for answer in (first, second, send(host, post).json):
        assert host.client.get(table.path, headers=headers(answer["token"])).status_code == 401


def test_a_gm_who_replaces_their_own_token_and_hears_nothing_is_not_locked_out(host):
    table = host.table(GAME)
    oldest = Post(table.tokens["GM"], f"{table.path}/members/{table.members['GM']}/token")
    old = oldest._replace(token=send(host, oldest, "short").json["token"])
    assert send(host, oldest, "short").status_code == 401
    answers = [send(host, old), send(host, old)]
    check_same_with_working_tokens(host.client, answers, table.id)
    assert [send(host, *sent).status_code for sent in [(old, KEY[::-1]), (old, None), (oldest, KEY)]] == [
        401
    ] * 3
    assert send(host, old._replace(token=answers[1].json["token"]), None).status_code == 201
    assert send(host, old).status_code == 401
