"""Each measure yields rows: its name, two figures, their unit, and the target for their ratio."""

import random
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from unittest import mock

from domain.ledger.log.replay import Replay
from tests.benchmarks import baselines
from tests.benchmarks.campaigns import Player, played, seated
from tests.benchmarks.wire import Connection
from tests.support.server import Server

ROUNDS = 7
CLIENTS = 4


def medians(*sides):
    """Each side's median over the rounds, in which the sides take turns to go first."""
    figures = [[] for _ in sides]
    for number in range(ROUNDS + 1):
        for index in range(len(sides))[:: -1 if number % 2 else 1]:
            figures[index].append(sides[index]())
    # The first round warms up.
    return [statistics.median(side[1:]) for side in figures]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def send(port, requests, listeners=()):
    with closing(Connection(port)) as connection:
        for token, path, body, position in requests:
            connection.request(token, path, body)
            for listener in listeners:
                listener.wait_for(position)


def rate(port, scripts):
    """Commands a second, with a client for each script."""
    with ThreadPoolExecutor(len(scripts)) as pool:
        taken = seconds(lambda: list(pool.map(lambda script: send(port, script), scripts)))
    return sum(map(len, scripts)) / taken


def commands(table, count):
    return Player(table, random.random()).script(count)


def whole_batches(table, count):
    """Commands for twice as many events, so that each side does the same share of indexing."""
    last = table.head + 2 * count
    return [command for command in commands(table, 2 * count) if command[3] <= last] or commands(table, 1)


def reads(path):
    return lambda table, count: [(table.tokens["sefa"], table.path + path(table), None, None)] * count


REQUESTS = {
    "A command": whole_batches,
    "The current table": reads(lambda table: ""),
    "A filtered page of history": reads(
        lambda table: f"/events?character=sefa&type=CardsDrawn&limit=10&after={table.head // 2}"
    ),
}


def flat_cost(bench):
    young = bench.host()
    with Server(bench.old.host.address) as old_server, Server(young.address) as young_server:
        for name, requests in REQUESTS.items():

            def milliseconds(port, table, requests=requests):
                send(port, requests(table, 1))
                script = requests(table, 250)
                return seconds(lambda: send(port, script)) * 1000 / len(script)

            figures = medians(
                lambda: milliseconds(old_server.port, bench.old),
                lambda: milliseconds(young_server.port, played(young, 1_000, seed=random.random())),
            )
            yield f"{name}, old against 1,000 events", *figures, "ms", "<= 1.25"
    for name, requests in REQUESTS.items():
        rows = [_rows_read(table, requests) for table in (bench.old, played(young, 1_000))]
        yield f"{name}, rows read", *rows, "rows", "<= 1"


def _rows_read(table, requests):
    """The median, as one command in a hundred also brings the index up to date."""
    database, counts = table.host.ledger.store.database, []

    def counting(read):
        def counted(*arguments):
            rows = read(*arguments)
            counts[-1] += len(rows)
            return rows

        return counted

    # On PostgreSQL, `read_batch` goes through `read`.
    ways = ["read", "read_batch"] if database.dialect == "sqlite" else ["read"]
    script = requests(table, 21)
    with mock.patch.multiple(database, **{way: counting(getattr(database, way)) for way in ways}):
        for token, path, body, _ in script:
            counts.append(0)
            headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(random.random())}
            method = "GET" if body is None else "POST"
            answer = table.client.open(
                path, method=method, data=body, headers=headers, content_type="application/json"
            )
            assert answer.status_code == 200
    return statistics.median(counts)


def _cold_tables(table, positions):
    """Milliseconds for each table, read as a player with nothing cached."""

    def read():
        for position in positions:
            table.host.forget()
            assert table.get("sefa", at=position)["position"] == position

    return seconds(read) * 1000 / len(positions)


def past_positions(bench):
    tables = bench.old, played(bench.host(), 10_000)
    for table in tables:
        # An empty cache loads the head too, so put both heads equally far past a snapshot.
        Player(table).store(table.head + (125 - table.head) % 250)
    figures = medians(*(lambda t=t: _cold_tables(t, random.sample(range(1, t.head), 60)) for t in tables))
    yield "The table at a random position, cache empty, old against 10,000 events", *figures, "ms", "<= 1.5"


def _scripts(tables):
    return [commands(table, 250) for table in tables]


def throughput(bench):
    host = bench.host()
    tables = [played(host, 1_000) for _ in range(CLIENTS)]
    unsent = _scripts(tables)
    with Server(host.address) as server, baselines.bare_server(bench.address()) as bare:
        figures = medians(lambda: rate(server.port, _scripts(tables)), lambda: rate(bare, unsent))
    yield "Commands, against a bare Flask route", *figures, "a second", ">= 0.5"


def full_replay(bench):
    table = played(bench.host(), 20_000)
    campaign = table.campaign
    application, replay = baselines.library_replay(table, bench.address())

    def ours():
        assert (
            Replay(table.host.ledger.store, campaign).evolve(
                campaign.rulebook.evolution.initial(), campaign.head
            )
            == campaign.state
        )

    def theirs():
        assert replay() == campaign.head

    figures = medians(*(lambda side=side: campaign.head / seconds(side) for side in (ours, theirs)))
    application.close()
    yield "Full replay, against the library's Aggregate", *figures, "events a second", ">= 5"


def _listening(stack, port, table, count):
    tokens = [token for name, token in table.tokens.items() if name != "host"]
    listeners = [stack.enter_context(closing(Connection(port))) for _ in range(count)]
    for number, listener in enumerate(listeners):
        listener.open(tokens[number % len(tokens)], f"{table.path}/stream")
    return listeners


def boardgame_io(bench):
    if bench.kind != "sqlite":
        return
    host = bench.host()
    tables = {length: played(host, commands=length) for length in (1_000, 10_000)}
    with Server(host.address) as server, baselines.boardgame(bench.folder / "boardgame", tables) as order:
        for (length, table), target in zip(tables.items(), (">= 1.2", ">= 8"), strict=True):

            def ours(table=table):
                with ExitStack() as stack:
                    script, listeners = commands(table, 40), _listening(stack, server.port, table, 4)
                    return len(script) / seconds(lambda: send(server.port, script, listeners))

            figures = medians(ours, lambda length=length: 40 / order(length=length, count=40))
            yield (
                f"Moves seen by four listeners at {length:,} moves, against boardgame.io",
                *figures,
                "a second",
                target,
            )

        def spread(last):
            return [random.randint(1 + last * part // 5, last * (part + 1) // 5) for part in range(5)]

        figures = medians(
            lambda: order(length=10_000, positions=spread(10_000)) * 1000 / 5,
            lambda: _cold_tables(table, [position for _ in range(8) for position in spread(table.head)]),
        )
        yield "State at a random position of 10,000 moves, boardgame.io against ours", *figures, "ms", ">= 50"


def idle_streams(bench):
    host = bench.host()
    tables = [played(host, 1_000) for _ in range(CLIENTS)]
    with Server(host.address) as watched, Server(host.address) as unwatched, ExitStack() as stack:
        for _ in range(50):
            _listening(stack, watched.port, seated(host), 10)
        figures = medians(*(lambda s=s: rate(s.port, _scripts(tables)) for s in (watched, unwatched)))
    yield "Commands with 500 idle streams, against none", *figures, "a second", ">= 0.8"


def memory(bench):
    old = bench.old
    tables = [played(old.host, 100, seed=number) for number in range(1_000)]
    with Server(old.host.address) as server:
        for table in [*tables, old]:
            paths = ["", "/events"] + [
                f"?at={random.randint(1, old.head)}" for _ in range(200 * (table is old))
            ]
            gets = [(table.tokens["GM"], table.path + path, None, None) for path in paths]
            send(server.port, gets + commands(table, 1))
        workers = subprocess.check_output(["pgrep", "-P", str(server.process.pid)], text=True).split()
        lines = [line for pid in workers for line in Path(f"/proc/{pid}/status").read_text().splitlines()]
        peak = max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6
    yield (
        "A worker's peak memory after 1,000 campaigns and the old one, against 300 MB",
        peak,
        300,
        "MB",
        "<= 1",
    )


MEASURES = [flat_cost, past_positions, throughput, full_replay, boardgame_io, idle_streams, memory]
