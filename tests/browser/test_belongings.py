"""Belongings, preparation, the bench and care between sessions."""

import pytest
from playwright.sync_api import expect

from projections.games import GAMES
from tests.support.browser import PHONE, link
from tests.support.casts import seated


def open_item(visitor, holder, name):
    visitor.page.get_by_role("group", name=f"{holder}: belongings").get_by_role("button", name=name).click()


def spending(server, visit):
    table = seated(server, "halcyon-aces", 2)
    table.gm("adjust-item", character="sefa", name="Gold", amount=5)
    sefa = visit(link(server, table, "sefa"), PHONE)
    open_item(sefa, "Sefa", "Gold")
    sefa.press("Spend")
    return sefa


def test_a_double_tap_that_closes_a_dialog_presses_nothing_beneath_it(server, visit):
    sefa = spending(server, visit)
    sefa.page.evaluate("window.heard = 0; document.addEventListener('click', () => heard++)")
    box = sefa.dialog.get_by_role("button", name="Close").bounding_box()
    sefa.page.mouse.dblclick(box["x"] + 10, box["y"] + 10)
    assert sefa.page.evaluate("heard") == 1


def test_a_dialog_says_that_the_connection_is_lost_until_it_is_back(server, visit):
    sefa = spending(server, visit)
    sefa.context.set_offline(True)
    sefa.send()
    expect(sefa.dialog.get_by_text("Your move is kept")).to_be_in_viewport()
    sefa.context.set_offline(False)
    expect(sefa.page.locator("dialog")).to_have_count(0, timeout=30_000)


def test_a_player_gains_spends_and_gives_and_the_replay_shows_it(server, visit):
    table = seated(server, "halcyon-aces", 2)
    name = "<b>灯籠</b> " + "long" * 40
    sefa = visit(link(server, table, "sefa"), PHONE)
    sefa.press("Add an item for Sefa")
    for label, text in {"Name": name, "How many": 5, "Description": "It burns <i>blue</i>."}.items():
        sefa.fill(label, text)
    sefa.dialog.get_by_role("button", name="Ask the GM").dblclick()
    expect(sefa.page.locator("dialog")).to_have_count(0)
    (request,) = table.get("GM")["requests"]
    table.gm("approve", request=request["request"])

    open_item(sefa, "Sefa", name)
    expect(sefa.dialog).to_contain_text("It burns <i>blue</i>.")
    sefa.press("Spend")
    sefa.fill("How many", 5)
    table.gm("adjust-item", character="sefa", name=name, amount=-1)
    sefa.send()
    expect(sefa.dialog.get_by_role("alert")).to_contain_text("only 4")
    sefa.fill("How many", 1)
    sefa.submit()
    open_item(sefa, "Sefa", name)
    sefa.press("Give")
    sefa.pick("The stash")
    sefa.fill("How many", 3)
    sefa.submit()
    assert [item["count"] for item in table.get("GM")["stash"]] == [3]
    assert sefa.fits()

    open_item(sefa, "The stash", name)
    sefa.dialog.get_by_role("row", name="From Sefa").get_by_role("link").click()
    expect(sefa.character("Sefa")).to_contain_text("was 3")
    open_item(sefa, "The stash", name)
    expect(sefa.dialog.get_by_role("button")).to_have_count(1)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_the_gm_revises_what_was_prepared_brings_it_in_and_benches_it(server, visit, game):
    table = seated(server, game, 1)
    ready = table.request("GM", "GET", f"/v1/games/{game}")["ready_made"][0] | {"id": None, "name": "Oss"}
    first = table.gm("prepare", name="The rival", command="add-character", body=ready).position
    gm = visit(link(server, table), PHONE)
    gm.press("Preparation")
    gm.press("Revise: The rival")
    gm.dialog.get_by_label("Name", exact=True).first.fill("Corvin")
    gm.send()
    expect(gm.page.locator("dialog")).to_have_count(1)
    before, after = table.get("GM", f"/prepared/{first}", at=first), table.get("GM", f"/prepared/{first + 1}")
    assert after["body"].items() >= (before["body"] | {"name": "Corvin"}).items()
    gm.do("Bring in: The rival", **{"How many": 2})
    gm.page.locator("[data-character=corvin-1]").click()
    gm.menu("Bench")
    gm.submit()
    expect(gm.page.locator(".token").last).to_contain_text("Corvin 1Benched")


@pytest.mark.long
def test_an_enemy_is_prepared_unseen_and_a_character_is_healed_between_sessions(server, visit):
    table = seated(server, "halcyon-aces", 1)
    table.gm("start-session")
    table.gm("harm", character="sefa", amount=3)
    table.gm("end-session")
    sefa, gm = visit(link(server, table, "sefa"), tapped=True), visit(link(server, table))
    gm.press("Preparation")
    for taken in (False, True):
        gm.press("Prepare an enemy")
        gm.dialog.get_by_label("Name", exact=True).first.fill("Warden Oss")
        gm.send()
        expect(gm.dialog).to_contain_text("is prepared already" if taken else "Bring in")
    gm.page.keyboard.press("Escape")
    gm.press("Discard: Warden Oss")
    gm.send()
    expect(gm.dialog.get_by_role("listitem")).to_have_count(0)
    sefa.hears("GM discards something")
    assert "Warden" not in str(sefa.received())

    gm.press("Close")
    gm.move("Heal")
    expect(gm.page.locator(".settling")).to_have_count(0)
    gm.move("Heal by 3")
    expect(sefa.seat).to_contain_text("24 / 24")
