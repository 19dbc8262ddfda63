import pytest

from tests.support.bot import play_checked
from tests.support.marks import dealt_both_ways

SETTINGS = {
    "defaults": {},
    "hidden": {"gm_sees_hands": False, "gm_confirms": "everything"},
    "kept": {"new_session": "keep-hand", "gm_confirms": "nothing"},
}


@pytest.mark.parametrize(("settings", "dealing"), dealt_both_ways(SETTINGS))
def test_random_play_keeps_every_promise(host, times, dealing, settings):
    table = host.table("hand-of-exhaustion", dealing=dealing, **SETTINGS[settings])
    play_checked(table, seed=1, commands=times(40, 300))
