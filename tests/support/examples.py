"""Records the OpenAPI document's examples from real play: `python -m tests.support.examples`.

It plays the demos, keeps each example that is still valid, and takes rare events from the frozen samples.
For a command that no demo has, add the path of some tests that send it to the routes.
"""

import inspect
import json
import re
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import msgspec
import pytest
from flask import request, request_finished
from msgspec.structs import replace
from werkzeug.test import Client

from api.demo.campaigns import play_demo
from api.http.app import create_app
from api.http.config import HttpConfig
from api.http.openapi import examples as shipped
from api.http.openapi.names import pascal
from api.http.openapi.operations import operation_id
from projections.games import GAMES
from tests.support import frozen
from tests.support.openapi import Description
from tests.support.tables import Host

LONGEST = 2_500


class Recorder:
    def __init__(self):
        self.found = shipped.Examples()
        self.installed = {view.game.id for view in GAMES.values()}
        self.games = {}
        self.game = None

    def hear(self, app, response):
        if not response.is_json or response.content_encoding or response.status_code == 304:
            return
        answer = json.loads(re.sub(r"(clc?_)[\w-]{43}", r"\1" + "x" * 43, response.get_data(as_text=True)))
        handler = (request.endpoint or "").rpartition(".")[2]
        if not isinstance(answer, dict):
            return
        if response.status_code >= 400:
            self.found.problems.setdefault(str(answer["status"]), {}).setdefault(answer["code"], answer)
            return
        if handler == "create_campaign":
            self.games[answer["id"]] = request.json["game"]
        campaign = answer["id"] if handler == "create_campaign" else request.view_args.get("campaign")
        self.game = self.games.get(campaign)
        if self.game not in self.installed:
            return
        if request.is_json and request.data and handler != "upload_deck":
            sent = operation_id(request.view_args["name"]) if handler == "send_command" else handler
            self._keep_request(sent, request.json)
        for action in answer.get("actions", ()):
            self._keep_request(operation_id(action["command"]), action["example"])
        if handler in ("send_command", "list_events"):
            for event in answer["events"]:
                self._keep(self.found.schemas, f"{event['type']}Event", event)
        if handler == "get_table":
            for role in ("table", "settings"):
                self._keep(self.found.schemas, pascal(f"{self.game}-{role}"), answer[role])
            for character in answer["characters"].values():
                self._keep(self.found.schemas, pascal(f"{self.game}-sheet"), character["sheet"])
        if handler == "send_command":
            self._keep(self.found.schemas, "CommandResult", answer)
        elif "ticket" not in answer:
            self._keep(self.found.responses, handler, answer)

    def _keep_request(self, operation, body):
        kept = self.found.requests.setdefault(operation, {})
        if not kept.get(self.game):
            kept[self.game] = body

    def _keep(self, examples, name, value):
        if value and len(json.dumps(value)) < LONGEST:
            examples.setdefault(name, value)


def provoke_problems(host, table):
    """One refusal of each status that play does not meet by itself."""
    note, gm = f"{table.path}/commands/note", {"Authorization": f"Bearer {table.tokens['GM']}"}
    host.client.get(table.path)
    host.client.get("/v1/campaigns/0", headers=gm)
    host.client.post("/v1/campaigns", headers=gm)
    host.client.post(note, headers=gm, data="text=Hello")
    host.client.post(note, headers=gm, json={"txet": "Hello"})
    for body in ("{", " " * 2**21):
        host.client.post(note, headers=gm, data=body, content_type="application/json")
    strict = create_app(host.service, HttpConfig(rate_limit=1, max_streams=0))
    for _ in range(2):
        Client(strict).get(f"{table.path}/stream", headers=gm)
    host.close()
    host.client.post(note, headers=gm, json={"text": "Hello"})


def play_demos(recorder, folder):
    seconds, start = count(step=7), datetime(2026, 3, 1, 19, tzinfo=UTC)
    games = list(GAMES.values())
    host = Host(Path(folder, "ledger.db"), 1, games, clock=lambda: start + timedelta(seconds=next(seconds)))
    for view in games:
        stage = play_demo(host.client, host.token, view.game.id)
        for path in ("", "/me", "/members", "/sessions", "/disputes", "/decks", "/actions"):
            stage.get("GM", path)
    character = next(iter(stage.get("GM")["characters"]))
    stage.send("GM", "amend-character", character=character, name="The Ferrywoman", reason="Earned")
    stage.request("GM", "POST", f"{stage.path}/keys", json={"name": "The TV", "scope": "public"})
    stage.get("GM", "/keys")
    stage.send("GM", "rename-member", name="The Keeper")
    closed = stage.send("GM", "close-campaign", notice="Back in the spring.")
    stage.send("GM", "redact", position=closed.position)
    stage.send("GM", "reopen-campaign")
    fork = stage.request("GM", "POST", f"{stage.path}/forks", json={"at": stage.head, "name": "What if"})
    archive = stage.request("GM", "POST", f"{stage.path}/export/full")
    imported = stage.request("host", "POST", "/v1/campaigns/import", data=archive)
    for copy in (fork, imported, {"id": stage.id, "token": stage.tokens["GM"]}):
        recorder.games[copy["id"]], stage.tokens["copy"] = stage.game, copy["token"]
        stage.request("copy", "GET", f"/v1/campaigns/{copy['id']}/events?order=desc")
    description = Description(host.client.get("/openapi.json").json)
    provoke_problems(host, stage)
    return description


def read_frozen_samples(recorder, folder):
    for sample in sorted(path.parent for path in frozen.FOLDER.glob("*/*/expected.json.gz")):
        database = Path(folder, f"{sample.parent.name}-{sample.name}.db")
        database.write_bytes(frozen.unpacked(sample / "ledger.db.gz"))
        with closing(Host(database)) as host:
            for id, then in frozen.expected(sample)["campaigns"].items():
                recorder.games[id] = sample.name
                frozen.table_at(host, sample.name, id, then["tokens"]).events()


def keep_valid(old, new, description):
    for operation, bodies in old.requests.items():
        valid = {game: body for game, body in bodies.items() if description.takes(operation, body)}
        new.requests[operation] = valid or new.requests.get(operation, {})
    new.responses |= {name: value for name, value in old.responses.items() if description.gives(name, value)}
    new.schemas |= {name: value for name, value in old.schemas.items() if description.fits(name, value)}
    for status, problems in old.problems.items():
        valid = {code: problem for code, problem in problems.items() if description.fits("Problem", problem)}
        new.problems[status] = new.problems.get(status, {}) | valid


class UntilRecorded:
    """A pytest plugin: the tests reach what no demo does, and the likeliest ones go first."""

    def __init__(self, found):
        self.found = found
        self.rulebooks = [view.rulebook for view in GAMES.values()]

    def missing(self):
        commands = {name for rulebook in self.rulebooks for name in rulebook.commands}
        events = {name for rulebook in self.rulebooks for name in rulebook.facts}
        return [
            *(name for name in commands if not self.found.requests.get(operation_id(name))),
            *(name for name in events if f"{name}Event" not in self.found.schemas),
        ]

    def pytest_collection_modifyitems(self, items):
        words = [name.rpartition(".")[2] for name in self.missing()]
        sources = {item: inspect.getsource(item.function) for item in items}
        items.sort(key=lambda item: not any(word in sources[item] for word in words))

    def pytest_runtest_teardown(self, item):
        item.session.shouldstop = not self.missing() and "Every example is recorded."


def _first_of_its_kind(game, bodies):
    return game == next(other for other, body in bodies.items() if body.keys() == bodies[game].keys())


def one_to_a_line(examples):
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f'"{name}": {json.dumps(values[name], ensure_ascii=False)}' for name in sorted(values))
        + "\n}"
        for section, values in msgspec.to_builtins(examples).items()
    ]
    return "{\n" + ",\n".join(sections) + "\n}\n"


def record():
    recorder = Recorder()
    with request_finished.connected_to(recorder.hear), tempfile.TemporaryDirectory() as folder:
        description = play_demos(recorder, folder)
        examples = recorder.found
        keep_valid(shipped.Examples.recorded(), examples, description)
        # From the samples and the tests, take only what is lacking.
        recorder.found = replace(examples, responses={}, problems={})
        read_frozen_samples(recorder, folder)
        tests = UntilRecorded(examples)
        if tests.missing() and sys.argv[1:]:
            pytest.main(["-q", *sys.argv[1:]], [tests])
    for operation, bodies in examples.requests.items():
        examples.requests[operation] = {g: b for g, b in bodies.items() if _first_of_its_kind(g, bodies)}
    shipped.FILE.write_text(one_to_a_line(examples), "utf-8")
    return f"Name some tests that reach {', '.join(tests.missing())}." if tests.missing() else None


if __name__ == "__main__":
    sys.exit(record())
