"""Whatever people type, and the server accepts, can be exported, verified and imported."""

import pytest

from projections.games import GAMES
from tests.support.bot import Bot
from tests.support.properties import check_portable

AWKWARD = ["😀 ａ", "a\0b\x1f\x7f", '"\\/\u2028\r\n', "\ufeffé\u202e", " \U0010ffff\uffff "]
ENDINGS = ("end-session", "retire-character", "rewind", "undo", "bench", "close-campaign")


def is_free_text(field):
    return "maxLength" in field and "format" not in field and field.get("pattern", r"\S") == r"\S"


class AwkwardBot(Bot):
    """It fills in every field that takes free text."""

    def _varied(self, action):
        body = super()._varied(action)
        for name, field in self.schemas[action["command"]]["properties"].items():
            if name == "extras":
                body[name] = {words: words for words in AWKWARD if max(words) <= "\uffff"}
            elif is_free_text(field) and name not in action["choices"]:
                body[name] = (self.random.choice(AWKWARD) * field["maxLength"])[: field["maxLength"]]
        return body


@pytest.mark.parametrize("game", GAMES)
def test_awkward_text_in_any_command_is_portable(host, times, game):
    table = host.table(game)
    bot = AwkwardBot(table, seed=1)
    bot.seat()
    table.gm("start-session")
    actions = {action["command"]: action for action in table.actions("GM")}
    for command in sorted(actions, key=lambda name: name in ENDINGS):
        bot.attempt("GM", command, bot._varied(actions[command]))
    assert {"note", "amend-character", "open-dispute", "cut-deck"} <= bot.accepted.keys()
    for _ in range(times(0, 200)):
        bot.step()
    check_portable(table)
