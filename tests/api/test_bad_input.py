"""Bad input gets the contract's error as problem+json, and stores nothing."""

import pytest

from domain import limits

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def table(new_table):
    table = new_table()
    table.add("kael")
    table.gm("start-session")
    return table


def problem(table, method, path, headers=JSON, **options):
    head = table.head
    headers = {"Authorization": f"Bearer {table.tokens['GM']}"} | headers
    answer = table.client.open(table.path + path, method=method, headers=headers, **options)
    assert answer.content_type == "application/problem+json"
    assert answer.json["status"] == answer.status_code and answer.json["detail"]
    assert table.head == head
    return answer.json


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "not-json"),
        (b"\xff\xfe", 400, "not-json"),
        (b'{"text": NaN}', 400, "not-json"),
        (b'{"text": "\\ud800"}', 400, "not-json"),
        (b"[" * 100_000, 400, "not-json"),
        (b"[]", 422, "invalid"),
        (b"null", 422, "invalid"),
        (b"", 422, "invalid"),
        (b" " * (limits.BODY_BYTES + 1), 413, "too-large"),
    ],
    ids=range(9),
)
def test_a_body_that_is_no_command(table, body, status, code):
    answer = problem(table, "POST", "/commands/note", data=body)
    assert (answer["status"], answer["code"]) == (status, code)


def test_another_media_type(table):
    assert problem(table, "POST", "/commands/note", {}, data={"text": "Hello"})["status"] == 415


def test_every_fault_has_its_pointer(table):
    body = {"id": "Kael\n", "name": " ", "deck": ["AS", 7], "extras": {"a/b": 1.5, "💰": 1}, "colour": "red"}
    errors = problem(table, "POST", "/commands/high-card.add-character", json=body)["errors"]
    assert {error["pointer"] for error in errors} == {
        "/id",
        "/name",
        "/deck/1",
        "/extras/a~1b",
        "/extras/💰",
        "/colour",
    }


@pytest.mark.parametrize("value", [True, "3", 1.5, 0, 2**53, 1e300, [], {}])
def test_a_number_that_is_not_one_or_out_of_range(table, value):
    assert problem(table, "POST", "/commands/rewind", json={"to": value})["errors"][0]["pointer"] == "/to"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("?at=9999", 404),
        ("?at=0", 422),
        ("?at=x", 422),
        ("?at=1&at=2", 422),
        ("?at=" + "9" * 5000, 422),
        ("?at_time=yesterday", 422),
        ("?at_time=2026-03-01T19:04:11", 422),
        ("?at_time=1999-01-01T00:00:00Z", 404),
        ("?at_time=0001-01-01T00:00:00%2B10:00", 422),
        ("?as=nobody", 404),
        ("?colour=red", 422),
        ("/characters/nobody", 404),
        ("/characters/%00", 404),
        ("/events?limit=1001", 422),
        ("/events?card=AS", 422),
        ("/nothing", 404),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_read(table, path, status):
    assert problem(table, "GET", path)["status"] == status


def test_an_unknown_command_suggests_the_games_own(table):
    assert "high-card.draw" in problem(table, "POST", "/commands/draw", json={})["detail"]


def test_a_wrong_method(table):
    assert problem(table, "PUT", "")["code"] == "method-not-allowed"


@pytest.mark.parametrize("authorization", ["", "Bearer", "Basic abc", "Bearer cl_wrong", "Bearer é"])
def test_no_valid_token(table, authorization):
    assert problem(table, "GET", "", {"Authorization": authorization})["status"] == 401


@pytest.mark.parametrize(
    ("body", "pointer"),
    [({"game": "chess"}, "/game"), ({"settings": {"hand_size": 99}}, "/settings/hand_size")],
)
def test_a_campaign_of_no_game_or_with_a_bad_setting(table, body, pointer):
    with table.refusing(status=422) as refused:
        table.request("host", "POST", "/v1/campaigns", json={"name": "New", "game": "high-card"} | body)
    assert refused.value.problem["errors"][0]["pointer"] == pointer


def test_any_text_comes_back_as_it_went(table):
    text = "\x00 \x1b[31m <b>'; DROP TABLE events; -- \u2028 💰 \\u0041"
    table.gm("note", text=text)
    assert table.events()[-1]["data"]["text"] == text
