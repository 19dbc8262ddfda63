"""Measures of search and of the campaign's report, in the worker's processor time. They need Linux."""

from contextlib import closing
from pathlib import Path

from tests.benchmarks.campaigns import Player, played
from tests.benchmarks.limits.meter import processor_time
from tests.benchmarks.measures import medians
from tests.benchmarks.wire import Connection
from tests.support.server import Server

RARE = 5
SEARCHES = 200


def _seconds(server, table, path, times=1):
    (worker,) = server.workers
    with closing(Connection(server.port)) as connection:
        connection.socket.settimeout(1800)
        before = processor_time(worker)
        for _ in range(times):
            connection.request(table.tokens["sefa"], table.path + path)
        return (processor_time(worker) - before) / times


def rare_word(bench):
    tables = bench.old, played(bench.host(), 10_000)
    for table in tables:
        # The word comes last, so that reading the log in order would pass every event first.
        for _ in range(RARE):
            table.request("GM", "POST", f"{table.path}/commands/note", json={"text": "We find a lantern."})
            Player(table).store(commands=10)
        table.past.search.catch_up(table.head)
        assert len(table.events("sefa", q="lantern")) == RARE
    with Server(tables[0].host.address) as old, Server(tables[1].host.address) as young:
        sides = zip((old, young), tables, strict=True)
        figures = medians(*(lambda s=s: _seconds(*s, "/events?q=lantern", SEARCHES) * 1000 for s in sides))
    yield "A search for a rare word, old against 10,000 events", *figures, "ms", "<= 1.5"


def campaign_report(bench):
    costs, peaks = [], []
    for table in (bench.old, played(bench.host(), 20_000)):
        with Server(table.host.address) as server:
            _seconds(server, table, "/report?last=1")
            costs.append(_seconds(server, table, "/report") * 1e6 / table.head)
            status = Path(f"/proc/{server.workers[0]}/status").read_text()
            peaks.append(int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6)
    yield "The campaign's report, time for each event, old against 20,000 events", *costs, "µs", "<= 1.25"
    yield "The campaign's report, a worker's peak memory, old against 20,000 events", *peaks, "MB", "<= 1.25"


MEASURES = [rare_word, campaign_report]
