"""The check that guards the API's promise, tried on edited copies of the real document."""

import copy

import pytest

from api.http.app import ROUTES
from api.http.openapi.document import openapi_document
from api.http.openapi.examples import Examples
from projections.games import GAMES
from tests.support.compatibility import breaking_changes

GONE = object()
EVENTS = ("paths", "/v1/campaigns/{campaign}/events", "get")
NOTE = ("components", "schemas", "NoteCommand")
MEMBER = ("components", "schemas", "MemberView")
NEW_MEMBER = ("components", "schemas", "NewMember", "properties")
EVENT = ("components", "schemas", "Event")
TEXT, NULL = {"type": "string"}, {"type": "null"}


def document_of(games):
    return openapi_document(ROUTES.values(), games, Examples())


@pytest.fixture(scope="module")
def document():
    return document_of(list(GAMES.values()))


def edited(document, path, change):
    """A copy in which the value at a path is replaced, removed, or put through a function."""
    if len(path) > 1:
        return document | {path[0]: edited(document[path[0]], path[1:], change)}
    if change is GONE:
        return {key: value for key, value in document.items() if key != path[0]}
    return document | {path[0]: change(copy.deepcopy(document[path[0]])) if callable(change) else change}


def parameter(required):
    return lambda others: [*others, {"name": "x", "in": "query", "required": required, "schema": TEXT}]


@pytest.mark.parametrize(
    "path, change, told",
    [
        (EVENTS, GONE, "events: the operation is gone"),
        ((*EVENTS, "operationId"), "history", "its operationId has changed"),
        ((*EVENTS, "parameters"), lambda all: [p for p in all if p["name"] != "limit"], "limit is gone"),
        ((*EVENTS, "parameters"), parameter(required=True), "x is now required"),
        ((*EVENTS, "responses", "200"), GONE, "no longer answers 200"),
        ((*EVENTS, "responses", "200", "content"), {}, "application/json is gone"),
        (("paths", "/v1/games", "get", "security"), GONE, "a way to authenticate is gone"),
        ((*NOTE, "properties", "audience"), GONE, "NoteCommand.audience: the field is gone"),
        ((*NOTE, "required"), ["text", "audience"], "NoteCommand.audience: it is now required"),
        ((*NOTE, "properties", "text", "maxLength"), 10, "NoteCommand.text: its maxLength"),
        ((*NOTE, "properties", "text", "minLength"), 10, "NoteCommand.text: its minLength"),
        ((*NOTE, "properties", "text", "pattern"), "^a", "NoteCommand.text: its pattern"),
        ((*NOTE, "properties", "text", "enum"), ["a"], "NoteCommand.text: its values are now listed"),
        ((*NOTE, "properties", "expected_position", "anyOf"), lambda all: all[:1], "its type was null"),
        ((*NEW_MEMBER, "role", "enum"), ["gm", "player"], "the value spectator is gone"),
        ((*NEW_MEMBER, "role", "default"), "gm", "NewMember.role: its default has changed"),
        ((*MEMBER, "properties", "name"), GONE, "MemberView.name: the field is gone"),
        ((*MEMBER, "required"), ["id"], "MemberView.name: it is no longer always there"),
        ((*MEMBER, "properties", "name", "type"), "integer", "its type was string, and is integer"),
        ((*MEMBER, "properties", "name"), {"anyOf": [TEXT, NULL]}, "MemberView.name: it may now be null"),
        ((*EVENT, "oneOf"), lambda all: all[1:], "is gone"),
        (("components", "schemas", "EventBase", "properties", "text"), GONE, "Event.text: the field is gone"),
        (("components", "schemas", "MemberAddedData", "properties", "role"), GONE, "MemberAddedData.role"),
        (("components", "schemas", "Problem", "properties", "rule"), GONE, "Problem.rule"),
    ],
)
def test_a_breaking_change_is_named(document, path, change, told):
    changes = breaking_changes(document, edited(document, path, change))
    assert any(told in line for line in changes), changes


@pytest.mark.parametrize(
    "path, change",
    [
        (("paths", "/v1/more"), {"get": {"responses": {}}}),
        ((*EVENTS, "summary"), "In other words."),
        ((*EVENTS, "parameters"), parameter(required=False)),
        ((*EVENTS, "security"), []),
        ((*NOTE, "properties", "colour"), TEXT),
        ((*NOTE, "required"), []),
        ((*NOTE, "properties", "text", "maxLength"), 10**9),
        ((*NOTE, "properties", "text"), lambda text: {"anyOf": [text, NULL]}),
        ((*NEW_MEMBER, "role", "enum"), lambda all: [*all, "referee"]),
        ((*MEMBER, "properties", "colour"), TEXT),
        ((*MEMBER, "properties", "role", "enum"), lambda all: [*all, "referee"]),
        (("components", "schemas", "EventBase", "properties", "character"), TEXT),
    ],
)
def test_an_addition_breaks_nothing(document, path, change):
    assert breaking_changes(document, edited(document, path, change)) == []


@pytest.mark.long
def test_a_game_may_come_but_not_go(document):
    fewer = document_of(list(GAMES.values())[1:])
    assert breaking_changes(fewer, document) == []
    assert "FatedHandSheet: the component is gone, and generated clients use its name" in breaking_changes(
        document, fewer
    )
