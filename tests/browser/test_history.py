"""Replay, reports and disputes."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, link

ATTRIBUTES = {"might": 3, "agility": 3, "wits": 3, "presence": 3, "essence": 3}
STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}


@pytest.fixture
def table(server):
    """Sefa has Burned a Cleave, at the position `burn`, and then been harmed."""
    table = server.table("fated-hand")
    table.add("sefa", attributes=ATTRIBUTES, deck=[{"name": "Cleave", "copies": 8, "burn": STRIP}])
    table.add("odo", deck=[{"name": "Whisper", "copies": 8, "burn": STRIP}])
    table.opening = table.gm("start-session", title="The ford").position
    table.burn = table.do("sefa", "burn", card=table.cards("sefa")[0]["id"]).position
    table.gm("harm", character="sefa", amount=3)
    return table


def at(visitor, position):
    expect(visitor.region("Timeline")).to_contain_text(f"Event {position} of")


def test_stepping_viewpoints_and_links(server, table, visit):
    gm = visit(f"{link(server, table)}&at={table.burn}", permissions=["clipboard-read"])
    at(gm, table.burn)
    sefa = gm.character("Sefa")
    expect(sefa.get_by_role("button", name="Might 5 ▲ Base 3 was 3")).to_be_visible()
    expect(sefa.get_by_role("button", name="Wits 3 Base 3", exact=True)).to_be_visible()
    expect(sefa).to_contain_text("10 / 10")

    start = table.events(type="SessionStarted")[0]["position"]
    for key, position in (
        ("ArrowLeft", table.opening),
        ("Shift+ArrowLeft", start - 1),
        ("ArrowRight", start),
        ("Shift+ArrowRight", table.opening),
    ):
        gm.page.keyboard.press(key)
        at(gm, position)

    expect(gm.character("Odo")).to_contain_text("Whisper")
    gm.page.get_by_label("Viewpoint").select_option(label="As sefa saw it")
    expect(gm.character("Odo")).to_contain_text("hidden")
    expect(gm.page.locator("main")).not_to_contain_text("Whisper")
    expect(gm.page).to_have_url(re.compile(f"#campaign={table.id}&view=replay&at={table.opening}&as=[^&]+$"))
    gm.page.reload()
    expect(gm.region("Timeline")).to_contain_text("as sefa saw it")

    gm.page.get_by_role("slider").fill(str(table.burn))
    sefa.get_by_role("group", name="Active").get_by_role("button").click()
    expect(gm.dialog.get_by_role("listitem")).to_contain_text(["Sefa burns Cleave", "Sefa draws"])
    expect(gm.dialog.locator(".byline").first).to_have_text(re.compile(r"^Session 1 · .*20\d\d$"))
    gm.press("Close")
    gm.page.get_by_label("Kind of event").select_option(label="Card burned")
    expect(gm.region("Log").get_by_role("listitem")).to_have_count(1)

    gm.press("Share")
    expect(gm.page.get_by_role("button", name="Link copied")).to_be_visible()
    shared = gm.page.evaluate("navigator.clipboard.readText()")
    assert (
        shared == f"{server.url}/#campaign={table.id}&view=replay&at={table.burn}&as={table.members['sefa']}"
    )
    other = visit(shared)
    expect(other.page.locator("main")).to_contain_text("no seat at that campaign")
    other.page.goto(f"{shared}&token={table.tokens['odo']}")
    expect(other.page.locator("main")).to_contain_text("This link is to sefa's view")
    at(other, table.burn)
    expect(other.character("Odo")).to_contain_text("Whisper")
    other.page.goto(f"{server.url}/#campaign={table.id}&view=replay&at=-3&as=nobody")
    expect(other.page.locator("main")).to_contain_text("names no event")
    at(other, table.head)


def test_arrows_step_after_a_jump_and_the_filter_knows_the_retired(server, table, visit):
    table.gm("retire-character", character="odo")
    start = table.events(type="SessionStarted")[0]["position"]
    table.gm("end-session")
    table.gm("start-session")
    gm = visit(f"{link(server, table)}&view=replay")
    jump = gm.page.get_by_label("Jump to")
    jump.select_option(str(start))
    jump.press("ArrowRight")
    at(gm, start + 1)
    gm.page.get_by_label("Character", exact=True).select_option(label="Odo (gone)")
    expect(gm.region("Log")).to_contain_text("Odo leaves the table")
    expect(gm.region("Log")).not_to_contain_text("Sefa burns")


@pytest.mark.long
def test_the_log_pages_without_a_gap(server, table, visit):
    for number in range(60):
        head = table.gm("note", text=f"Line {number}").position
    gm = visit(f"{link(server, table)}&view=replay")
    positions = gm.region("Log").locator(".position")
    expect(positions).to_have_count(50)
    latest = positions.all_inner_texts()
    gm.press("Earlier")
    expect(positions).to_have_count(head - 50)
    assert sorted(map(int, latest + positions.all_inner_texts())) == list(range(1, head + 1))
    gm.press("Later")
    expect(positions).to_have_text(latest)


def test_a_session_has_its_chart_and_its_files(server, table, visit):
    player = visit(f"{link(server, table, 'sefa')}&view=sessions", PHONE)
    expect(player.page.get_by_role("img", name="Sefa's deck. From 8 cards to 3")).to_be_visible()
    assert player.fits()
    public = player.download("↓ Markdown, public").read_text()
    player.unfold("With your secrets")
    private = player.download("↓ Markdown, with secrets").read_text()
    assert "Sefa burns Cleave" in public
    assert ("Sefa draws Cleave" in public, "Sefa draws Cleave" in private) == (False, True)

    for parameters in ("session=99", "session=x&before=y", f"session={10**30}"):
        player.page.goto(f"{link(server, table, 'sefa')}&view=sessions&{parameters}")
        expect(player.page.locator("main")).to_contain_text("There is no such session")
        player.page.get_by_role("link", name="The ford").click()
        expect(player.page.get_by_role("heading", name="1. The ford")).to_be_visible()


@pytest.mark.long
def test_a_dispute_from_the_log_to_a_rewind(server, table, visit):
    player, gm = visit(link(server, table, "sefa"), PHONE), visit(link(server, table))
    player.region("Latest moves").get_by_role("button", name="Sefa burns").click()
    player.do("Dispute this", **{"What is wrong with it?": "I meant to Play it"})
    expect(player.region("Before").get_by_role("button", name="Might 3 Base 3")).to_be_visible()
    expect(player.region("After").get_by_role("button", name="Might 5")).to_be_visible()
    expect(player.page.get_by_role("button", name="Rewind it")).to_have_count(0)
    assert player.fits()

    gm.go("Disputes")
    gm.do("Add a statement", Text="You did say so")
    expect(player.page.locator(".thread")).to_contain_text("You did say so")
    gm.press("Rewind it")
    gm.fill("Reason", "A slip of the thumb")
    gm.confirm()
    expect(player.page.locator(".thread")).to_contain_text("ruled: rewound")
    player.go("Table")
    expect(player.hand).to_have_count(5)
    player.hears("Taken back")


@pytest.mark.long
def test_a_fork_says_what_it_shows_and_keeps_its_links(server, visit):
    table = server.table("fated-hand", gm_sees_hands=False)
    table.add("sefa")
    head = table.head
    table.join("Latecomer")
    gm = visit(f"{link(server, table)}&view=replay&at={head}")
    for _ in range(2):
        gm.press("Rules and more")
        gm.press("Fork from here")
        expect(gm.dialog).to_contain_text("yours and sefa's. ")
        expect(gm.dialog).to_contain_text("you can see all that each of them could see up to that moment")
        gm.send()
        expect(gm.dialog).to_contain_text("The fork is ready")
        gm.page.mouse.click(2, 2)
        gm.press("Close")
    gm.page.get_by_role("link", name="All campaigns").click()
    fork = f"A test, from event {head}"
    expect(gm.page.locator(".listing b")).to_have_text([f"{fork} (2)", fork, "A test"])
    gm.press("Sit down", gm.page.get_by_role("listitem").filter(has_text="(2)"))
    gm.go("Campaign")
    gm.press("Show link: sefa")
    player = visit(gm.dialog.get_by_label("Invitation link").input_value())
    expect(player.page.get_by_role("heading", level=1)).to_have_text(f"{fork} (2)")


def test_the_dispute_in_front_stays_there(server, table, visit):
    table.send("sefa", "open-dispute", position=table.burn, claim="The first")
    table.send("sefa", "open-dispute", position=table.burn, claim="The second")
    table.send("sefa", "withdraw-dispute", dispute=2)
    gm = visit(f"{link(server, table)}&view=disputes")
    expect(gm.page.locator(".thread")).to_contain_text("The first")
    gm.press("It stands")
    gm.confirm()
    table.send("odo", "open-dispute", position=table.burn, claim="The third")
    expect(gm.page.get_by_role("navigation", name="All disputes")).to_contain_text("The third")
    expect(gm.page.locator(".thread")).to_contain_text("The first")
    gm.go("Disputes")
    expect(gm.page.locator(".thread")).to_contain_text("The third")


def test_a_whole_move_is_disputed_and_a_ruling_carries_its_correction(server, table, visit):
    start = table.events(type="SessionStarted")[0]["position"]
    gm = visit(f"{link(server, table)}&at={start + 1}")
    gm.do("Dispute this", **{"What is wrong with it?": "A misdeal"})
    assert table.events()[-1]["text"].startswith(
        f"GM opens dispute 1, about events {start} to {table.opening}:"
    )
    gm.press("Correct it")
    gm.dialog.get_by_role("group", name="Whose sheet").get_by_label("Sefa").check()
    expect(gm.dialog.get_by_label("Health", exact=True)).to_have_value("7")
    gm.fill("Health", 9)
    gm.confirm()
    (correction,) = table.events(type="Corrected")
    assert (correction["data"]["set"], correction["data"]["set_table"]) == ({"health": 9}, {})
    assert table.get("GM", "/disputes/1")["ruling"]["verdict"] == "corrected"
