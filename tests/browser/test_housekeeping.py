"""Renaming, closing, erasing and deleting, on a phone."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, link


def test_a_player_erases_a_note_and_then_leaves(server, visit):
    table = server.table("hand-of-exhaustion")
    table.join("Ана")
    table.send("Ана", "note", text="Ring me on 555 0100")
    player, gm = visit(link(server, table, "Ана"), PHONE), visit(link(server, table))
    gm.hears("555 0100")
    player.go("Replay")
    player.region("Log").get_by_text("555 0100").click()
    player.press("Erase its text")
    player.submit()
    expect(player.region("Log")).not_to_contain_text("555 0100")
    gm.hears("[erased]")
    player.go("Campaign")
    player.press("Leave, and be forgotten")
    player.pick("I understand that this cannot be undone")
    player.submit()
    expect(player.page.get_by_role("heading", name="Getting in")).to_be_visible()
    expect(gm.page.locator("body")).not_to_contain_text("Ана")


def test_a_gm_renames_and_closes_and_the_host_deletes(server, visit):
    table = server.table("hand-of-exhaustion")
    table.join("Ana")
    gm, player = visit(link(server, table), PHONE), visit(link(server, table, "Ana"), PHONE)
    gm.go("Campaign")
    gm.do("Rename the campaign", Name="灰の道")
    gm.do("Rename: Ana", **{"New name": "Anya"})
    expect(player.page.locator(".title")).to_contain_text("灰の道Hand of Exhaustion · Anya")
    gm.do("Close the campaign", Notice="We play at the club now.")
    expect(player.page.get_by_role("alert").first).to_contain_text("We play at the club now.")
    gm.press("Reopen the campaign")
    expect(player.page.get_by_text("This campaign is closed")).to_have_count(0)
    host = visit(f"{server.url}/#host={table.tokens['host']}", PHONE)
    host.press("Delete 灰の道")
    host.fill("Type its name to confirm", "灰")
    host.send()
    expect(host.dialog).to_contain_text("Nothing was deleted")
    host.fill("Type its name to confirm", "灰の道")
    host.submit()
    expect(host.page.get_by_text("灰の道")).to_have_count(0)
    expect(player.page.get_by_role("alert").first).to_contain_text("deleted")
