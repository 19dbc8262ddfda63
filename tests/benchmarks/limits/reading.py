"""Asks a filled campaign for the most that each route will give."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from tests.benchmarks.wire import Connection

AT_ONCE = 8
ODDS = {
    "fated-hand": "&card={card}",
    "halcyon-aces": "&stat=body&dc=10",
    "worlds-that-remember": "",
    "hand-of-exhaustion": "&target=8",
}


def read_everything(table):
    meter, gm, view = table.client, table.tokens["GM"], table.get("GM")
    head = view["head"]
    paths = ["", f"?at={head - 1}", "/me", "/members", "/actions", "/checkpoint", "/decks"]
    paths += ["/events?limit=1000", "/events?limit=1000&order=desc", f"/events?actor={table.members['GM']}"]
    paths += ["/timeline?limit=1000", "/diff?from=3", f"/diff?from={head // 2}"]
    paths += ["/sessions?limit=500", "/disputes?limit=500", "/sessions/1", "/disputes/1"]
    paths += ["/sessions/1/report?format=html", "/report?format=html", "/stash", "/prepared"]
    paths += [f"/prepared/{thing['position']}" for thing in table.get("GM", "/prepared")["prepared"][:1]]
    card = table.get("GM", "/characters/c0")["cards"][0]["id"] if "c0" in view["characters"] else None
    paths += [f"/odds?character=c0{ODDS[table.game].format(card=card)}"] if card else []
    for path in paths:
        meter.transfer(gm, "GET", table.path + path)
    meter.transfer(table.tokens["host"], "GET", "/v1/campaigns")
    table.request("GM", "POST", f"{table.path}/stream-tickets")
    webhooks, (origin,) = f"{table.path}/webhooks", table.get("GM", "/webhooks")["origins"]
    webhook = table.request("GM", "POST", webhooks, json={"url": origin, "on": "events"})["id"]
    table.request("GM", "POST", f"{webhooks}/{webhook}/test")
    table.request("GM", "DELETE", f"{webhooks}/{webhook}")
    table.request("GM", "DELETE", f"{table.path}/keys/{table.key('GM', 'read')}")
    table.get("GM", "/keys")
    follow(table, ["GM"], 0, head)
    at_once(meter, [(gm, "GET", f"{table.path}?at={head - n}") for n in range(1, AT_ONCE + 1)])
    at_once(meter, [(gm, "GET", f"{table.path}/events?limit=1000&order=desc")] * AT_ONCE)


def at_once(meter, requests):
    """Each request is a token, a method, a path and perhaps a body."""
    name = f"{AT_ONCE} {'reads' if requests[0][1] == 'GET' else 'previews'} at once"
    with meter.measuring(name, requests[0][2][-30:]) as sample, ThreadPoolExecutor(AT_ONCE) as pool:
        sample.reply = max(pool.map(lambda request: meter.unmeasured(*request), requests))


def follow(table, members, after, through):
    """Open a stream for each member, and only then read them, one by one, as slow clients would."""
    with table.client.measuring("GET {c}/stream") as sample, ExitStack() as stack:
        streams = [stack.enter_context(closing(Connection(table.client.server.port))) for _ in members]
        for member, stream in zip(members, streams, strict=True):
            stream.open(table.tokens[member], f"{table.path}/stream?after={after}")
        for stream in streams:
            sample.reply = _read_through(stream, through)


def _read_through(stream, position):
    wanted, size, tail = f"id: {position}\n".encode(), 0, b""
    while wanted not in tail:
        chunk = stream.answers.read1(1 << 20)
        assert chunk, "The stream ended"
        size, tail = size + len(chunk), tail[-len(wanted) :] + chunk
    return size


def copy_everything(table):
    meter, gm = table.client, table.tokens["GM"]
    meter.transfer(gm, "GET", f"{table.path}/export")
    meter.transfer(gm, "POST", f"{table.path}/forks")
    with tempfile.TemporaryFile() as archive:
        meter.transfer(gm, "POST", f"{table.path}/export/full", into=archive)
        archive.seek(0)
        meter.transfer(table.tokens["host"], "POST", "/v1/campaigns/import", content=archive)
