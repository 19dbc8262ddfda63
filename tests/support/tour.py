"""A walk through every screen and every kind of dialog, for checks that must hold on all of them."""

from playwright.sync_api import expect

from api.demo.campaigns import play_demo
from tests.support.browser import link
from tests.support.server import HOST_TOKEN, RemoteClient

GAMES = ["fated-hand", "halcyon-aces", "hand-of-exhaustion", "worlds-that-remember"]


def demo_table(server, game):
    """A played campaign, with a dispute that is still open."""
    table = play_demo(RemoteClient(server.http), HOST_TOKEN, game)
    table.send("GM", "open-dispute", position=table.head - 4, claim="Was that within the rules?")
    return table


def screens(visitor, server, table):
    """Shows each screen as the GM has it, and yields its name."""
    page = visitor.page
    main = page.locator("main")
    page.goto(f"{server.url}/#host={HOST_TOKEN}")
    expect(main).to_contain_text("On this server")
    yield "host"
    page.goto(link(server, table))
    visitor.is_live()
    yield "table"
    for name, place, text in (
        ("report", "report", "Cards used"),
        ("search", "journal&q=lantern", "A whisper"),
    ):
        page.goto(f"{server.url}/#campaign={table.id}&view={place}")
        expect(main).to_contain_text(text)
        yield name
    for screen, text in (
        ("Sessions", "Deck depletion"),
        ("Journal", "though nobody has lit it"),
        ("Disputes", "What changed"),
        ("Campaign", "latest checkpoint"),
        ("Replay", "Earlier"),
    ):
        visitor.go(screen)
        expect(main).to_contain_text(text)
        yield screen.lower()


def dialogs(visitor):
    """Goes on from where `screens` ends."""
    visitor.press("Rules and more")
    yield "event"
    visitor.press("Fork from here")
    expect(visitor.dialog).to_contain_text("goes its own way")
    yield "fork"
    visitor.send()
    expect(visitor.dialog).to_contain_text("The fork is ready")
    yield "fork-ready"
    visitor.dialog.get_by_role("button", name="Show link").last.click()
    expect(visitor.dialog.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    yield "invitation"
    _leave_for(visitor, "Disputes")
    visitor.press("Correct it")
    visitor.dialog.get_by_role("group", name="Whose sheet").get_by_role("radio").nth(1).check()
    visitor.press("Add to Cards to move")
    yield "correction"
    _leave_for(visitor, "Disputes")
    visitor.press("Rewind it")
    visitor.preview()
    yield "preview"
    _leave_for(visitor, "Campaign")
    expect(visitor.page.locator("main")).to_contain_text("latest checkpoint")
    if visitor.page.get_by_role("heading", name="Decks").count():
        file = visitor.download(
            visitor.page.get_by_role("button", name="Download").last.get_attribute("aria-label")
        )
        visitor.page.get_by_label("Drop a deck file").set_input_files(file)
        expect(visitor.dialog).to_contain_text("Keep this deck")
        yield "deck"
        _leave_for(visitor, "Campaign")
    visitor.press("Change settings")
    visitor.send()
    expect(visitor.dialog.get_by_role("alert")).to_be_visible()
    yield "settings"
    _leave_for(visitor, "Journal")
    visitor.press("Revise")
    yield "page"
    _leave_for(visitor, "Table")
    visitor.menu("Amend")
    visitor.unfold("Cards, name and extras")
    yield "amend"
    _leave_for(visitor, "Table")
    visitor.region("The stash").get_by_role("button", name="Silver").click()
    expect(visitor.dialog).to_contain_text("A purse in the mud")
    yield "item"
    visitor.press("Give")
    yield "give"
    _leave_for(visitor, "Table")
    visitor.press("Preparation")
    expect(visitor.dialog).to_contain_text("The rival")
    yield "preparation"
    visitor.press("Revise: The rival")
    expect(visitor.dialog).to_contain_text("Keep it prepared")
    yield "prepare"


def _leave_for(visitor, screen):
    visitor.page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")
    visitor.go(screen)
