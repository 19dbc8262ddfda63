"""`python -m tests.benchmarks.crowded_import` prints the import's row in docs/performance.md."""

import statistics
import tempfile
import time
from contextlib import closing

from domain import limits
from tests.benchmarks.campaigns import Player
from tests.benchmarks.limits.parts import FATED, add_characters
from tests.support.archives import export_full, post_import, verify
from tests.support.tables import Host

EVENTS = 2_400
ROUNDS = 3


def one_round(host, archive):
    """The processor time of importing and of verifying, in seconds."""
    began = time.process_time()
    assert post_import(host, archive).status_code == 201
    imported = time.process_time()
    assert verify(archive).verified
    return imported - began, time.process_time() - imported


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Host(f"{folder}/ledger.db", seed=1)) as host:
        table = host.table(FATED, gm_confirms="nothing")
        add_characters(table, limits.CHARACTERS - 1)
        table.gm("add-character", id="last", name="Last", deck="warden")
        table.gm("start-session")
        Player(table).store(EVENTS)
        events, archive = table.head, export_full(table)
        rounds = [one_round(host, archive) for _ in range(ROUNDS)]
    importing, verifying = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"| Importing {events:,} events with {limits.CHARACTERS} characters, against verifying them "
        f"| {importing:.1f} against {verifying:.1f} s: **{importing / verifying:.2f}** | ≤ 3 |"
    )


if __name__ == "__main__":
    main()
