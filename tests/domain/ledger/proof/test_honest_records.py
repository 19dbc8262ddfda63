"""Whatever is really played verifies, from every viewpoint, and moves to another server."""

import pytest
import rfc8785

from tests.support import checker
from tests.support.archives import Forgery, export, export_full, fork, imported, verify, verify_stored
from tests.support.bot import Bot
from tests.support.marks import dealt_both_ways
from tests.support.tables import ALL_GAMES


def play(bot, commands):
    for _ in range(commands):
        bot.step()


def bot_at(table, seed, players):
    bot = Bot(table, seed)
    bot.players = players
    return bot


@pytest.mark.parametrize(("game", "dealing"), dealt_both_ways(each.game.id for each in ALL_GAMES))
def test_random_play_verifies_through_unsealing_forks_and_a_move(new_host, game, dealing):
    table = new_host(seed=2).table(game, dealing, gm_sees_hands=game != "fated-hand")
    bot = Bot(table, seed=3)
    bot.seat()
    play(bot, 70)
    table.gm("unseal", **{"from": table.head // 3, "through": table.head * 2 // 3})
    table.gm("rewind", to=bot.boundaries[40])
    play(bot, 20)
    branch = fork(table, at=table.head - 9)
    play(bot_at(branch, 4, bot.players), 20)
    moved = imported(branch, new_host(seed=5), export_full(branch))
    play(bot_at(moved, 6, bot.players), 20)

    for each in (table, moved):
        views = [verify(export(each, member)) for member in ("GM", "Ana", "Watcher")]
        assert [(findings.failures, findings.undecided) for findings in views] == [([], [])] * 3
        assert len({findings.root for findings in views}) == 1
        stored = verify_stored(each, each.host.service.signer().public)
        assert (stored.failures, stored.root) == ([], views[0].root)
    text = export_full(table)
    whole = verify(text)
    assert whole.failures == []
    assert whole.shuffles.sealed == whole.draws.sealed == whole.picks.sealed == whole.rolls.sealed == 0
    assert whole.moves.verified > whole.moves.sealed == 0
    derived = checker.check(text)
    assert [derived[use] for use in ("shuffle", "pick", "roll")] == [
        tally.verified for tally in (whole.shuffles, whole.picks, whole.rolls)
    ]
    checker.check(export_full(moved))
    lines = text.encode().split(b"\n")[1:-2]
    assert [rfc8785.dumps(event) for event in Forgery(text).events] == lines
