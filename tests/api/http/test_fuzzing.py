"""Schemathesis, on a played campaign of each game."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from api.demo.campaigns import play_demo
from api.demo.stage import Refused
from projections.games import GAMES
from tests.support.marks import one_and_the_rest_long
from tests.support.receivers import Receiver, subscribe
from tests.support.server import HOST_TOKEN, ROOT, RemoteClient, Server

# A body that fits the schema may still break a rule between its fields, so acceptance is not checked.
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
]
CONFIG = """
[parameters]
"path.campaign" = "{campaign}"
"path.member" = "{spare}"
"path.character" = "{character}"
"path.game" = "{game}"

[checks.negative_data_rejection]
expected-statuses = [400, 404, 405, 409, 413, 415, 422, 429]

[[operations]]
include-operation-id = "test_webhook"
parameters = {{ "path.webhook" = "{tested}" }}

[[operations]]
include-operation-id = "delete_webhook"
parameters = {{ "path.webhook" = "{deleted}" }}

# It can learn a campaign's name, or set it, so it is given another campaign to delete.
[[operations]]
include-operation-id = "delete_campaign"
parameters = {{ "path.campaign" = "{doomed}" }}
headers = {{ Authorization = "Bearer {host}" }}

[[operations]]
include-path-regex = "^/v1/(campaigns(/import)?|keys.*)$"
headers = {{ Authorization = "Bearer {host}" }}

[[operations]]
exclude-operation-id = "delete_campaign"
exclude-path-regex = "^/v1/(campaigns(/import)?|keys.*)$"
headers = {{ Authorization = "Bearer {gm}" }}
"""


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    # With no room for a stream, one that would never end is refused after every other check.
    limits = {"CARDLEDGER_MAX_STREAMS": "0", "CARDLEDGER_AUTH_FAILURE_LIMIT": "0"}
    limits["CARDLEDGER_WEBHOOK_ORIGINS"] = receiver.origin
    with Server(tmp_path_factory.mktemp("fuzzing") / "ledger.db", **limits) as server:
        yield server


def aim_at(server, stage):
    characters = stage.get("GM")["characters"]
    piles = [pile for character in characters.values() for pile in character["piles"].values()]
    formats = {
        "character": list(characters),
        "member": [id for name, id in stage.members.items() if name != "GM"],
        "card": sorted({card["id"] for pile in piles for card in pile.get("cards", ())}) or ["AS"],
    }
    headers = {"Authorization": f"Bearer {stage.tokens['GM']}"}
    return {"url": server.url + stage.path, "headers": headers, "formats": formats, "position": stage.head}


@pytest.mark.parametrize("game", one_and_the_rest_long(GAMES))
def test_schemathesis_finds_no_error_and_no_mismatch(server, receiver, game, tmp_path, times, pytestconfig):
    stage = play_demo(RemoteClient(server.http), HOST_TOKEN, game)
    with suppress(Refused):
        stage.send("GM", "start-session")
    spare = stage.join("Spare", "spectator")
    target = aim_at(server, stage)
    pinned = {"campaign": stage.id, "spare": spare, "character": target["formats"]["character"][0]}
    target["formats"]["uri"] = [receiver.url]
    pinned |= {use: subscribe(stage, "GM", receiver, "my-turn")["id"] for use in ("tested", "deleted")}
    pinned["doomed"] = server.table(game).id
    config = CONFIG.format(**pinned, game=game, host=HOST_TOKEN, gm=stage.tokens["GM"])
    (tmp_path / "schemathesis.toml").write_text(config)
    options = {
        "exclude-path-regex": "/commands/({})[.]".format("|".join(set(GAMES) - {game})),
        "checks": ",".join(CHECKS),
        "phases": times("examples,fuzzing", "examples,coverage,fuzzing"),
        "max-examples": times(2, 20),
        "seed": pytestconfig.getoption("--fault-seed"),
        "generation-database": "none",
        "suppress-health-check": "all",
        "warnings": "off",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--no-shrink"]
    environment = os.environ | {
        "PYTHONPATH": str(ROOT),
        "SCHEMATHESIS_HOOKS": "tests.support.fuzzing",
        "CARDLEDGER_TEST_FUZZ_TARGET": json.dumps(target),
        "NO_PROXY": "127.0.0.1",
    }
    command += [f"--{name}={value}" for name, value in options.items()]
    ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    print(ran.stdout, ran.stderr)
    assert ran.returncode == 0, [line for line in server.output.splitlines() if not line.startswith("{")]
    sent = stage.get("GM", "/events", after=target["position"], limit=1000)["events"]
    assert len({event["command"]["name"] for event in sent}) >= 8, "The requests never reached the rules."
    assert "Traceback" not in server.output
