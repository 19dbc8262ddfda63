"""A campaign can be read at any position, even in the middle of a command."""

from importlib import import_module

import pytest

from api.demo.stage import Refused
from tests.support.bot import Bot
from tests.support.marks import long
from tests.support.properties import outlets

ODDS = {
    "fated-hand": {"card": "cleave"},
    "halcyon-aces": {"stat": "body", "dc": 12},
    "hand-of-exhaustion": {"target": 9},
    "worlds-that-remember": {},
}


def demo(host, game):
    table = host.table(game)
    import_module(f"api.demo.{game.replace('-', '_')}").play(table)
    table.join("Watcher", "spectator")
    return table


def bot_campaign(host, game, commands=40, seed=3, dealing="table"):
    bot = Bot(host.table(game, dealing=dealing), seed)
    bot.seat()
    for _ in range(commands):
        bot.step()
    return bot.table


def read_at(table, member, position, everything):
    """The table and the characters must be there. Anything else may be refused, but not fail."""
    characters = table.get(member, at=position)["characters"]
    for character in characters:
        table.get(member, f"/characters/{character}", at=position)
    reads = [("/odds", {"character": one, "at": position} | ODDS[table.game]) for one in characters]
    for path, query in [*reads, *(outlets(table, position) if everything else ())]:
        try:
            table.get(member, path, **query)
        except Refused as refusal:
            assert refusal.status < 500, (position, path, query)


@pytest.mark.parametrize("game", ODDS)
@pytest.mark.parametrize("play", [long(demo), bot_campaign])
def test_each_kind_of_moment_can_be_read(host, play, game):
    table = play(host, game)
    moments = {(event["command"]["name"], event["type"]): event["position"] for event in table.events()}
    for number, position in enumerate(moments.values()):
        read_at(table, ["GM", "Watcher"][number % 2], position, everything=number % 15 == 14)
