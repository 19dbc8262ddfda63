"""The production server: Granian, with one `Service` in each worker process."""

import signal
import socket
import sys
from collections.abc import Callable
from threading import Thread

from flask import Flask
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from api.http.app import create_app
from api.http.config import HttpConfig
from api.http.streams import Streams
from api.service import Service, database_address

# Beyond one thread and one connection for each stream, so that streams never keep out a command.
_SPARE_THREADS = 32
_SPARE_CONNECTIONS = 1024


def worker_app() -> Flask:
    """Called in each worker, as connections cannot cross a fork."""
    app = create_app(Service(database_address()), HttpConfig.from_environment())
    _on_shutdown(Streams.of(app).end)
    return app


def _on_shutdown(act: Callable[[], None]) -> None:
    """Granian waits for open responses, has no hook in a worker, and replaces any signal handler set here."""
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno())

    def listen() -> None:
        with heard, told:
            while heard.recv(1)[0] not in (signal.SIGINT, signal.SIGTERM):
                pass
            act()
            # Python writes to `told` at each later signal, so it must stay open.
            while heard.recv(1):
                pass

    Thread(target=listen, name="shutdown", daemon=True).start()


def _allow_open_files(wanted: int) -> None:
    """The usual soft limit of 1,024 is fewer than the connections that a worker may hold."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def run_server(address: str, port: int, workers: int, config: HttpConfig) -> None:
    connections = config.max_streams + _SPARE_CONNECTIONS
    _allow_open_files(2 * connections)
    Server(
        f"{__name__}:worker_app",
        factory=True,
        interface=Interfaces.WSGI,
        address=address,
        port=port,
        workers=workers,
        blocking_threads=config.max_streams + _SPARE_THREADS,
        backpressure=connections,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    ).serve()
