import pytest

from tests.support.bot import play_checked
from tests.support.marks import dealt_both_ways
from tests.support.worlds_that_remember import GAME

SETTINGS = {
    "defaults": {},
    "small-hands": {"ready_size": 2, "support_fatigue": 0, "gm_confirms": "nothing", "gm_sees_hands": False},
    "chosen": {"readying": "chosen", "gm_confirms": "everything", "downtime_removes": 2, "doom_segments": 2},
}


@pytest.mark.parametrize(("settings", "dealing"), dealt_both_ways(SETTINGS))
def test_the_bot_finds_no_fault(host, times, dealing, settings):
    play_checked(host.table(GAME, dealing=dealing, **SETTINGS[settings]), seed=1, commands=times(50, 300))


def tangle(table):
    """Conditions that set one another off, and a deck so small that it runs out in every refill."""
    conditions = [
        {
            "name": "Cough",
            "harm": True,
            "on_ready": [{"ready": 1}],
            "then_discard": True,
            "each_session": True,
        },
        {"name": "Dread", "on_ready": [{"trauma_check": True}, {"remove_condition": "dread"}, {"doom": 1}]},
        {"name": "Fury", "playable": True, "on_ready": [{"gain_condition": "cough"}, {"attention": 3}]},
        {"name": "Grief", "on_ready": [{"discard": 1}, {"ready_condition": "cough"}]},
        {"name": "Lame", "pressure": [{"die": "d4"}, {"die": "d12"}], "attention_at": 2},
    ]
    actions = [
        {"name": "Rush", "die": "d4", "copies": 2, "effects": [{"ready": 2}]},
        {"name": "Mourn", "effects": [{"gain_ready_condition": "grief"}]},
        {"name": "Rage", "effects": [{"gain_condition": "fury"}, {"scene_tag": "Loud"}]},
    ]
    deck = actions + [condition | {"kind": "condition"} for condition in conditions]
    table.gm("add-character", id="stray", name="Stray", deck=deck)
    return table


@pytest.mark.long
@pytest.mark.parametrize(("dealing", "readying"), [("server", "chosen"), ("table", "random")])
def test_the_bot_finds_no_fault_among_tangled_conditions(host, times, dealing, readying):
    play_checked(
        tangle(host.table(GAME, dealing=dealing, readying=readying)), seed=2, commands=times(80, 300)
    )
