import pytest

from tests.support.bot import play_checked

SETTINGS = [
    {},
    {"new_session": "keep-hand", "gm_confirms": "nothing"},
    {"gm_sees_hands": False, "gm_confirms": "everything"},
]


@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("settings", SETTINGS, ids=lambda settings: "-".join(settings) or "defaults")
def test_random_play_keeps_every_promise(host, dealing, settings):
    play_checked(host.table("hand-of-exhaustion", dealing=dealing, **settings), seed=1, commands=40)
