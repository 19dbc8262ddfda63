from importlib import import_module

import pytest

from api.demo.dispute import settle_a_dispute
from api.demo.stage import Stage
from projections.games import GAMES


@pytest.mark.parametrize("game", [presentation.game.id for presentation in GAMES.values()])
def test_a_demo_gains_a_settled_dispute_and_its_play_is_as_it_was(host, game):
    script = import_module(f"api.demo.{game.replace('-', '_')}")
    stage = Stage(host.client, host.token, game, script.NAME)
    script.play(stage)
    play = host.ledger.campaigns.get(stage.id).state.play
    settle_a_dispute(stage)
    assert host.ledger.campaigns.get(stage.id).state.play == play
    number = stage.get("GM", "/disputes")["disputes"][-1]["number"]
    dispute = stage.get("GM", f"/disputes/{number}", **{"as": "public"})
    moment = dispute["evidence"]["events"][0]
    assert (dispute["status"], len(dispute["statements"])) == ("settled", 1)
    assert moment["text"] in dispute["claim"]
    assert moment["actor"] == dispute["opened"]["member"]
    assert dispute["evidence"]["rules"][0]["id"] in dispute["ruling"]["text"]
