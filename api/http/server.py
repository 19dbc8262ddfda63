"""The production server: Granian, with one `Service` in each worker process."""

from flask import Flask
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from api.http.app import create_app
from api.service import Service, database_address

_THREADS = 32


def worker_app() -> Flask:
    """Called in each worker, as connections cannot cross a fork."""
    return create_app(Service(database_address()))


def run_server(address: str, port: int, workers: int) -> None:
    Server(
        f"{__name__}:worker_app",
        factory=True,
        interface=Interfaces.WSGI,
        address=address,
        port=port,
        workers=workers,
        blocking_threads=_THREADS,
        backpressure=1024,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    ).serve()
