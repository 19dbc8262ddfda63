"""What a GM does between sessions: advancing a character, and replacing a player."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, link

ATTRIBUTES = {"might": 4, "agility": 2, "wits": 2, "presence": 3, "essence": 1}


def test_an_amendment_starts_from_the_sheet(server, visit):
    table = server.table("fated-hand")
    table.add("sefa", attributes=ATTRIBUTES)
    gm = visit(link(server, table))
    expect(gm.page.locator(".facts")).to_have_text("SessionNonePlayFreeform")
    gm.unfold("Amend, and more")
    gm.press("Amend")
    gm.dialog.get_by_label("Might").press("ArrowUp")
    gm.submit()
    assert table.sheet("sefa")["base"] == ATTRIBUTES | {"might": 5}


def test_a_player_is_replaced_from_the_list_of_members(server, visit):
    table = server.table("fated-hand")
    table.add("sefa", name="Sefa")
    table.join("Bo")
    old, new = visit(link(server, table, "sefa"), PHONE), visit(link(server, table, "Bo"), PHONE)
    expect(new.page.locator(".portrait strong")).to_have_text(["Brannoch", "Ilvane", "Someone new"])

    gm = visit(f"{link(server, table)}&view=campaign", PHONE)
    gm.press("Hand over Sefa")
    gm.pick("Bo")
    gm.submit()
    expect(new.seat).to_contain_text("Sefa")
    gm.press("Revoke: sefa")
    gm.submit()
    expect(old.page.get_by_role("alert")).to_contain_text("revoked")
    expect(old.page.locator("main")).to_have_attribute("inert", "")
    assert gm.fits()
