import pytest

from tests.support.bot import play_checked

SETTINGS = [
    {},
    {"burn_commits": False, "recycle_exhausts": 3, "gm_confirms": "everything"},
    {"conditions": False, "recycle_exhausts": 0, "gm_confirms": "nothing", "gm_sees_hands": False},
]


@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("seed", range(len(SETTINGS)))
def test_the_bots_properties_hold(host, dealing, seed):
    bot = play_checked(host.table("fated-hand", dealing=dealing, **SETTINGS[seed]), seed=seed, commands=60)
    assert bot.accepted["fated-hand.resolve"] + bot.accepted["fated-hand.pass"]
