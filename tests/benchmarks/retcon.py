"""`python -m tests.benchmarks.retcon` prints the retcon's table in docs/performance.md. It needs Linux."""

import json
import statistics
import tempfile
from contextlib import closing

from domain import limits
from tests.benchmarks.campaigns import Player, seated
from tests.benchmarks.limits.meter import MB, Meter, processor_time
from tests.benchmarks.wire import Connection
from tests.support.server import Server
from tests.support.tables import Host

COMMANDS = 1_000
ROUNDS = 3


def cost(server, requests):
    """The worker's processor time, in seconds."""
    (worker,) = server.workers
    with closing(Connection(server.port)) as connection:
        before = processor_time(worker)
        for token, path, body, *_ in requests:
            connection.request(token, path, body)
        return processor_time(worker) - before


def trapped(host):
    """A table, and the edits that soften a trap at its start."""
    table = seated(host)
    trap = table.gm("harm", character="raider", amount=5).position
    return table, [{"position": trap, "body": {"character": "raider", "amount": 1}}]


def one_round(host, server, seed):
    table, edits = trapped(host)
    retcon = table.tokens["GM"], f"{table.path}/commands/retcon", json.dumps({"edits": edits}).encode()
    return cost(server, Player(table, seed).script(COMMANDS)), cost(server, [retcon])


def at_the_limit(host, server):
    """How many commands the longest retcon judges, and its sample."""
    table, edits = trapped(host)
    Player(table).store(events=table.head + limits.RETCON_REACH - 100)
    with Meter(server, cap=450 * MB) as meter:
        table.client = meter
        judged = table.gm("retcon", edits=edits).event("Retconned")["data"]["commands"]
    return judged, meter.samples[-1]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Host(f"{folder}/ledger.db", seed=1)) as host,
        Server(host.address) as server,
    ):
        rounds = [one_round(host, server, seed) for seed in range(ROUNDS)]
        sending, judging = (statistics.median(each) * 1000 for each in zip(*rounds, strict=True))
        print("| Measure | Result | Target |\n|---|---|---|")
        print(
            f"| A retcon through {COMMANDS:,} commands, against sending them "
            f"| {judging:,.0f} against {sending:,.0f} ms: **{judging / sending:.2f}** | ≤ 0.5 |",
            flush=True,
        )
        judged, sample = at_the_limit(host, server)
    print(f"| A retcon at the limit of its reach, {judged:,} commands | {sample.processor:.1f} s | |")
    print(
        f"| Another campaign's longest wait meanwhile | {sample.wait * 1000:.0f} ms, "
        f"with {sample.work_ahead * 1000:.0f} ms of work ahead | ≤ 250 ms |"
    )


if __name__ == "__main__":
    main()
