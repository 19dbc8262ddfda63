"""Seats and their links: inviting, replacing a player, and holding several seats."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.browser import PHONE, link
from tests.support.server import Server


@pytest.mark.long
def test_a_player_is_replaced_from_the_list_of_members(server, visit):
    table = server.table("fated-hand")
    table.add("sefa", name="Sefa")
    table.add("odo", name="Odo " + "the Long-Winded " * 6)
    table.gm("add-character", name="Spare")
    table.join("Bo")
    old, new = visit(link(server, table, "sefa"), PHONE), visit(link(server, table, "Bo"), PHONE)
    expect(new.page.locator(".portrait strong")).to_have_text(["Brannoch", "Ilvane", "Someone new"])

    gm = visit(f"{link(server, table)}&view=campaign", PHONE)
    gm.press("Hand over Sefa")
    expect(gm.dialog.get_by_role("radio")).to_have_count(3)
    gm.send()
    assert table.events(type="CharacterAssigned") == []
    gm.pick("Bo")
    gm.submit()
    expect(new.seat).to_contain_text("Sefa")
    gm.press("Hand over Spare")
    gm.pick("odo")
    gm.submit()
    assert table.player_of("spare") == "odo"
    gm.press("Revoke: sefa")
    gm.submit()
    expect(old.page.get_by_role("alert")).to_contain_text("revoked or replaced")
    expect(old.page.locator("main")).to_have_attribute("inert", "")
    assert gm.fits()


def test_an_invitation_is_not_lost_and_does_not_displace_the_gm(server, visit):
    table = server.table("fated-hand")
    gm = visit(f"{link(server, table)}&view=campaign")
    gm.press("Invite someone")
    gm.fill("Their name", "Ana")
    gm.send()
    invitation = gm.dialog.get_by_label("Invitation link").input_value()
    gm.page.mouse.click(2, 2)
    gm.press("Close")
    gm.press("Show link: Ana")
    expect(gm.dialog.get_by_label("Invitation link")).to_have_value(invitation)

    for address, name in ((invitation, "Ana"), (f"{server.url}/#campaign={table.id}", "GM")):
        tab = gm.context.new_page()
        tab.goto(address)
        expect(tab.locator(".title")).to_contain_text(f"· {name}")


def test_a_tap_on_a_message_goes_no_further(server, visit):
    gm = visit(f"{link(server, server.table('fated-hand'))}&view=campaign", PHONE)
    gm.download("↓ Checkpoint")
    # Playwright refuses to click a thing that another element would take the click for.
    gm.page.get_by_text("Saved A test (checkpoint).txt").click(timeout=2000)
    expect(gm.page.locator(".toast")).to_have_count(0)


@pytest.mark.long
def test_the_demos_first_link_opens_any_seat(visit, tmp_path):
    with Server(tmp_path / "demo.db", "--demo") as server:
        visitor = visit(server.output.splitlines()[0].split()[-1], PHONE)
        expect(visitor.page.locator("main a.button")).to_have_count(16)
        with visitor.context.expect_page() as opened:
            visitor.region("The Salt Road").get_by_role("link", name="Ana Kael").click()
        expect(opened.value.locator(".title")).to_have_text(re.compile("^The Salt Road.* · Ana$"))
        assert "demo=" not in visitor.page.url
        assert serious_faults(visitor) == []
