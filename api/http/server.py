"""The production server: Granian, with one `Service` in each worker process."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from threading import Thread, main_thread
from wsgiref.types import WSGIApplication

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from api.http.app import create_app
from api.http.bodies import requiring_whole_bodies
from api.http.config import HttpConfig
from api.http.metrics import counting_together
from api.http.request_log import log_requests
from api.http.streams import Streams
from api.http.tuning import tune_worker
from api.service import Service, database_address, open_service
from api.webhooks.dispatcher import Dispatcher

# Beyond one thread and one connection for each stream, so that streams never keep out a command.
_SPARE_THREADS = 32
_SPARE_CONNECTIONS = 1024
# How long a worker that is told to stop has, to finish its answers.
_GRACE_SECONDS = 10
_REPEAT_SECONDS = 0.5


def worker_app() -> WSGIApplication:
    """Called in each worker, as connections cannot cross a fork."""
    tune_worker()
    service, config = open_service(database_address()), HttpConfig.from_environment()
    service.ledger.store.database.limit_waits(config.database_timeout_seconds)
    app = create_app(service, config)
    if config.request_log:
        log_requests(app, service)
    if config.receivers:
        _deliver_webhooks(service, config.receivers)
    _on_shutdown(Streams.of(app).end)
    Thread(target=_stop_when_orphaned, name="orphan", daemon=True).start()
    # What has been loaded stays for good, so the collector need not go through it again and again.
    gc.freeze()
    return requiring_whole_bodies(app)


def _deliver_webhooks(service: Service, origins: list[str]) -> None:
    dispatcher = Dispatcher(service, origins)

    def while_serving() -> None:
        dispatcher.start()
        main_thread().join()
        dispatcher.stop()

    # It is no daemon, so the worker waits for it to stop.
    Thread(target=while_serving, name="webhooks-stop").start()


def _stop_when_orphaned() -> None:
    """Workers whose main process was killed would hold the port, and no new server could start."""
    if parent := multiprocessing.parent_process():
        # `is_alive` watches a pipe, which workers that were forked later also hold open.
        while parent.is_alive() and (sys.platform == "win32" or os.getppid() == parent.pid):
            parent.join(1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)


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
            _repeat_until_stopped()
            # Python writes to `told` at each later signal, so it must stay open.
            while heard.recv(1):
                pass

    Thread(target=listen, name="shutdown", daemon=True).start()


def _repeat_until_stopped() -> None:
    """Granian's handler runs in the main thread, which sleeps through a signal that another one received."""
    main = main_thread()
    main.join(_REPEAT_SECONDS)
    while main.is_alive() and main.ident and sys.platform != "win32":
        signal.pthread_kill(main.ident, signal.SIGTERM)
        main.join(_REPEAT_SECONDS)


def _allow_open_files(wanted: int) -> None:
    """The usual soft limit of 1,024 is fewer than the connections that a worker may hold."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _stop_on_hang_up(on_startup: Callable[[Callable[[], object]], object]) -> None:
    """Granian takes SIGHUP as an order to reload, and so would outlive its terminal. `nohup` still holds."""
    if sys.platform == "win32":
        return
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        on_startup(lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    else:
        on_startup(lambda: signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM)))


def _let_starting_workers_stop() -> None:
    """Until it serves, a forked worker has the main process's handler, which would swallow a SIGTERM."""
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))


def run_server(address: str, port: int, workers: int, config: HttpConfig) -> None:
    connections = config.max_streams + _SPARE_CONNECTIONS
    _allow_open_files(2 * connections)
    server = Server(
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
        workers_kill_timeout=_GRACE_SECONDS,
        log_level=LogLevels.error,
    )
    _stop_on_hang_up(server.on_startup)
    _let_starting_workers_stop()
    with counting_together(workers):
        server.serve()
