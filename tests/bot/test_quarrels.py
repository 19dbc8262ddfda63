import pytest

from projections.games import GAMES
from tests.support import bot
from tests.support.marks import one_and_the_rest_long

QUARRELSOME = {"open-dispute": 3, "add-statement": 3, "withdraw-dispute": 0.5, "rule-dispute": 12, "undo": 1}


class Meddler(bot.Bot):
    """Tries a correction and a rewind before it lets anything stand."""

    def _send(self, member, command, body):
        if body.get("verdict") == "stands":
            for verdict in self.random.sample(["corrected", "rewound", "rewound"], 3):
                ruling = self._audit(command, body | {"verdict": verdict})
                if outcome := self.attempt(member, command, ruling):
                    return outcome
        return super()._send(member, command, body)


@pytest.mark.parametrize("game", one_and_the_rest_long(GAMES))
def test_a_table_that_disputes_everything_keeps_every_property(new_table, monkeypatch, game):
    monkeypatch.setattr(bot, "WEIGHTS", bot.WEIGHTS | QUARRELSOME)
    monkeypatch.setattr(bot, "Bot", Meddler)
    table = new_table(game, gm_sees_hands=False)
    bot.play_checked(table, seed=2, commands=70)
    assert {event["data"]["verdict"] for event in table.events(type="DisputeRuled")} - {"stands"}
