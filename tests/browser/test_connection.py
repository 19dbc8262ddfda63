"""A lost connection is shown, and ends with nothing lost or done twice."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import link
from tests.support.marks import long


@pytest.fixture
def table(server):
    table = server.table("fated-hand")
    table.add("sefa")
    table.gm("start-session")
    return table


def notes(table):
    return [event["data"]["text"] for event in table.events() if event["command"]["name"] == "note"]


def write_note(player, text):
    player.press("Write a note")
    player.fill("Text", text)
    player.send()


@pytest.mark.parametrize("reloads", [False, long(True)])
def test_a_move_whose_answer_is_lost_is_made_once(server, table, visit, reloads):
    player = visit(link(server, table, "sefa"))
    keys, cut = [], [True]

    def lose_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        if cut[0]:
            route.fetch()
            route.abort()
        else:
            route.continue_()

    player.page.route("**/commands/note", lose_answer)
    write_note(player, "Only once")
    expect(player.page.locator("div.banner")).to_contain_text("Your move is kept")
    with player.page.expect_response("**/commands/note"):
        if reloads:
            player.page.reload()
        cut[0] = False
    expect(player.page.locator("dialog")).to_have_count(0)
    expect(player.page.locator("div.banner")).to_be_empty()
    assert len(keys) > 1
    assert len(set(keys)) == 1
    assert notes(table) == ["Only once"]


@pytest.mark.long
def test_a_late_refusal_is_shown_though_its_form_was_closed(server, table, visit):
    player, held = visit(link(server, table, "sefa")), []
    player.page.route("**/commands/*.act", lambda route: held.append(route))
    player.press("Do something trivial")
    player.press("More options")
    player.send()
    expect(player.dialog).to_contain_text("Still sending")
    player.press("Close")
    table.gm("end-session")
    held[0].continue_()
    expect(player.dialog.get_by_role("alert")).to_contain_text("session")


def test_the_page_outlasts_the_server(server, table, visit):
    player = visit(link(server, table, "sefa"))
    reader = visit(link(server, table, "sefa"))
    player.is_live()
    reader.is_live()
    server.kill()
    reader.go("Sessions")
    expect(reader.page.locator("main")).to_contain_text("cannot be reached")
    expect(player.page.locator(".connection")).to_have_text("Offline")
    write_note(player, "Sent in the dark")
    server.start()
    table.gm("note", text="Back again")
    player.hears("Back again")
    player.hears("Sent in the dark")
    player.is_live()
    expect(reader.page.get_by_role("heading", name="Session 1")).to_be_visible()
    assert sorted(notes(table)) == ["Back again", "Sent in the dark"]


@pytest.mark.parametrize(
    ("screen", "text"),
    [("Replay", "Sefa draws"), long("Campaign", "cardledger")],
)
def test_a_screen_that_could_not_be_read_fills_in_by_itself(server, table, visit, screen, text):
    player = visit(link(server, table, "sefa"))
    player.is_live()
    player.page.route("**/v1/**", lambda route: route.abort())
    player.go(screen)
    expect(player.page.locator("main")).to_contain_text("cannot be reached")
    player.page.unroute("**/v1/**")
    expect(player.page.locator("main")).not_to_contain_text("cannot be reached")
    expect(player.page.locator("main")).to_contain_text(text)
