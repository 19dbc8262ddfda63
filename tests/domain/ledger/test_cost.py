"""A request costs an old campaign what it cost a young one. The work is counted, since time would vary."""

import sqlite3

import pytest

from tests.support.audit import next_session, score, seated, turn

READS = [
    "",
    "?at=200",
    "/actions",
    "/characters/ana",
    "/checkpoint",
    "/diff?from=20&to=200",
    "/disputes?limit=1",
    "/events?order=desc",
    "/events?type=CardPlayed&character=ana",
    "/events?session=1",
    "/events?q=first",
    "/pages",
    "/sessions?order=desc&limit=1",
    "/sessions/1/report",
]


@pytest.fixture
def steps(monkeypatch):
    """Grows by one item for every ten instructions that SQLite runs."""
    counted, connect = [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: counted.append(None), 10)
        return connection

    monkeypatch.setattr(sqlite3, "connect", counting)
    return counted


def test_the_work_of_a_request_does_not_grow_with_the_log(steps, new_host):
    table = seated(new_host(seed=1))
    turn(table, "ana")

    def costs_at(head):
        while (position := score(table, 1).position) < head:
            if position % 100 == 0:
                next_session(table)
        table.get("GM", "/events", q="first")
        table.get("GM", "/events")
        requests = {
            path: lambda cold, path=path: cold.request("ana", "GET", cold.path + path) for path in READS
        }
        costs = {}
        for name, request in (requests | {"a command": lambda cold: score(cold, 2)}).items():
            # A new worker has nothing in memory to answer from.
            cold = table.through(new_host(table.host.address))
            steps.clear()
            request(cold)
            costs[name] = len(steps)
        return costs

    young, old = costs_at(340), costs_at(1340)
    assert min(young.values()) > 0
    assert {name: (young[name], cost) for name, cost in old.items() if cost > 1.1 * young[name]} == {}
