import re

import pytest
from flask import request
from openapi_spec_validator import validate

from api.demo.campaigns import play_demo
from api.http.openapi.names import pascal
from api.http.openapi.operations import operation_id, template
from api.schemas import parse
from domain.campaign.previews import PREVIEWED
from projections.games import GAMES
from tests.support.bot import Bot
from tests.support.openapi import JSON, Description, named
from tests.support.tables import Host

RECORD = "Record the examples again, with `python -m tests.support.examples`."


@pytest.fixture(scope="module")
def described(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("openapi") / "ledger.db", games=list(GAMES.values()))
    yield Description(host.client.get("/openapi.json").json)
    host.close()


def test_it_is_valid_openapi(described):
    assert described.document["openapi"].startswith("3.1.")
    validate(described.document)


def test_it_has_every_route_and_command(described, host):
    served = {
        (template(rule.rule), method.lower())
        for rule in host.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    }
    commands = "/v1/campaigns/{campaign}/commands/"
    served.remove((commands + "{name}", "post"))
    served |= {(commands + name, "post") for view in GAMES.values() for name in view.rulebook.commands}
    previews = "/v1/campaigns/{campaign}/previews/"
    served.remove((previews + "{name}", "post"))
    served |= {(previews + name, "post") for name in PREVIEWED}
    paths = described.document["paths"]
    assert {(path, method) for path in paths for method in paths[path] if path.startswith("/v1/")} == served
    assert [name for name, operation in described.operations.items() if not operation["summary"]] == []


def test_a_body_is_required_only_if_a_field_is(described):
    names = ("note", "create_campaign", "upload_deck", "undo", "create_fork")
    required = [described.operations[name]["requestBody"]["required"] for name in names]
    assert required == [True, True, True, False, False]


def test_component_names_are_plain_and_say_their_game(described):
    assert [name for name in described.schemas if not re.fullmatch("[A-Z][A-Za-z]{1,59}", name)] == []
    for game in GAMES:
        roles = {pascal(game) + role for role in ("Sheet", "Table", "Settings", "AddCharacterCommand")}
        assert roles <= described.schemas.keys()


def test_every_command_has_an_example_that_the_server_can_read(described):
    for game, view in GAMES.items():
        for name, kind in view.rulebook.commands.items():
            content = described.operations[operation_id(name)]["requestBody"]["content"][JSON]
            assert content.get("examples"), f"{name} has no example. {RECORD}"
            if example := content["examples"].get(game):
                parse(example["value"], kind)
                assert described.faults(content["schema"], example["value"]) == [], RECORD


def test_every_event_sheet_and_problem_has_an_example(described):
    events = {f"{name}Event" for view in GAMES.values() for name in view.rulebook.facts}
    wanted = events | {pascal(game) + role for game in GAMES for role in ("Sheet", "Table")}
    assert sorted(name for name in wanted if "examples" not in described.schemas[name]) == [], RECORD
    for response in described.document["components"]["responses"].values():
        for content in response.get("content", {}).values():
            assert content["examples"], response
            for example in content["examples"].values():
                assert described.faults(content["schema"], example["value"]) == [], RECORD


def test_every_example_fits_its_schema(described):
    for name, schema in described.schemas.items():
        for example in schema.get("examples", ()):
            assert described.faults(named(name), example) == [], f"{name}: {RECORD}"
    for name, operation in described.operations.items():
        content = operation["responses"][min(operation["responses"])].get("content", {}).get(JSON, {})
        assert "example" not in content or described.gives(name, content["example"]), f"{name}: {RECORD}"


def test_an_event_with_the_wrong_data_does_not_fit(described):
    (event,) = described.schemas["MemberAddedEvent"]["examples"]
    assert described.fits("Event", event)
    for wrong in ({"type": "CardBurned"}, {"data": event["data"] | {"role": 1}}, {"surprise": 1}):
        assert not described.fits("Event", event | wrong)


@pytest.mark.parametrize("game", GAMES)
def test_all_that_is_said_in_play_is_as_described(described, new_host, game):
    host, faults, checked = new_host(seed=1, games=list(GAMES.values())), [], set()

    @host.app.after_request
    def check(response):
        name = request.endpoint.rpartition(".")[2]
        if name in ("send_command", "preview_command"):
            name = "preview_" * (name == "preview_command") + operation_id(request.view_args["name"])
        checked.add(name)
        if str(response.status_code) not in described.operations[name]["responses"]:
            faults.append((name, response.status_code))
        accepted = response.status_code < 300
        if accepted and request.is_json and not described.takes(name, request.json):
            faults.append((name, request.json))
        if response.is_json:
            schema = described.response_schema(name) if accepted else named("Problem")
            faults.extend((name, fault) for fault in described.faults(schema, response.json))
        return response

    demo = play_demo(host.client, host.token, game)
    bot = Bot(host.table(game, "table", gm_sees_hands=False), seed=1)
    bot.seat()
    for _ in range(40):
        bot.step()
    for table in (demo, bot.table):
        for member in table.members:
            for view in ("", "/sessions", "/sessions/1/report", "/disputes", "/decks", "/me"):
                table.get(member, view)
            table.get(member, "/events", limit=1000)
            for character in table.get(member)["characters"]:
                table.get(member, f"/characters/{character}")
    assert faults == []
    assert len(checked) > 20
