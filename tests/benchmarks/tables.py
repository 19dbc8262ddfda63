"""`python -m tests.benchmarks.tables` finds how many tables of five pages a worker holds. Linux only."""

import argparse
import asyncio
import random
import resource
import secrets
import statistics
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tests.benchmarks.campaigns import Player
from tests.benchmarks.limits.meter import processor_time
from tests.benchmarks.moves import member_tokens, of_five_pages
from tests.support.postgres import Cluster
from tests.support.server import Server
from tests.support.tables import Host

SECONDS_A_MOVE = 5
SHOWN_WITHIN = 0.2
# A table stops at a move that takes this long or is turned away. Its other moves count as this late.
PATIENCE_SECONDS = 30


class Busy(Exception):
    """The server answered 503."""


async def request(port, token, path, body=None):
    """The connection, once the headers have come. With HTTP/1.0, a stream is not cut into chunks."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 22)
    head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.0\r\nHost: localhost\r\n"
    head += f"Authorization: Bearer {token}\r\n"
    if body is not None:
        head += f"Idempotency-Key: {secrets.token_hex(16)}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
    writer.write(f"{head}\r\n".encode() + (body or b""))
    answer = await reader.readuntil(b"\r\n\r\n")
    if answer.split()[1] == b"503":
        raise Busy
    assert answer.split()[1] == b"200", (path, answer)
    return reader, writer


async def read_to(stream, start):
    while not (await stream.readuntil(b"\n\n")).startswith(start):
        pass


async def open_pages(ports, table):
    """With two servers, each has some of the table's pages."""
    pages = []
    for token in member_tokens(table):
        reader, writer = await request(random.choice(ports), token, f"{table.path}/stream?follow=table")
        await read_to(reader, b"event: table")
        pages.append((reader, writer))
    return pages


async def show(port, pages, token, path, body, position):
    answer, sender = await request(port, token, path, body)
    await answer.read()
    sender.close()
    for stream, _ in pages:
        await read_to(stream, b"id: %d\n" % position)
        await read_to(stream, b"event: patch")


async def play(ports, pages, script, began):
    """The seconds from when each move was due until the last page had its patch."""
    delays = []
    with suppress(TimeoutError, Busy):
        for number, move in enumerate(script):
            due = began + (number + random.random()) * SECONDS_A_MOVE
            await asyncio.sleep(due - time.monotonic())
            await asyncio.wait_for(show(random.choice(ports), pages, *move), PATIENCE_SECONDS)
            delays.append(time.monotonic() - due)
    return delays + [PATIENCE_SECONDS] * (len(script) - len(delays))


async def measure(servers, tables, moves):
    """Every move's delay, and the share of a core that the busiest worker used."""
    ports, workers = [server.port for server in servers], [server.workers[0] for server in servers]
    scripts = [Player(table, random.random()).script(moves) for table in tables]
    pages = [await open_pages(ports, table) for table in tables]
    used, began = [*map(processor_time, workers)], time.monotonic()
    delays = await asyncio.gather(*(play(ports, *each, began) for each in zip(pages, scripts, strict=True)))
    busiest = max(processor_time(worker) - before for worker, before in zip(workers, used, strict=True))
    load = busiest / (time.monotonic() - began)
    for _, writer in (page for of_table in pages for page in of_table):
        writer.close()
    return [delay for of_table in delays for delay in of_table], load


def row(count, delays, load):
    in_time = sum(delay <= SHOWN_WITHIN for delay in delays) / len(delays)
    centiles = statistics.quantiles(delays, n=100, method="inclusive")
    figures = f"{centiles[49] * 1000:,.0f} | {centiles[98] * 1000:,.0f} | {in_time:.1%} | {load:.0%}"
    return f"| {count} | {len(delays):,} | {figures} | {'yes' if in_time >= 0.99 else 'NO'} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 150, 200], help="the counts to try")
    parser.add_argument("--moves", type=int, default=12, help="how many moves each table makes")
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--servers", type=int, choices=[1, 2], default=1, help="each has one worker")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Tables | Moves | Median, ms | 99th centile, ms | Within 200 ms | Worker's load | Met |")
    print("|--:|--:|--:|--:|--:|--:|---|")
    with ExitStack() as stack:
        address = Path(stack.enter_context(tempfile.TemporaryDirectory()), "tables.db")
        if options.database == "postgres":
            cluster = Cluster(durable=True)
            stack.callback(cluster.remove)
            address = cluster.url
        host, tables = stack.enter_context(closing(Host(address))), []
        for count in sorted(options.tables):
            tables += [of_five_pages(host) for _ in range(count - len(tables))]
            with ExitStack() as running:
                servers = [
                    running.enter_context(Server(address, CARDLEDGER_MAX_STREAMS=str(max(1_000, 5 * count))))
                    for _ in range(options.servers)
                ]
                print(row(count, *asyncio.run(measure(servers, tables, options.moves))), flush=True)


main()
