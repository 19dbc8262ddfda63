from contextlib import closing

import pytest
from msgspec.structs import replace

from api.demo.stage import Refused
from domain import limits
from projections.games import GAMES
from projections.views.actions import ActionFinder
from tests.support import casts, dry_runs
from tests.support.bot import Bot
from tests.support.streams import Following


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


@pytest.mark.parametrize("command", ["change-settings", "correct", "amend-character"])
def test_an_offer_that_changes_nothing_names_the_real_cards_that_an_empty_hand_would_be_dealt(host, command):
    table = casts.seated(host, "hand-of-exhaustion", 1, "table")
    before = table.head
    table.gm("start-session", drawn={"sefa": ["2H", "3H", "4H"]})
    with closing(Following(table, "GM")) as stream:
        stream.check()
        table.gm("rewind", to=before)
        stream.check()
    dry_runs.check_actions_are_those_of_trials(table, "GM")
    offered = next(action for action in table.actions("GM") if action["command"] == command)
    table.gm(command, **offered["example"])
    assert table.count("sefa", "hand") == 3


class Unreadable:
    def __getattr__(self, name):
        pytest.fail(f"An offer that is kept between moves read `{name}` of a pile, a sheet or the table.")


def arrangement_alone(state):
    play, hidden = state.play, Unreadable()
    characters = {id: replace(each, sheet=hidden) for id, each in play.characters.items()}
    holdings = dict.fromkeys(play.holdings, hidden)
    parts = {"table": hidden, "reported": hidden, "real_decks": hidden}
    return replace(state, play=replace(play, characters=characters, holdings=holdings, **parts))


@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("game", GAMES)
def test_offers_that_are_kept_between_moves_read_no_pile_sheet_or_table(host, game, dealing):
    table, environment = host.table(game, dealing), host.ledger.environment
    bot = Bot(table, 1)
    bot.seat()
    table.gm("adjust-item", character="anas-hero", name="Rope", amount=1)
    for _ in range(4):
        for member in (table.members["GM"], table.members["Ana"]):
            reader, blind = (host.service.reader(table.campaign, member, None, None) for _ in range(2))
            vars(blind).update(
                whole_state=arrangement_alone(reader.whole_state), seen=arrangement_alone(reader.seen)
            )
            finder = ActionFinder(environment, reader, "full")
            found = {name: finder.actions_of(name) for name in finder.commands()}
            kept = {name: actions for name, actions in found.items() if finder.will_last(name)}
            finder = ActionFinder(environment, blind, "full")
            assert kept and kept == {name: finder.actions_of(name) for name in kept}
        bot.step()
