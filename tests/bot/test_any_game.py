import pytest

from tests.support.bot import play_checked
from tests.support.marks import dealt_both_ways


@pytest.mark.parametrize(("gm_sees_hands", "dealing"), dealt_both_ways([True, False]))
def test_a_game_that_lives_only_in_the_tests_has_every_property(new_table, times, dealing, gm_sees_hands):
    table = new_table("high-card", dealing, gm_sees_hands=gm_sees_hands)
    bot = play_checked(table, seed=1, commands=times(100, 250))
    assert {"high-card.draw", "high-card.play", "high-card.rest", "approve"} <= bot.accepted.keys()
