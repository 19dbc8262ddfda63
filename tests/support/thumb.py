"""A person at the live table who never scrolls, and whose taps are counted."""

import math
import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import Visitor, link

SMALL_PHONE = {"width": 390, "height": 720}
# Two taps nearer than this, in pixels and in seconds, are a double tap, whose second half the page ignores.
_DOUBLE_TAP_REACH, _DOUBLE_TAP_TIME = 40, 0.6

# The middle of a node, if all of it is on screen and nothing covers its top, middle or bottom.
_IN_VIEW = """(node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const x = (left + right) / 2;
  const isAt = (y) => node.contains(document.elementFromPoint(x, y));
  const shown = scrollY === 0 && left >= 0 && right <= innerWidth && [top + 2, bottom - 2].every(isAt);
  return shown ? [x, (top + bottom) / 2] : null;
}"""
_REST = """async () => {
  for (const began = Date.now(); document.querySelector(".settling, [aria-busy=true]"); ) {
    if (Date.now() - began > 20000) throw new Error("The table stays busy.");
    await new Promise((resume) => setTimeout(resume, 25));
  }
}"""


class Thumb(Visitor):
    def __init__(self, browser, server, size=SMALL_PHONE):
        super().__init__(browser, server.url, size, has_touch=True)
        self.server = server
        self.taps = 0
        self._last_place, self._last_time = (0, 0), 0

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
        """Wait until no move is on its way, and the buttons take taps."""
        self.page.evaluate(_REST)

    def sees(self, target):
        """Where something is, which must be wholly on screen."""
        self.rest()
        place = target.evaluate(f"(node) => ({_REST})().then(() => ({_IN_VIEW})(node))")
        assert place, f"{target} is not in view"
        return place

    def tap(self, *targets):
        for target in targets:
            place = self.sees(self.button(target) if isinstance(target, str) else target)
            if math.dist(place, self._last_place) < _DOUBLE_TAP_REACH:
                time.sleep(max(0, self._last_time + _DOUBLE_TAP_TIME - time.monotonic()))
            self.page.touchscreen.tap(*place)
            self._last_place, self._last_time = place, time.monotonic()
            self.taps += 1
        # A dialog would have hidden the next target, so only the last tap needs this.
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
