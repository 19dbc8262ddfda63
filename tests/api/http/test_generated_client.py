"""openapi-python-client makes a client from the document, and that client plays."""

import importlib
import json
import subprocess
import sys

import pytest

from tests.support.server import HOST_TOKEN, Server

# The generator knows neither JSON Lines nor SVG, and its hooks only reformat.
FILES = dict.fromkeys(["application/x-ndjson", "image/svg+xml"], "application/octet-stream")
CONFIG = {"post_hooks": [], "content_type_overrides": FILES}


@pytest.mark.long
def test_a_generated_client_plays_a_turn(new_address, tmp_path, monkeypatch):
    with Server(new_address()) as server:
        (tmp_path / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
        (tmp_path / "config.json").write_text(json.dumps(CONFIG))
        options = "--path openapi.json --config config.json --meta none --output-path ledger_client"
        generate = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
        made = subprocess.run([*generate, "--fail-on-warning"], cwd=tmp_path, capture_output=True, text=True)
        assert made.returncode == 0, made.stdout + made.stderr
        monkeypatch.syspath_prepend(tmp_path)
        package, models = map(importlib.import_module, ["ledger_client", "ledger_client.models"])

        def call(token, operation, *path, **arguments):
            with package.AuthenticatedClient(server.url, token, httpx_args={"trust_env": False}) as client:
                module = importlib.import_module(f"ledger_client.api.{operation}")
                return module.sync(*path, client=client, **arguments)

        new = models.NewCampaign(name="Generated", game=models.GameId.HALCYON_ACES)
        campaign = call(HOST_TOKEN, "campaigns.create_campaign", body=new)
        gm, at = campaign.token, campaign.id
        ana = call(gm, "members.add_member", at, body=models.NewMember(name="Ana")).token
        ready = call(gm, "games.get_game", "halcyon-aces").ready_made[0].to_dict() | {"id": "kael"}
        kael = models.HalcyonAcesAddCharacterCommand.from_dict(ready)
        call(ana, "halcyon_aces.halcyon_aces_add_character", at, body=kael)

        stat = models.HalcyonAcesCheckCommandStat.BODY
        check = models.HalcyonAcesCheckCommand(character="kael", stat=stat, dc=9)
        assert call(ana, "halcyon_aces.halcyon_aces_check", at, body=check).code == "no-session"
        call(gm, "commands.start_session", at, body=models.StartSessionCommand(title="One"))
        call(ana, "halcyon_aces.halcyon_aces_check", at, body=check)
        seen = call(ana, "campaigns.get_table", at).characters["kael"]
        assert isinstance(seen.sheet, models.HalcyonAcesSheet)
        card = seen.piles["drawn"].cards[0]
        play = models.HalcyonAcesPlayCommand(character="kael", card=card.id)
        result = call(ana, "halcyon_aces.halcyon_aces_play", at, body=play, idempotency_key="turn-1")

        (played,) = [event for event in result.events if isinstance(event, models.CardPlayedEvent)]
        assert isinstance(played.data, models.HalcyonAcesCardPlayedData)
        assert played.data.card.id == card.id
        history = call(ana, "history.list_events", at).events
        assert [event.position for event in history] == list(range(1, result.position + 1))
