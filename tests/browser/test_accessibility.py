"""axe-core finds nothing serious, and nothing is wider than the screen."""

from itertools import chain

import pytest

from tests.support import tour
from tests.support.accessibility import serious_faults
from tests.support.browser import LAPTOP, PHONE, link


def faults_by_stop(visitor, stops):
    return {stop: faults for stop in stops if (faults := serious_faults(visitor))}


def test_the_screens_on_a_phone(server, visit):
    table, gm = tour.demo_table(server, "worlds-that-remember"), visit(server.url, PHONE)
    assert faults_by_stop(gm, tour.screens(gm, server, table)) == {}

    gm.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.split()[1] for fault in serious_faults(gm)] == ["button-name"]


@pytest.mark.long
@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("game", tour.GAMES)
def test_every_screen_and_dialog(server, visit, game, size):
    table, gm = tour.demo_table(server, game), visit(server.url, size)
    stops = chain(["way in"], tour.screens(gm, server, table), tour.dialogs(gm))
    faults = faults_by_stop(gm, stops)
    table.join("Newcomer")
    for member in (list(table.members)[1], "Newcomer"):
        player = visit(link(server, table, member), size)
        player.is_live()
        faults |= faults_by_stop(player, [f"{member}'s table"])
    assert faults == {}
