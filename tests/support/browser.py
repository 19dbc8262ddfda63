"""People at the web table, each in a browser context of their own."""

import json
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.postgres import lacking

LAPTOP = {"width": 1366, "height": 860}
PHONE = {"width": 390, "height": 844}
PATIENCE = 20_000

# Keeps every byte that the page is sent, those of its endless stream included.
_WIRETAP = """
window.received = [];
const send = window.fetch;
window.fetch = async (...request) => {
  const answer = await send(...request);
  const slot = received.push("") - 1;
  const sink = new WritableStream({ write: (text) => void (received[slot] += text) });
  answer.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(sink).catch(() => {});
  return answer;
};
"""


# The page takes a quick tap where a dialog has just closed for the second half of a double tap.
_NOTE_CLOSINGS = "addEventListener('close', () => (window.closedAt = performance.now()), true)"
_PAUSE_AFTER_CLOSING = "new Promise((go) => setTimeout(go, (window.closedAt ?? 0) + 400 - performance.now()))"


def chromium_path():
    """The headless shell draws no windows, and so runs a test in half the time."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if path is None:
        lacking("Chromium is not on PATH.")
    return path


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


def link(server, table, member="GM"):
    return f"{server.url}/#campaign={table.id}&token={table.tokens[member]}"


class Visitor:
    """Finds things as a person would: by their role and their name."""

    def __init__(self, browser, url, size=LAPTOP, tapped=False, **options):
        self.context = browser.new_context(viewport=size, **options)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(_NOTE_CLOSINGS)
        if tapped:
            self.context.add_init_script(_WIRETAP)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note)
        self.page.goto(url)

    def _note(self, message):
        # A refusal is logged as a failed load. A breach of the Content-Security-Policy is not.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    @property
    def dialog(self):
        return self.page.locator("dialog[open]").last

    @property
    def seat(self):
        return self.page.locator(".seat")

    @property
    def hand(self):
        return self.seat.locator(".held .card-button")

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def character(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    @property
    def step(self):
        return self.region("Next step")

    def move(self, name):
        """Press a button of the live table whose name starts so, and see the page answer."""
        self.page.locator(".present").get_by_role("button", name=re.compile(f"^{name}")).first.click()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def unfold(self, title):
        self.page.locator("summary").get_by_text(title, exact=True).last.click()

    def menu(self, name):
        """Start one of the table's rare commands."""
        button = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        button.evaluate("button => button.closest('details')?.setAttribute('open', '')")
        button.click()

    def pick(self, name):
        self.dialog.get_by_label(name, exact=True).check()

    def fill(self, label, text):
        self.dialog.get_by_label(label, exact=True).fill(str(text))

    def send(self):
        self.page.evaluate(_PAUSE_AFTER_CLOSING)
        self.dialog.locator("[type=submit]").click()

    def submit(self):
        """Send the open form, and see it accepted."""
        self.send()
        expect(self.page.locator("dialog")).to_have_count(0)

    def preview(self):
        self.send()
        expect(self.dialog.get_by_role("heading", level=2)).to_contain_text("Preview: ")

    def confirm(self):
        """Send the open form of a repair, and then its preview."""
        self.preview()
        self.submit()

    def do(self, name, **fields):
        self.press(name)
        for label, text in fields.items():
            self.fill(label, text)
        self.submit()

    def go(self, screen):
        self.page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()

    def hears(self, text):
        expect(self.region("Latest moves")).to_contain_text(text)

    def is_live(self):
        expect(self.page.locator(".connection")).to_have_text("Live")

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path()

    def received(self):
        """Every JSON answer, streamed event and patch so far."""
        lines = [
            line.removeprefix("data: ")
            for text in self.page.evaluate("received")
            for line in text.split("\n")
        ]
        return [json.loads(line) for line in lines if line[:1] + line[-1:] in ("{}", "[]")]
