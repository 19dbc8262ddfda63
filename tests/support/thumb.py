"""A person at the live table who never scrolls, and whose taps are counted."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import Visitor, link

SMALL_PHONE = {"width": 390, "height": 720}

# The middle of a node, if all of it is on screen and nothing covers its top, middle or bottom.
_IN_VIEW = """(node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const x = (left + right) / 2;
  const isAt = (y) => node.contains(document.elementFromPoint(x, y));
  const shown = scrollY === 0 && left >= 0 && right <= innerWidth && [top + 2, bottom - 2].every(isAt);
  return shown ? [x, (top + bottom) / 2] : null;
}"""
_AT_REST = "() => !document.querySelector('.settling, [aria-busy=true]')"


class Thumb(Visitor):
    def __init__(self, browser, server, size=SMALL_PHONE):
        super().__init__(browser, server.url, size, has_touch=True)
        self.server = server
        self.taps = 0

    def sit(self, table, member="GM"):
        """Only the address's fragment changes, which spares loading the page again."""
        self.page.evaluate("localStorage.clear()")
        with self.page.expect_response(f"**/{table.id}/stream*"):
            self.page.goto(link(self.server, table, member))
        self.is_live()
        expect(self.step).to_be_visible()
        return self

    @property
    def result(self):
        return self.region("Latest result")

    def button(self, name, within=None):
        """The first on the live table whose name starts so."""
        return (
            (within or self.page.locator(".present"))
            .get_by_role("button", name=re.compile(f"^{name}".replace("/", r"\/")))
            .first
        )

    def card(self, name):
        return self.hand.filter(has_text=name).first

    def rest(self):
        # The page's policy forbids the evaluation of strings that `wait_for_function` needs.
        while not self.page.evaluate(_AT_REST):
            self.page.wait_for_timeout(25)

    def sees(self, target):
        """Where something is, which must be wholly on screen."""
        expect(target).to_be_visible()
        self.rest()
        place = target.evaluate(_IN_VIEW)
        assert place, f"{target} is not in view"
        return place

    def tap(self, *targets):
        for target in targets:
            self.page.touchscreen.tap(*self.sees(self.button(target) if isinstance(target, str) else target))
            self.taps += 1
            expect(self.page.locator("dialog")).to_have_count(0)

    def sees_the_table(self):
        """The hand, the latest result and every button of the next step are on screen at once."""
        self.sees(self.result)
        for part in (self.hand, self.step.locator("button:enabled, .prompt, .lesson")):
            assert all(part.evaluate_all(f"(nodes) => nodes.map({_IN_VIEW})")), part.all_inner_texts()
        assert self.fits()

    @contextmanager
    def counting(self, taps):
        before = self.taps
        yield
        assert self.taps - before == taps
