import gzip

import httpx
import pytest
from flask import Response
from werkzeug.test import Client

from api.http.app import create_app
from api.http.config import HttpConfig
from api.http.rate_limits import RateLimiter, network_of
from tests.support.server import Server, cardledger

APP = "https://app.example"


@pytest.fixture
def table(new_table):
    table = new_table()
    table.join("Ana")
    return table


def client_of(table, **config):
    return Client(create_app(table.host.service, HttpConfig(**config)))


def bearer(table, member="GM", **headers):
    return {"Authorization": f"Bearer {table.tokens[member]}"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }


@pytest.mark.parametrize("view", ["", "/actions", "/events", "/members"])
def test_a_view_is_not_sent_again_until_it_changes(table, view):
    first = table.client.get(table.path + view, headers=bearer(table))
    known = bearer(table, If_None_Match=f'"other", {first.headers["ETag"]}', Accept_Encoding="gzip")
    again = table.client.get(table.path + view, headers=known)
    assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", first.headers["ETag"])
    assert again.headers["Cache-Control"] == "private, no-cache"
    table.join("Bo")
    assert table.client.get(table.path + view, headers=known).status_code == 200


def test_an_etag_is_no_way_past_the_token(table):
    etag = table.client.get(table.path, headers=bearer(table, "Ana")).headers["ETag"]
    table.request("GM", "DELETE", f"{table.path}/members/{table.members['Ana']}")
    for known in (etag, "*"):
        refused = table.client.get(table.path, headers=bearer(table, "Ana", If_None_Match=known))
        assert (refused.status_code, refused.headers["Cache-Control"]) == (401, "no-store")


def test_an_answer_with_a_token_is_never_stored(table):
    added = table.client.post(f"{table.path}/members", json={"name": "Bo"}, headers=bearer(table))
    assert added.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "accepted, zipped", [("gzip", True), ("br, gzip;q=0.5", True), ("gzip;q=0", False), ("br", False)]
)
def test_gzip_is_for_those_who_ask(host, accepted, zipped):
    plain = host.client.get("/v1/games/fated-hand")
    answer = host.client.get("/v1/games/fated-hand", headers={"Accept-Encoding": accepted})
    assert ("Content-Encoding" in answer.headers, answer.headers["Vary"]) == (zipped, "Accept-Encoding")
    assert (gzip.decompress(answer.data) if zipped else answer.data) == plain.data
    assert int(answer.headers["Content-Length"]) == len(answer.data)


def test_a_download_is_gzipped_as_it_goes_and_a_stream_never(table):
    app = create_app(table.host.service)
    lines = [b'{"line":%d}\n' % number for number in range(50_000)]
    app.get("/lines")(lambda: Response(iter(lines), mimetype="application/x-ndjson"))
    headers = bearer(table, Accept_Encoding="gzip")
    assert gzip.decompress(Client(app).get("/lines", headers=headers).data) == b"".join(lines)
    with Client(app).get(f"{table.path}/stream", headers=headers) as stream:
        assert next(stream.response).startswith(b"retry:")


def test_a_listed_origin_may_send_commands_and_read_errors(table):
    client = client_of(table, cors_origins=f"{APP}/, http://[::1]:5173")
    note = f"{table.path}/commands/note"
    asked = "authorization, content-type, idempotency-key"
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": asked}
    allowed = client.options(note, headers={"Origin": APP} | preflight)
    assert (allowed.status_code, allowed.headers["Access-Control-Allow-Headers"]) == (200, asked)
    for origin in (APP, "http://[::1]:5173"):
        answers = [
            client.post(note, json={"text": "Hello"}, headers=bearer(table, Origin=origin)),
            client.post(note, headers={"Origin": origin}),
            client.get("/nowhere", headers={"Origin": origin}),
            client.post(note, json={"text": 1}, headers=bearer(table, Origin=origin)),
        ]
        assert [answer.status_code for answer in answers] == [200, 401, 404, 422]
        for answer in answers:
            assert answer.headers["Access-Control-Allow-Origin"] == origin
            assert {"ETag", "Retry-After"} <= set(answer.headers["Access-Control-Expose-Headers"].split(", "))


@pytest.mark.parametrize(
    "listed, origin", [("", APP), (APP, f"{APP}.net"), (APP, "https://appxexample"), (APP, "null")]
)
def test_no_other_origin_may(table, listed, origin):
    answer = client_of(table, cors_origins=listed).get("/v1/games", headers={"Origin": origin})
    assert "Access-Control-Allow-Origin" not in answer.headers


def test_a_star_lists_every_origin(table):
    answer = client_of(table, cors_origins="*").get("/v1/games", headers={"Origin": APP})
    assert answer.headers["Access-Control-Allow-Origin"] == APP


def test_each_token_has_its_own_rate(table):
    client = client_of(table, rate_limit=3)
    for member, path in [("Ana", table.path), ("GM", table.path), ("host", "/v1/campaigns")]:
        answers = [client.get(path, headers=bearer(table, member)) for _ in range(4)]
        assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
        assert answers[-1].json["code"] == "rate-limited"
        assert 0 < int(answers[-1].headers["Retry-After"]) <= 20


def test_an_allowance_comes_back_evenly_and_refusals_cost_nothing():
    now = 1000.0
    allowance = RateLimiter(6, lambda: now)
    assert [allowance.spend("a") for _ in range(8)] == [0] * 6 + [10, 10]
    now += 10
    assert [allowance.spend("a") for _ in range(2)] == [0, 10]
    now += 3600
    assert [allowance.spend("a") for _ in range(7)] == [0] * 6 + [10]


def test_a_subscriber_is_one_sender():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("::ffff:192.0.2.2")


@pytest.mark.parametrize("proxies, elsewhere", [(0, 429), (1, 401)])
def test_failures_slow_an_address_and_lock_out_no_token(new_address, proxies, elsewhere):
    settings = {"CARDLEDGER_AUTH_FAILURE_LIMIT": "2", "CARDLEDGER_TRUSTED_PROXIES": str(proxies)}
    with Server(new_address(), **settings) as server:
        table = server.table("fated-hand")

        def status(token, forwarded):
            headers = {"Authorization": f"Bearer {token}", "X-Forwarded-For": forwarded}
            return httpx.get(server.url + table.path, headers=headers, trust_env=False).status_code

        assert [status("wrong", f"198.51.100.{n}, 192.0.2.1") for n in range(3)] == [401, 401, 429]
        assert status(table.tokens["GM"], "192.0.2.1") == 200
        assert status("wrong", "192.0.2.2") == elsewhere


@pytest.mark.parametrize(
    "name, value", [("RATE_LIMIT", "fast"), ("MAX_STREAMS", "-1"), ("CORS_ORIGINS", "app.example")]
)
def test_a_bad_setting_is_named_before_the_server_starts(new_address, name, value):
    ran = cardledger("serve", database=new_address(), **{f"CARDLEDGER_{name}": value})
    assert ran.returncode == 2
    assert f"CARDLEDGER_{name}: " in ran.stderr
