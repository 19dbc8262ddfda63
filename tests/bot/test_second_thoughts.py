"""The bot's properties, at tables where people often pass, take a move back and mend a card."""

import pytest

from tests.support import bot
from tests.support.marks import long

SOUGHT = ("fated-hand.pass", "take-back", "mend-card")


class Hesitant(bot.Bot):
    def seat(self):
        super().seat()
        if self.table.game == "fated-hand":
            self.table.gm("set-gm-deck", deck="opposition")
            self.table.gm("add-unit", name="Ghoul")

    def step(self, check):
        super().step(check)
        for member in self.players:
            offered = self.table.get(member, "/actions")["actions"]
            for action in (action for action in offered if action["command"] in SOUGHT):
                if self.random.random() < 0.7 ** self.accepted[action["command"]]:
                    sent = self.attempt(member, action["command"], self._varied(action))
                    if sent and sent.types == ["RequestMade"]:
                        self.attempt("GM", "approve", {"request": sent.position})

    def _weight(self, action):
        """Play that opponents can answer comes first."""
        return super()._weight(action) * (5 if action["command"].endswith(".play") else 1)

    def _report_for_blocked(self, offered):
        for action in offered["blocked"][:1]:
            self.attempt("GM", "call-for-cards", {"command": action["command"], "body": action["example"]})
        super()._report_for_blocked(offered)


@pytest.mark.parametrize(
    ("game", "dealing", "expected"),
    [
        ("fated-hand", "table", {*SOUGHT, "call-for-cards"}),
        long("fated-hand", "server", {"fated-hand.pass", "take-back"}),
        long("halcyon-aces", "table", {"take-back", "mend-card"}),
        long("hand-of-exhaustion", "table", {"take-back", "mend-card"}),
        long("worlds-that-remember", "table", {"take-back", "mend-card"}),
    ],
)
def test_the_bots_properties_hold(host, monkeypatch, game, dealing, expected):
    monkeypatch.setattr(bot, "Bot", Hesitant)
    table = host.table(game, dealing, gm_sees_hands=False)
    assert expected <= bot.play_checked(table, seed=1, commands=70).accepted.keys()
    assert "approve" in [event["command"]["name"] for event in table.events(type="Rewound")]
