import pytest

from domain.cards.playing_cards import STANDARD_DECK
from tests.support.bot import play_checked
from tests.support.halcyon_aces import add_enemy, hero, leave_only
from tests.support.marks import dealt_both_ways

PERKS = ["second-wind", "iron-will", "resonant-soul", "efficient-fighter", "arcane-battery"]
SETTINGS = {
    "defaults": {},
    "generous": {"critical_on": "ace", "short_rest_heals": 100, "gm_confirms": "nothing"},
    "harsh": {
        "critical_on": "never",
        "breather_returns": "half",
        "short_rest_heals": 0,
        "resonant_soul": "cycles-only",
        "gm_confirms": "everything",
        "gm_sees_hands": False,
    },
}


@pytest.mark.parametrize(("settings", "dealing"), dealt_both_ways(SETTINGS))
def test_the_bot_finds_nothing_wrong(host, times, dealing, settings):
    table = host.table("halcyon-aces", dealing=dealing, **SETTINGS[settings])
    # Full decks would outlast the run, so two start nearly spent, and one stays so through any rest.
    table.gm("add-character", id="ash", name="Ash", **hero(perks=PERKS, star_sign="comet"))
    table.gm("add-character", id="wisp", name="Wisp", **hero())
    table.gm("amend-character", character="wisp", remove_cards=list(STANDARD_DECK)[1:])
    add_enemy(table)
    leave_only(table, "AC 2S 5C 9D", "ash")
    leave_only(table, "AC 3H 8S", "gm")
    table.gm("start-session")
    drawn = {"ash": ["9D"], "wisp": ["AS"], "gm": ["8S"]} if dealing == "table" else {}
    table.gm("start-combat", drawn=drawn)
    bot = play_checked(table, seed=len(settings + dealing), commands=times(60, 300))
    assert bot.accepted["halcyon-aces.play"]
