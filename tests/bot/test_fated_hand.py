import pytest

from tests.support.bot import play_checked
from tests.support.fated_hand import EXCEPTIONS
from tests.support.marks import dealt_both_ways

SETTINGS = [
    {},
    {"burn_commits": False, "recycle_exhausts": 3, "gm_confirms": "everything"},
    {"conditions": False, "recycle_exhausts": 0, "gm_confirms": "nothing", "gm_sees_hands": False},
]


@pytest.mark.parametrize(("seed", "dealing"), dealt_both_ways(range(len(SETTINGS))))
def test_the_bots_properties_hold(host, dealing, seed):
    bot = play_checked(host.table("fated-hand", dealing=dealing, **SETTINGS[seed]), seed=seed, commands=60)
    assert bot.accepted["fated-hand.resolve"] + bot.accepted["fated-hand.pass"]


@pytest.mark.long
@pytest.mark.parametrize("dealing", ["server", pytest.param("table", marks=pytest.mark.long)])
def test_they_hold_for_cards_with_other_timings_and_costs(host, times, dealing):
    table = host.table("fated-hand", dealing=dealing, gm_sees_hands=False)
    table.add("stray", deck=EXCEPTIONS, hand_size=9)
    table.gm("set-gm-deck", deck=EXCEPTIONS, hand_size=9)
    table.gm("add-unit", name="Ghoul")
    table.gm("assign-character", character="stray")
    assert play_checked(table, seed=1, commands=times(40, 400)).accepted["fated-hand.play"]
