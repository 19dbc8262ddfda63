"""The production server, and the command line, as real processes."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests.support import forked
from tests.support.postgres import free_port
from tests.support.tables import Table

ROOT = Path(__file__).parents[2]
HOST_TOKEN = "a-host-token-for-tests"


def cardledger(*arguments, database, cwd=ROOT, **environment):
    """Run the command line, and return the finished process."""
    environment = os.environ | {"CARDLEDGER_DATABASE": str(database), "PYTHONPATH": str(ROOT)} | environment
    return forked.run([*map(str, arguments)], environment, cwd)


class Server:
    """`cardledger serve` on a free port of the loopback. Use it in a `with`."""

    def __init__(self, database, *arguments, port=None, cwd=ROOT, **environment):
        self.cwd = cwd
        self.database = str(database)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["serve", "--port", str(self.port), *map(str, arguments)]
        # A server that is killed cannot clear up after itself.
        self._runtime = tempfile.TemporaryDirectory(prefix="cardledger-run-")
        self.environment = {
            "RUNTIME_DIRECTORY": self._runtime.name,
            "CARDLEDGER_DATABASE": self.database,
            "CARDLEDGER_HOST_TOKEN": HOST_TOKEN,
            "CARDLEDGER_RATE_LIMIT": "0",
        } | environment
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self._output = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "api", *self.arguments],
            env=os.environ | self.environment,
            cwd=self.cwd,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                self.http.get("/readyz").raise_for_status()
                return self
            except httpx.HTTPError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self, seconds=30):
        """Shut down gracefully, and return the exit code."""
        self.process.terminate()
        return self.process.wait(seconds)

    def kill(self):
        """`kill -9` the server and its workers."""
        try:
            os.killpg(self.process.pid, signal.SIGKILL)
        except ProcessLookupError:
            return
        self.process.wait()

    @property
    def workers(self):
        """The ids of the worker processes, on Linux."""
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                state, _, group = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
                ours = int(group) == self.process.pid != int(folder.name) and state != "Z"
                if ours and b"resource_tracker" not in (folder / "cmdline").read_bytes():
                    found.append(int(folder.name))
        return found

    @property
    def output(self):
        return os.pread(self._output.fileno(), 1 << 28, 0).decode()

    def table(self, game, dealing="server", **settings):
        return Table(RemoteClient(self.http), HOST_TOKEN, game, "A test", dealing, **settings)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self._output.close()
        self._runtime.cleanup()


class RemoteClient:
    """Gives an HTTP client the face of Werkzeug's test client, so that a `Table` can use either."""

    def __init__(self, http):
        self.http = http

    def open(self, path, method, headers, query_string=None, json=None, data=None):
        params = None if urlsplit(path).query else query_string
        return _Answer(
            self.http.request(method, path, headers=headers, params=params, json=json, content=data)
        )


class _Answer:
    def __init__(self, response):
        self.status_code, self.text = response.status_code, response.text
        self.is_json = response.headers.get("content-type", "").partition(";")[0].endswith(("/json", "+json"))
        self.json = response.json() if self.is_json else None
