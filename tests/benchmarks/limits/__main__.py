"""`python -m tests.benchmarks.limits` prints the tables under "At the limits" in docs/performance.md."""

import argparse
import signal
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.limits.meter import CAMPAIGN_ROUTES, MB, Meter
from tests.benchmarks.limits.parts import PARTS
from tests.support.postgres import Cluster, scratch_database
from tests.support.receivers import Receiver
from tests.support.server import Server

MOST_MEMORY = 300 * MB
LONGEST_WAIT = 0.25
COLUMNS = "Processor, ms | Reply, KB | Memory, MB | Wait, ms | Work ahead, ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--cap", type=int, default=450, help="kill a worker that holds more megabytes")
    parser.add_argument("--verbose", action="store_true", help="list each part's costliest requests")
    options = parser.parse_args()
    # So that the server, which has a session of its own, is stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    samples, failed = {}, []
    print(f"| Part | Campaign | {COLUMNS} |\n|---|---{'|--:' * 5}|")
    with ExitStack() as stack:
        cluster = Cluster(durable=True) if options.database == "postgres" else None
        if cluster:
            stack.callback(cluster.remove)
        for name in options.only or PARTS:
            began = time.monotonic()
            try:
                samples[name] = _run(PARTS[name], cluster, options.cap * MB)
            except Exception:
                traceback.print_exc()
                failed.append(name)
                continue
            print(f"| `{name}` | {PARTS[name].__doc__} | {_worst(samples[name])} |", flush=True)
            if options.verbose:
                _list_costliest(samples[name], time.monotonic() - began)
    every = [sample for part in samples.values() for sample in part]
    _print_routes(samples.get("tenfold", []), every)
    if failed:
        sys.exit(f"Did not finish: {', '.join(failed)}")
    if not options.only and (missing := CAMPAIGN_ROUTES - {sample.route for sample in every}):
        sys.exit(f"Not measured: {', '.join(sorted(missing))}")
    if missed := {s.route for s in every if s.memory > MOST_MEMORY or s.wait > LONGEST_WAIT}:
        sys.exit(f"Over 300 MB or 250 ms: {', '.join(sorted(missed))}")


def _run(part, cluster, cap):
    with ExitStack() as stack:
        if cluster:
            address = stack.enter_context(scratch_database(cluster.url))
        else:
            address = Path(stack.enter_context(tempfile.TemporaryDirectory()), "ledger.db")
        receiver = stack.enter_context(Receiver())
        server = stack.enter_context(Server(address, CARDLEDGER_WEBHOOK_ORIGINS=receiver.origin))
        meter = stack.enter_context(Meter(server, cap))
        part(meter)
    return meter.samples


def _worst(samples):
    scales = {"processor": 1000, "reply": 0.001, "memory": 1 / MB, "wait": 1000, "work_ahead": 1000}
    most = (max(getattr(sample, field) for sample in samples) * scale for field, scale in scales.items())
    return " | ".join(f"{figure:,.0f}" for figure in most)


def _print_routes(tenfold, every):
    print(f"\n| Route | Tenfold: processor, ms | Reply, KB | Worst: p{COLUMNS[1:]} |\n|---{'|--:' * 7}|")
    for route in sorted({sample.route for sample in every}, key=lambda route: route.split()[::-1]):
        usual, worst = ([s for s in samples if s.route == route] for samples in (tenfold, every))
        usual = " | ".join(_worst(usual).split(" | ")[:2]) if usual else "– | –"
        print(f"| {route if route[0].isdigit() else f'`{route}`'} | {usual} | {_worst(worst)} |")


def _list_costliest(samples, seconds):
    used = sum(sample.processor for sample in samples)
    print(f"{len(samples)} requests in {seconds:.0f} s, of which the worker used {used:.0f}", file=sys.stderr)
    for field in ("processor", "memory", "work_ahead"):
        for sample in sorted(samples, key=lambda sample: getattr(sample, field), reverse=True)[:4]:
            print(f"  by {field}: {_worst([sample])}  {sample.route} {sample.detail}", file=sys.stderr)


if __name__ == "__main__":
    main()
