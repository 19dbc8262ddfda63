"""A table that is forever benching, preparing and trading."""

import pytest

from projections.games import GAMES
from tests.support import bot
from tests.support.casts import seated

OFTEN = {"bench": 2, "unbench": 6, "adjust-item": 0.5, "give-item": 0.6, "prepare": 2, "bring-in": 3}


@pytest.mark.long
@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("game", GAMES)
def test_the_bots_properties_hold(host, monkeypatch, game, dealing):
    monkeypatch.setattr(bot, "WEIGHTS", bot.WEIGHTS | OFTEN)
    table = seated(host, game, 2, dealing, gm_sees_hands=dealing == "server")
    assert {"bench", "unbench", "adjust-item", "prepare"} <= bot.play_checked(table, 1, 120).accepted.keys()
