"""`python -m tests.benchmarks.web_table` prints the table in docs/web.md."""

import argparse
import random
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from tests.benchmarks import campaigns
from tests.support.browser import Visitor, chromium, link
from tests.support.server import Server
from tests.support.tables import Host

TRIES = 30

# Does something in the page, and counts until the first frame after a text has appeared.
_TIMED = """async ([deed, argument, selector, text]) => {
  const began = deed === "load" ? 0 : performance.now();
  const slider = document.querySelector("[type=range]");
  if (deed === "drag") for (const at of argument) {
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    if (at !== argument.at(-1)) await new Promise(requestAnimationFrame);
  }
  const from = deed === "drag" ? performance.now() : began;
  if (deed === "key") slider.dispatchEvent(new KeyboardEvent("keydown", { key: argument, bubbles: true }));
  if (deed === "go") location.hash = argument;
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(selector)?.textContent.includes(text));
  return performance.now() - from;
}"""


def timings(browser, server, table, head):
    page = Visitor(browser, link(server, table)).page
    page.set_default_timeout(120_000)
    page.wait_for_selector(".seat")
    chance = random.Random(1)

    def timed(*arguments):
        return page.evaluate(_TIMED, arguments)

    def reload():
        page.reload(wait_until="commit")
        return timed("load", None, ".seat", "Hand")

    def from_the_table(view, selector, text):
        timed("go", f"campaign={table.id}", ".seat", "Hand")
        return timed("go", f"campaign={table.id}&view={view}", selector, text)

    def drag():
        path = [chance.randrange(1, head - TRIES) for _ in range(20)]
        return timed("drag", path, ".moment", f"Event {path[-1]:,} of")

    def step():
        at = int(page.get_by_role("slider").input_value())
        return timed("key", "ArrowRight", ".moment", f"Event {at + 1:,} of")

    measures = {
        "Load the page, to the hand": reload,
        "Open the latest session's report": lambda: from_the_table("sessions", ".depletion", "From"),
        "Open Replay, to its marks": lambda: from_the_table("replay", ".lanes", "▌"),
        "End a drag, to that table": drag,
        "Step one event": step,
    }
    return {name: [measure() for _ in range(TRIES)] for name, measure in measures.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[1_000, 100_000])
    lengths, columns = parser.parse_args().events, []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for events in lengths:
            database = Path(folder) / f"{events}.db"
            with closing(Host(database)) as host:
                table = campaigns.played(host, events)
                head = table.head
            with Server(database) as server:
                columns.append(timings(browser, server, table, head))
    print("| Milliseconds: median (slowest) |", *(f"{events:,} events |" for events in lengths))
    print("|---" * (len(lengths) + 1) + "|")
    for name in columns[0]:
        cells = (f"{statistics.median(column[name]):.0f} ({max(column[name]):.0f}) |" for column in columns)
        print(f"| {name} |", *cells)


if __name__ == "__main__":
    main()
