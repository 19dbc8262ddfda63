"""Measures each request to a production server with one worker, while another campaign plays. Linux only."""

import multiprocessing
import os
import re
import signal
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from werkzeug.routing import Map, Rule

from api.http.app import ROUTES
from api.http.routing import CAMPAIGN
from tests.benchmarks.wire import Connection
from tests.support.server import HOST_TOKEN, RemoteClient
from tests.support.tables import Table

MB = 1_000_000
_PAUSE_SECONDS = 0.02
# These commands and their previews have rows of their own.
_REPAIRS = ("retcon", "rewind")

_NAMES = {
    (route.method, route.path): f"{route.method} "
    + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route.path.replace(CAMPAIGN, "{c}"))
    for routes in ROUTES.values()
    for route in routes.all
}
_ROUTER = Map([Rule(path, methods=[method], endpoint=name) for (method, path), name in _NAMES.items()]).bind(
    ""
)
CAMPAIGN_ROUTES = {name for name in _NAMES.values() if "{c}" in name or "/campaigns" in name}


@dataclass
class Sample:
    route: str
    detail: str
    began: float = 0
    ended: float = 0
    processor: float = 0
    reply: int = 0
    memory: int = 0
    # The other campaign's longest command meanwhile, and the most processor time that the worker used in one.
    wait: float = 0
    work_ahead: float = 0


def _memory(worker, field):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) * 1024


def processor_time(worker):
    # The id that clock_getcpuclockid(3) gives for another process.
    return time.clock_gettime(~worker << 3 | 2)


def _play_next_door(port, token, path, worker, cap, pipe):
    """Send commands until told to stop, and kill the worker if it passes the cap."""
    connection, waits = Connection(port), []
    while not pipe.poll(_PAUSE_SECONDS):
        began, used = time.monotonic(), processor_time(worker)
        connection.request(token, f"{path}/commands/note", b'{"text": "Meanwhile."}')
        waits.append((began, time.monotonic(), processor_time(worker) - used))
        if _memory(worker, "VmRSS") > cap:
            print(f"The worker passed the cap of {cap // MB} MB, and is killed.")
            os.kill(worker, signal.SIGKILL)
            break
    pipe.send(waits)


class Meter(RemoteClient):
    """A client for `Table`. Use it in a `with`, after which its samples have their waits."""

    def __init__(self, server, cap):
        super().__init__(server.http)
        self.server, self.cap, self.samples = server, cap, []
        self.http.timeout = 600
        (self.worker,) = server.workers

    def __enter__(self):
        neighbour, (self._pipe, theirs) = self.server.table("hand-of-exhaustion"), multiprocessing.Pipe()
        # A process of its own, so that this one's work on long replies is not counted as a wait.
        self._neighbour = multiprocessing.Process(
            target=_play_next_door,
            args=[self.server.port, neighbour.tokens["GM"], neighbour.path, self.worker, self.cap, theirs],
            daemon=True,
        )
        self._neighbour.start()
        return self

    def __exit__(self, failure, *_):
        if failure:
            self._neighbour.kill()
            return
        self._pipe.send(None)
        assert self._pipe.poll(60), "A command of the other campaign failed"
        waits = self._pipe.recv()
        for sample in self.samples:
            for start, end, used in waits:
                if start < sample.ended and end > sample.began:
                    sample.wait, sample.work_ahead = (
                        max(sample.wait, end - start),
                        max(sample.work_ahead, used),
                    )

    def table(self, game, **settings):
        return Table(self, HOST_TOKEN, game, "At the limits", "server", **settings)

    @contextmanager
    def measuring(self, route, detail=""):
        # This sets the peak back to what the worker holds now.
        Path(f"/proc/{self.worker}/clear_refs").write_text("5")
        sample, before = Sample(route, detail, time.monotonic()), processor_time(self.worker)
        yield sample
        sample.ended, sample.processor = time.monotonic(), processor_time(self.worker) - before
        sample.memory = _memory(self.worker, "VmHWM")
        self.samples.append(sample)

    def open(self, path, method, headers, **options):
        route, variables = _ROUTER.match(urlsplit(path).path, method)
        name = variables.get("name", "")
        with self.measuring(route.replace("{name}", name) if name in _REPAIRS else route, name) as sample:
            answer = super().open(path, method, headers | {"Accept-Encoding": "identity"}, **options)
        sample.reply = len(answer.text.encode())
        return answer

    def transfer(self, token, method, path, into=None, content=None):
        """A request whose reply is counted or saved, and not parsed."""
        route, _ = _ROUTER.match(urlsplit(path).path, method)
        with self.measuring(route, urlsplit(path).query) as sample:
            sample.reply = self.unmeasured(token, method, path, into=into, content=content)

    def unmeasured(self, token, method, path, body=None, into=None, content=None):
        headers, size = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}, 0
        with self.http.stream(method, path, headers=headers, json=body, content=content) as response:
            if response.status_code == 503 and content is None and b'"busy"' in response.read():
                # It waited too long for its turn, and a client sends it again.
                return self.unmeasured(token, method, path, body, into)
            assert response.is_success, (path, response.read())
            for chunk in response.iter_raw():
                size += into.write(chunk) if into else len(chunk)
        return size
