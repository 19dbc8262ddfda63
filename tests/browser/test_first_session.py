"""What a new table is shown: where a move leaves the page, and what each person is told to do."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import link
from tests.support.casts import CLEAVE, seated
from tests.support.thumb import SMALL_PHONE


def test_a_player_who_scrolled_down_to_make_a_character_is_shown_their_hand(server, visit):
    table = server.table("fated-hand")
    table.join("Ana")
    table.gm("start-session")
    player = visit(link(server, table, "Ana"), SMALL_PHONE)
    player.do("Make a character", Name="Zoë")
    expect(player.hand.first).to_be_in_viewport(ratio=1)
    expect(player.region("Latest result")).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".toast")).to_have_count(0)


def test_only_ones_own_move_is_told_when_the_result_is_out_of_sight(server, visit):
    table = seated(server, "fated-hand", 1)
    table.gm("start-session")
    gm = visit(link(server, table), SMALL_PHONE)
    gm.menu("End the session")
    expect(gm.region("Latest result")).not_to_be_in_viewport()
    table.join("Ana")
    gm.submit()
    expect(gm.page.locator(".toast")).to_contain_text("Session 1 ends.")

    player = visit(link(server, table, "sefa"), SMALL_PHONE)
    player.is_live()
    player.region("Latest moves").get_by_role("listitem").last.scroll_into_view_if_needed()
    expect(player.region("Latest result")).not_to_be_in_viewport()
    table.gm("start-session")
    player.hears("Session 2 starts.")
    assert player.page.locator(".toast").count() == 0


def test_a_result_gives_its_breakdown_once(server, phone):
    table = seated(server, "fated-hand", 1, sheet={"deck": [CLEAVE | {"copies": 9}]})
    table.gm("start-session")
    sefa = phone.sit(table, "sefa")
    sefa.tap(sefa.card("Cleave"), "Burn")
    sefa.hears("Sefa burns Cleave")
    sefa.tap("Act, paying a card", sefa.card("Cleave"), "Might", "5", "Act, needing")
    expect(sefa.result.locator(".outcome")).to_contain_text("against 5")
    assert sefa.result.inner_text().count("Base 4 + Cleave 2") == 1


@pytest.mark.parametrize(
    ("game", "to_the_gm", "to_a_player"),
    [
        ("halcyon-aces", "Name a stat and a DC", "When the GM names a stat"),
        ("hand-of-exhaustion", "Name a target aloud", "The Guide names a target"),
        ("worlds-that-remember", "Start a Scene, and", "The GM starts one"),
    ],
)
def test_the_gm_and_a_player_are_each_told_their_own_first_step(server, phone, game, to_the_gm, to_a_player):
    table = seated(server, game, 1)
    table.gm("start-session")
    expect(phone.sit(table).step).to_contain_text(to_the_gm)
    expect(phone.sit(table, "sefa").step).to_contain_text(to_a_player)


def test_a_touch_screen_marks_no_button_as_hovered(server, visit):
    table = seated(server, "fated-hand", 1)
    gm = visit(link(server, table), SMALL_PHONE, has_touch=True, is_mobile=True)
    log = gm.page.get_by_role("button", name="Log", exact=True)
    background = "(node) => getComputedStyle(node).backgroundColor"
    before = log.evaluate(background)
    log.hover()
    assert log.evaluate(background) == before
