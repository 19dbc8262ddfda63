from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.server import Server


def test_the_docs_page_sends_a_command_and_needs_no_other_server(new_address):
    with Server(new_address()) as server, chromium() as browser:
        table, page = server.table("fated-hand"), browser.new_page()
        page.set_default_timeout(120_000)
        asked, errors = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"{server.url}/docs#/Commands/note")
        page.get_by_role("button", name="Authorize", exact=True).first.click()
        page.locator("#auth-bearer-value").fill(table.tokens["GM"])
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Close").first.click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_placeholder("campaign").fill(table.id)
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("NoteWritten", timeout=30_000)
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
    assert errors == []
