"""What a move and the legal actions cost the server, in processor time, against release 1.0. Linux only."""

import json
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from urllib.parse import urlsplit

from tests.benchmarks.campaigns import GAME, Player
from tests.benchmarks.limits.meter import processor_time
from tests.benchmarks.measures import ROUNDS, medians
from tests.benchmarks.pages import Page, PageOfRelease1
from tests.benchmarks.wire import Connection
from tests.support import release
from tests.support.postgres import scratch_database
from tests.support.server import Server

MOVES_IN_A_ROUND = 25


class PlayerOfBothReleases(Player):
    def _candidates(self):
        """Release 1.0 takes a trivial action only in turn."""
        return (command for command in super()._candidates() if not getattr(command, "trivial", False))


def with_players(table, players, **sheet):
    """Each has one of the ready-made characters."""
    ready_made = table.request("GM", "GET", f"/v1/games/{GAME}")["ready_made"]
    for number in range(players):
        named = {"id": f"hero-{number}", "name": f"Hero {number}"}
        table.add(named["id"], **ready_made[number % len(ready_made)] | named | sheet)
    return table


def of_five_pages(server):
    """The GM, four players and a unit, in a session."""
    table = with_players(server.table(GAME, gm_confirms="nothing"), 4, health=500)
    table.gm("add-unit", id="raider", name="Raider", attributes={"might": 2}, health=500)
    table.gm("start-session")
    return table


def member_tokens(table):
    return [table.tokens[name] for name in table.members]


@contextmanager
def _both_releases(bench, set_up):
    """Today's server and 1.0's, each with a copy of what `set_up` makes on 1.0. Also gives its result."""
    source, address = release.unpacked(bench.scratch), bench.address()
    with Server(address, cwd=source, PYTHONPATH=str(source)) as server:
        made = set_up(server)
        server.stop()
    copy = _copy_of(bench, address)
    with Server(copy) as today, Server(address, cwd=source, PYTHONPATH=str(source)) as released:
        yield today, released, made


def _copy_of(bench, address):
    if bench.kind == "sqlite":
        copy = bench.address()
        with closing(sqlite3.connect(address)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        return copy
    template = f"TEMPLATE {urlsplit(address).path[1:]}"
    return bench.stack.enter_context(scratch_database(bench.cluster.url, template))


def _milliseconds(server, work):
    (worker,) = server.workers
    began = processor_time(worker)
    work()
    return (processor_time(worker) - began) * 1000


def whole_move(bench):
    with _both_releases(bench, of_five_pages) as (today, released, table), ExitStack() as stack:
        script = PlayerOfBothReleases(table.through(bench.host(today.database))).script(
            (ROUNDS + 1) * MOVES_IN_A_ROUND
        )

        def side(server, kind):
            sender, moves = stack.enter_context(closing(Connection(server.port))), iter(script)
            pages = [
                stack.enter_context(closing(kind(server.port, token, table.path)))
                for token in member_tokens(table)
            ]

            def play():
                for token, path, body, _ in islice(moves, MOVES_IN_A_ROUND):
                    position = json.loads(sender.request(token, path, body))["position"]
                    for page in pages:
                        page.catch_up(position)

            return lambda: _milliseconds(server, play) / MOVES_IN_A_ROUND

        figures = medians(side(today, Page), side(released, PageOfRelease1))
    yield (
        "A move, until five pages have the table and the actions, against release 1.0",
        *figures,
        "ms",
        "<= 0.2",
    )


def legal_actions(bench):
    def set_up(server):
        tables = {players: with_players(server.table(GAME), players) for players in (5, 50)}
        for table in tables.values():
            table.gm("start-session")
        return tables

    def ask(server, table):
        with closing(Connection(server.port)) as connection:
            return connection.request(table.tokens["GM"], f"{table.path}/actions")

    def side(server, table):
        return lambda: _milliseconds(server, lambda: ask(server, table))

    with _both_releases(bench, set_up) as (today, released, tables):
        few, many, before = medians(
            side(today, tables[5]), side(today, tables[50]), side(released, tables[50])
        )
        growth = len(ask(today, tables[50])) / len(ask(today, tables[5]))
    yield "The GM's legal actions with 50 characters, against release 1.0", many, before, "ms", "<= 0.1"
    yield "From 5 characters to 50, their time against their size", many / few, growth, "times", "<= 1"


MEASURES = [legal_actions, whole_move]
