"""Keys on the page, the shared screen, and a page that lives on its stream alone."""

import pytest
from playwright.sync_api import expect

from tests.support import fated_hand
from tests.support.browser import PHONE, link

TV = {"width": 1920, "height": 1080}


def in_play(server):
    table = server.table("fated-hand")
    table.add("kael")
    table.gm("start-session")
    table.gm("start-round")
    return table


def test_a_shared_screen_shows_public_play_with_no_controls_until_its_key_is_revoked(server, visit):
    table = in_play(server)
    gm = visit(link(server, table), PHONE)
    gm.go("Campaign")
    gm.press("Make a key")
    gm.fill("Its name, which the table sees", "The TV")
    gm.send()
    screen = visit(gm.page.get_by_label("Link for a stream").input_value(), TV, tapped=True).page
    expect(screen.locator("main")).to_contain_text("Kael")
    table.send("kael", "note", text="For your eyes only", audience="gm")
    table.gm("note", text="The river rises")
    expect(screen.locator("main")).to_contain_text("The river rises")
    received = screen.evaluate("received.join()")
    assert "your eyes" not in received
    assert f'"{table.cards("kael")[0]["id"]}"' not in received
    expect(screen.locator("button, a, input, select, summary")).to_have_count(0)
    assert screen.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    assert screen.evaluate("parseFloat(getComputedStyle(document.querySelector('.moves li')).fontSize)") > 30
    gm.press("Close")
    gm.press("Revoke the key The TV")
    gm.submit()
    expect(screen.locator("main")).to_contain_text("key has ended")


def test_many_requests_leave_the_characters_and_the_moves_on_a_shared_screen(server, visit):
    table = in_play(server)
    for number in range(8):
        table.send("kael", "adjust-item", character="kael", name=f"Gem {number}", amount=1)
    table.key("GM", "public")
    screen = visit(link(server, table, "public"), TV).page
    hidden = len(table.get("GM")["waiting_for"]) - 2
    expect(screen.locator(".waits li").last).to_contain_text(f"And {hidden} more.")
    expect(screen.locator(".token").last).to_be_in_viewport(ratio=1)
    expect(screen.locator(".moves li").first).to_be_in_viewport(ratio=1)


def test_the_page_fetches_nothing_after_a_move(server, visit):
    table = in_play(server)
    pages = [visit(link(server, table, member)) for member in ("kael", "GM")]
    asked = []
    for visitor in pages:
        visitor.is_live()
        visitor.page.wait_for_timeout(300)
        visitor.page.on(
            "request", lambda request: asked.append(f"{request.method} {request.url.split('/')[-1]}")
        )
    pages[0].move("Activate")
    table.gm("note", text="Noted")
    for visitor in pages:
        visitor.hears("Noted")
    assert asked == ["POST fated-hand.activate"]


def test_the_host_gives_a_link_that_only_starts_campaigns(server, visit):
    host = visit(f"{server.url}/#host={in_play(server).tokens['host']}", PHONE)
    host.press("Make a link")
    host.fill("Whom it is for", "Thursday's GM")
    host.send()
    gm = visit(host.page.get_by_label("Their link", exact=True).input_value(), PHONE)
    gm.page.get_by_label("Campaign name").fill("Thursdays")
    expect(gm.page.get_by_text("On this server")).to_have_count(0)
    gm.press("Create the campaign")
    expect(gm.page.get_by_role("heading", name="Thursdays")).to_be_visible()


@pytest.mark.long
def test_a_shared_screen_drops_the_erased_words_of_a_result_from_long_ago(server, visit):
    table = fated_hand.ambush(server.table)
    table.do("kael", "act", description="As Jo taught me", pay=["feint"])
    table.gm("resolve")
    table.key("GM", "public")
    screen = visit(link(server, table, "public"), TV).page
    result = screen.get_by_role("region", name="Latest result")
    expect(result).to_contain_text("As Jo taught me")
    for number in range(40):
        table.gm("note", text=f"Note {number}")
    expect(screen.locator("main")).to_contain_text("Note 39")
    table.gm("erase-member", member=table.members["kael"])
    expect(result).to_contain_text("[erased]")


@pytest.mark.long
def test_a_key_that_was_tried_in_the_same_browser_does_not_take_the_seat_with_it(server, visit):
    table = in_play(server)
    key, gm = table.key("GM", "full"), visit(link(server, table))
    gm.is_live()
    tab = gm.context.new_page()
    tab.goto(link(server, table, "full"))
    expect(tab.locator(".connection")).to_have_text("Live")
    table.request("GM", "DELETE", f"{table.path}/keys/{key}")
    tab = gm.context.new_page()
    tab.goto(f"{server.url}/#campaign={table.id}")
    expect(tab.locator(".connection")).to_have_text("Live")
