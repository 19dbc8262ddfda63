"""`python -m tests.benchmarks.checker` prints the table of the browser's check in docs/proof.md."""

import argparse
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from api.checker_file import checker_file
from tests.benchmarks import campaigns
from tests.support.browser import PHONE, Visitor, chromium, link
from tests.support.server import Server
from tests.support.tables import Host

TRIES = 3

# Taps the button, and gives the time to the verdict and the longest wait for a frame, in milliseconds.
_TIMED = """async () => {
  const began = performance.now();
  let [drawn, longest] = [began, 0];
  document.querySelector(".check-progress").parentNode.querySelector("button").click();
  while (!document.querySelector(".check-verdict")) {
    await new Promise(requestAnimationFrame);
    [drawn, longest] = [performance.now(), Math.max(longest, performance.now() - drawn)];
  }
  const verdict = document.querySelector(".check-verdict");
  if (!verdict.matches(".sound")) throw Error(verdict.textContent);
  return [drawn - began, longest];
}"""


def renderers(browser):
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process for process in found if process["type"] == "renderer"]


def megabytes(browser, field):
    """Of the largest page, on Linux: `VmRSS` is now, and `VmHWM` the peak."""
    statuses = [Path(f"/proc/{process['id']}/status").read_text() for process in renderers(browser)]
    return max(int(status.partition(f"{field}:")[2].split()[0]) for status in statuses) / 1000


def most_megabytes_in_use(page):
    """One more check, during which garbage is collected every second: what remains is what it needs."""
    session, sizes = page.context.new_cdp_session(page), []
    page.get_by_role("button", name="Check the record").click()
    while not page.locator(".check-verdict").count():
        session.send("HeapProfiler.collectGarbage")
        usage = session.send("Runtime.getHeapUsage")
        sizes.append(usage["usedSize"] + usage["embedderHeapUsedSize"] + usage["backingStorageSize"])
        page.wait_for_timeout(1000)
    return max(sizes) / 1e6


def measured(browser, page):
    def spent():
        return sum(process["cpuTime"] for process in renderers(browser))

    memory, processor = megabytes(browser, "VmRSS"), spent()
    times, waits = zip(*(page.evaluate(_TIMED) for _ in range(TRIES)), strict=True)
    return (
        f"{statistics.median(times) / 1000:.1f} s | {(spent() - processor) / TRIES:.1f} s | "
        f"{max(waits):.0f} ms | {megabytes(browser, 'VmHWM') - memory:.0f} MB | "
        f"{most_megabytes_in_use(page):.0f} MB"
    )


def rows(browser, server, table, head, folder):
    player = Visitor(browser, f"{link(server, table, 'sefa')}&view=campaign", PHONE)
    player.page.set_default_timeout(600_000)
    player.page.get_by_text(f"up to event {head:,}.").wait_for()
    yield "The page", measured(browser, player.page)
    player.unfold("Save or bring checkpoints")
    mine, kept, checker = folder / "mine.jsonl", folder / "kept.txt", folder / "checker.html"
    kept.write_bytes(player.download("↓ Kept checkpoints").read_bytes())
    mine.write_bytes(player.download("↓ Export what you can see").read_bytes())
    checker.write_bytes(checker_file())
    player.context.close()
    page = Visitor(browser, checker.as_uri(), PHONE).page
    page.get_by_label("drop your export").set_input_files(mine)
    page.get_by_label("drop your checkpoints").set_input_files(kept)
    page.get_by_role("button", name="Remove").wait_for()
    yield "The file", measured(browser, page)
    checkpoints = kept.read_text().count("Kept ")
    print(f"\n{head:,} events, {mine.stat().st_size / 1e6:.0f} MB, {checkpoints} checkpoints")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--database", help="One that another benchmark left, in place of a new campaign.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        database = options.database or Path(folder) / "long.db"
        with closing(Host(database)) as host:
            table = campaigns.reopened(host) if options.database else campaigns.played(host, options.events)
            head = table.head
        print("| | To the verdict | Processor time | Longest wait for a frame | Memory added | In use |")
        print("|---" * 6 + "|")
        with Server(database) as server:
            for name, cells in rows(browser, server, table, head, Path(folder)):
                print(f"| {name} | {cells} |")


if __name__ == "__main__":
    main()
