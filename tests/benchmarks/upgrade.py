"""`python -m tests.benchmarks.upgrade` times the upgrade of a long campaign that release 1.0 has stored.

It then upgrades a second copy, and kills the server in the middle of each step.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from time import sleep
from urllib.parse import urlsplit

import httpx

from tests.benchmarks.measures import seconds
from tests.support import frozen, release
from tests.support.postgres import Cluster, scratch_database
from tests.support.server import Server

# Release 1.0's own benchmarks play the campaign. These two run in its folder.
PLAY = """
import sys
from tests.benchmarks import campaigns
from tests.support.tables import Host
host = Host(sys.argv[1])
campaigns.played(host, int(sys.argv[2]))
host.close()
"""
OPEN = """
import json, sys
from tests.benchmarks import campaigns
from tests.support.tables import Host
table = campaigns.reopened(Host(sys.argv[1]))
if sys.argv[2:]:
    table = campaigns.copied(table, Host(sys.argv[2]))
print(json.dumps([table.path, table.tokens["GM"], table.get("GM")["characters"]]))
table.host.close()
"""
STEPS = {
    "The first table": ("GET", "", None),
    "The first command": ("POST", "/commands/note", {"text": "A zither"}),
    "The first checkpoint": ("GET", "/checkpoint", None),
    "The first search": ("GET", "/events?q=zither", None),
}


def in_release(source, script, *arguments):
    return subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)], cwd=source)


def ask(server, campaign, method, path, body):
    headers = {"Authorization": f"Bearer {campaign[1]}", "Idempotency-Key": "once"}
    while True:
        answer = server.http.request(method, campaign[0] + path, headers=headers, json=body, timeout=3_600)
        if answer.status_code != 503 or answer.json()["code"] != "indexing":
            return answer.raise_for_status()


def check(server, campaign):
    characters = ask(server, campaign, *STEPS["The first table"]).json()["characters"]
    assert not list(frozen.differences(campaign[2], characters))
    assert len(ask(server, campaign, *STEPS["The first search"]).json()["events"]) == 1
    assert "Traceback" not in server.output


def timed(address, campaign):
    with ExitStack() as stack:
        server = Server(address)
        taken = {"Starting": seconds(lambda: stack.enter_context(server))}
        for name, step in STEPS.items():
            taken[name] = seconds(lambda step=step: ask(server, campaign, *step))
        check(server, campaign)
    return taken


def interrupted(address, campaign, taken):
    """The steps that a kill cut short."""
    cut = []
    with Server(address) as server, ThreadPoolExecutor(1) as pool:
        for name, step in STEPS.items():
            asking = pool.submit(ask, server, campaign, *step)
            sleep(taken[name] / 2)
            server.kill()
            if isinstance(asking.exception(), httpx.TransportError):
                cut.append(name)
            server.start()
            ask(server, campaign, *step)
        check(server, campaign)
    return cut


def copies(stack, kind, source, played, scratch):
    """Two databases as release 1.0 left them, and the campaign's path, GM's token and characters."""
    first = shutil.copy(played, scratch / f"{kind}.db")
    if kind == "sqlite":
        campaign = json.loads(in_release(source, OPEN, first))
        return first, shutil.copy(first, scratch / "second.db"), campaign
    cluster = Cluster(durable=True)
    stack.callback(cluster.remove)
    address = stack.enter_context(scratch_database(cluster.url))
    campaign = json.loads(in_release(source, OPEN, first, address))
    second = stack.enter_context(scratch_database(cluster.url, f"TEMPLATE {urlsplit(address).path[1:]}"))
    return address, second, campaign


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help="the length of the campaign")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaign between runs")
    parser.add_argument("--database", choices=["sqlite", "postgres"], action="append")
    options = parser.parse_args()
    print("| Step | Database | Seconds | Also cut short by a kill |\n|---|---|--:|---|")
    for kind in options.database or ["sqlite", "postgres"]:
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            source = release.unpacked(scratch, "tests")
            played = (options.keep or scratch).resolve() / f"release-1.0-{options.events}.db"
            if not played.exists():
                in_release(source, PLAY, scratch / "playing.db", options.events)
                shutil.move(scratch / "playing.db", played)
            first, second, campaign = copies(stack, kind, source, played, scratch)
            taken = timed(first, campaign)
            cut = interrupted(second, campaign, taken)
            for name, figure in taken.items():
                print(f"| {name} | {kind} | {figure:.2f} | {'yes' if name in cut else 'no'} |", flush=True)


main()
