import pytest

from api.demo.stage import Refused
from domain import limits
from projections.games import GAMES
from tests.support import casts, dry_runs


def test_the_actions_can_be_read_a_character_at_a_time(host):
    table = casts.fated_round(host, players=2, units=1)
    whole = table.actions("GM")
    for typed, ids in {
        "sefa": ["sefa"],
        "Wren Halloway": ["wren"],
        "ghoul": ["ghoul"],
        "gm": ["gm", None],
    }.items():
        part = table.get("GM", "/actions", character=typed)["actions"]
        assert part and part == [action for action in whole if action["character"] in ids]
    with pytest.raises(Refused, match="no character nobody"):
        table.get("GM", "/actions", character="nobody")


@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("game", GAMES)
def test_dry_runs_offer_what_trials_do_when_a_limit_is_reached(host, monkeypatch, game, dealing):
    table = casts.seated(host, game, 2, dealing)
    for limit in ("PREPARED", "CHARACTERS", "WAITING_REQUESTS", "ITEMS_AT_TABLE"):
        before = [table.actions(member) for member in ("GM", "sefa")]
        monkeypatch.setattr(limits, limit, 0)
        assert before != [table.actions(member) for member in ("GM", "sefa")]
        for member in ("GM", "sefa"):
            dry_runs.check_actions_are_those_of_trials(table, member)
