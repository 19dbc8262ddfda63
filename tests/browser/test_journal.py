"""The journal, search and the campaign's report, on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, link

STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}


@pytest.fixture
def table(server):
    table = server.table("fated-hand")
    for id in ("sefa", "odo"):
        table.add(id, deck=[{"name": "Épée", "copies": 8, "burn": STRIP}])
    table.gm("start-session", title="The ford")
    table.do("sefa", "burn", card=table.cards("sefa")[0]["id"])
    return table


def search(visitor, words):
    visitor.page.get_by_label("Search the campaign").fill(words)
    visitor.press("Search")


def test_a_whisper_is_revealed_found_and_reported(server, table, visit):
    gm = visit(f"{link(server, table)}&view=journal", PHONE)
    gm.press("Write a page")
    gm.fill("Title", "The lantern")
    gm.fill("Text", "It is **cursed**. <img src=x> [Map](javascript:alert(1))")
    gm.pick("Chosen members")
    gm.pick("sefa")
    gm.submit()
    page = gm.page.get_by_role("article", name="The lantern")
    expect(page.locator("strong")).to_have_text("cursed")
    expect(page.locator(".prose :is(img, a)")).to_have_count(0)
    assert table.get("sefa", "/pages/1")["title"] == "The lantern"

    odo = visit(f"{link(server, table, 'odo')}&view=journal&q=LANTERN", PHONE, tapped=True)
    expect(odo.region("Pages found")).to_contain_text("No page has")
    gm.press("Revise")
    gm.fill("Text", "It is warm.")
    gm.fill("Recap of session", 1)
    gm.pick("The whole table")
    gm.submit()
    odo.region("Pages found").get_by_role("link", name="The lantern").click()
    odo.page.get_by_role("link", name="Session 1").click()
    expect(odo.region("Recaps")).to_contain_text("It is warm.")
    assert "cursed" not in str(odo.received())
    gm.unfold("Earlier revisions")
    gm.page.get_by_role("link", name="As of event").click()
    expect(page).to_contain_text("cursed")

    odo.page.get_by_role("link", name="Report of all sessions").click()
    expect(odo.character("Sefa").get_by_role("img", name="Cards used. Session 1: 1")).to_be_visible()
    assert "Épée" in odo.download("↓ Markdown").read_text()
    odo.go("Journal")
    search(odo, "sefa epee")
    expect(odo.region("Events found")).to_contain_text("Sefa burns Épée")
    assert gm.fits() and odo.fits()


@pytest.mark.long
def test_no_words_are_lost_to_a_closed_form_or_to_another_writer(server, table, visit):
    table.send("sefa", "write-page", title="Our debts", text="None.")
    sefa = visit(f"{link(server, table, 'sefa')}&view=journal", PHONE)
    sefa.press("Revise")
    sefa.fill("Text", "Ten crowns.")
    sefa.page.reload()
    table.gm("write-page", page=1, title="Our debts", text="A horse.")
    sefa.press("Revise")
    expect(sefa.dialog.get_by_label("Text", exact=True)).to_have_value("Ten crowns.")
    sefa.send()
    expect(sefa.dialog.get_by_role("alert")).to_contain_text("GM revised this page meanwhile")
    expect(sefa.dialog).to_contain_text("A horse.")
    sefa.fill("Text", "x" * 40_001)
    sefa.send()
    expect(sefa.dialog.get_by_role("alert")).to_contain_text("1 character too long")
    sefa.fill("Text", "Ten crowns, and a horse.")
    sefa.dialog.locator("[type=submit]").dblclick()
    expect(sefa.page.get_by_role("article")).to_contain_text("Ten crowns, and a horse.")
    assert table.get("sefa", "/pages/1")["revision"] == 3


@pytest.mark.long
def test_the_log_is_searched_and_a_bad_range_is_explained(server, table, visit):
    gm = visit(f"{link(server, table)}&view=replay")
    gm.page.get_by_label("Search the log").fill("ford")
    gm.page.keyboard.press("Enter")
    expect(gm.region("Log").locator(".line")).to_have_count(1)
    gm.page.goto(f"{server.url}/#campaign={table.id}&view=report")
    gm.page.get_by_label("To session").fill("9")
    gm.press("Show")
    expect(gm.page.locator("main").get_by_role("alert")).to_contain_text("There is no session 9")
