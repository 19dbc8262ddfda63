"""`python -m tests.benchmarks.retcon` prints the retcon's table in docs/performance.md. It needs Linux."""

import os
import statistics
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from domain import limits
from tests.benchmarks.campaigns import Player, seated
from tests.support.server import Server
from tests.support.tables import Host

COMMANDS = 1_000
ROUNDS = 5
JSON = {"Content-Type": "application/json"}


def processor_seconds(server):
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in server.workers]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def post(http, token, path, **body):
    answer = http.post(path, headers={"Authorization": f"Bearer {token}"} | JSON, **body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def cost(server, work):
    """The server's processor time, in seconds."""
    before = processor_seconds(server)
    work()
    return processor_seconds(server) - before


@contextmanager
def neighbour(server, table):
    """Another campaign writes a note every 20 ms. Yields how long each took."""
    waits, done = [], threading.Event()

    def play():
        with httpx.Client(base_url=server.url, trust_env=False) as http:
            while not done.wait(0.02):
                began = time.perf_counter()
                post(http, table.tokens["GM"], f"{table.path}/commands/note", json={"text": "Meanwhile."})
                waits.append(time.perf_counter() - began)

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def trapped(host):
    """A table, and the retcon that softens a trap at its start."""
    table = seated(host)
    trap = table.gm("harm", character="raider", amount=5).position
    body = {"edits": [{"position": trap, "body": {"character": "raider", "amount": 1}}]}
    return table, lambda http: post(http, table.tokens["GM"], f"{table.path}/commands/retcon", json=body)


def one_round(host, server, seed):
    table, retcon = trapped(host)
    script = Player(table, seed).script(COMMANDS)
    sending = cost(
        server, lambda: [post(server.http, token, path, content=body) for token, path, body, _ in script]
    )
    return sending, cost(server, lambda: retcon(server.http))


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Host(f"{folder}/ledger.db", seed=1)) as host:
        with Server(host.address) as server:
            rounds = [one_round(host, server, seed) for seed in range(ROUNDS)]
            table, retcon = trapped(host)
            Player(table).store(events=table.head + limits.RETCON_REACH - 100)
            # The first read of the history builds the index, which play would have kept up.
            server.http.get(
                f"{table.path}/events?type=Rewound", headers={"Authorization": f"Bearer {table.tokens['GM']}"}
            )
            with neighbour(server, seated(host)) as waits:
                began = time.perf_counter()
                judged = retcon(server.http)["events"][0]["data"]["commands"]
                took = time.perf_counter() - began
        sending, judging = (statistics.median(each) for each in zip(*rounds, strict=True))
        print("| Measure | Result | Target |\n|---|---|---|")
        print(f"| Sending {COMMANDS:,} commands | {sending * 1000:,.0f} ms | |")
        print(
            f"| A retcon through them | {judging * 1000:,.0f} ms, or {judging / sending:.2f} of that | 0.5 |"
        )
        print(f"| A retcon at the limit of its reach, {judged:,} commands | {took:.1f} s | |")
        print(f"| Another campaign's longest wait meanwhile | {max(waits) * 1000:.0f} ms | 250 ms |")


if __name__ == "__main__":
    main()
