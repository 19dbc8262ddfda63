"""`python -m tests.benchmarks` prints the table in docs/performance.md."""

import argparse
import itertools
import shutil
import tempfile
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path

from tests.benchmarks import campaigns, measures, moves, reading
from tests.support.postgres import Cluster, scratch_database
from tests.support.tables import Host

MEASURES = [*moves.MEASURES, *measures.MEASURES, *reading.MEASURES]


class Bench:
    """Scratch databases of one kind, with durable commits."""

    def __init__(self, kind, folder, events, stack):
        self.kind, self.folder, self.events, self.stack = kind, folder, events, stack
        self.scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder)))
        self.numbers = itertools.count()
        if kind == "postgres":
            self.cluster = Cluster(durable=True)
            stack.callback(self.cluster.remove)

    def address(self):
        if self.kind == "sqlite":
            return str(self.scratch / f"{next(self.numbers)}.db")
        return self.stack.enter_context(scratch_database(self.cluster.url))

    def host(self, address=None):
        return self.stack.enter_context(closing(Host(address or self.address())))

    @cached_property
    def old(self):
        """A copy of the long campaign, which is played once and kept in the folder."""
        kept = self.folder / f"played-{self.events}.db"
        if not kept.exists():
            with closing(Host(self.scratch / "playing.db")) as host:
                campaigns.played(host, self.events)
            (self.scratch / "playing.db").rename(kept)
        table = campaigns.settled(campaigns.reopened(self.host(shutil.copy(kept, self.scratch))))
        if self.kind == "sqlite":
            return table
        table = campaigns.copied(table, self.host())
        table.host.ledger.store.database.read("VACUUM ANALYZE")
        table.host.ledger.store.database.read("CHECKPOINT")
        return table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help="the length of the old campaign")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the old campaign between runs")
    parser.add_argument("--database", choices=["sqlite", "postgres"], action="append")
    parser.add_argument("--only", choices=[measure.__name__ for measure in MEASURES], action="append")
    options = parser.parse_args()
    print("| Measure | Database | Figures | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        for kind in options.database or ["sqlite", "postgres"]:
            with ExitStack() as stack:
                bench = Bench(kind, folder, options.events, stack)
                for measure in MEASURES:
                    if measure.__name__ in (options.only or [measure.__name__]):
                        for row in measure(bench):
                            print(_row(kind, *row), flush=True)


def _row(kind, name, first, second, unit, target):
    ratio = 1 if first == second else first / second if second else float("inf")
    bound = float(target[2:])
    met = ratio <= bound if target.startswith("<") else ratio >= bound
    figures = " against ".join(
        f"{figure:,.{0 if figure >= 100 or unit == 'rows' else 2}f}" for figure in (first, second)
    )
    return f"| {name} | {kind} | {figures} {unit} | {ratio:.2f} | {target} | {'yes' if met else 'NO'} |"


main()
