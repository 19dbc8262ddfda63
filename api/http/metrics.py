"""Prometheus metrics. Several workers count into files in one folder, and any of them adds those up."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, values
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from api.http.traffic import Answer
from domain.ledger.ledger import Ledger
from domain.ledger.store.errors import PersistenceError
from domain.ledger.writing.writer import Stored

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


@contextmanager
def counting_together(workers: int) -> Iterator[None]:
    """Workers that start within this share their counts."""
    os.environ.pop(_FOLDER, None)
    # On Windows, Granian runs one worker, however many are asked for.
    if workers == 1 or sys.platform == "win32":
        yield
        return
    # The files are mapped into memory, so on a disk that fills up they would kill the worker.
    places = (os.environ.get("RUNTIME_DIRECTORY", ""), "/dev/shm")
    in_memory = next((place for place in places if os.access(place, os.W_OK)), None)
    with TemporaryDirectory(prefix="cardledger-metrics-", dir=in_memory) as os.environ[_FOLDER]:
        yield


class _DatabaseCollector(Collector):
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            count = len(self._ledger.store.log.campaigns())
        except PersistenceError:
            count = None
        yield GaugeMetricFamily("cardledger_database_up", "1 if the database answers.", count is not None)
        if count is not None:
            yield GaugeMetricFamily("cardledger_campaigns", "Campaigns in the database.", count)


class Metrics:
    def __init__(self, ledger: Ledger) -> None:
        # The library chooses on import, which may have been before the folder was made.
        values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
        self._folder = os.environ.get(_FOLDER)
        self._registry = CollectorRegistry()
        self._registry.register(_DatabaseCollector(ledger))
        own = None if self._folder else self._registry
        if self._folder:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        requests = Counter(
            "cardledger_requests", "Requests answered.", ["method", "route", "status"], registry=own
        )
        seconds = Histogram(
            "cardledger_request_seconds",
            "Time until the headers were ready.",
            ["method", "route"],
            buckets=_BUCKETS,
            registry=own,
        )
        events = Counter("cardledger_events", "Events that commands appended.", ["game"], registry=own)
        self.streams = Gauge("cardledger_streams", "Open streams.", multiprocess_mode="livesum", registry=own)
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        self._events = cache(events.labels)

    def answered(self, answer: Answer) -> None:
        self._requests(answer.method, answer.route, answer.status).inc()
        self._seconds(answer.method, answer.route).observe(answer.seconds)

    def appended(self, stored: Stored) -> None:
        self._events(stored.campaign.rulebook.game.id).inc(len(stored.events))

    def text(self) -> bytes:
        if self._folder:
            _forget_dead_workers(Path(self._folder))
        return generate_latest(self._registry)


def _forget_dead_workers(folder: Path) -> None:
    """Their counts stand, but their streams are closed. Not for Windows, where signal 0 is Ctrl-C."""
    for file in folder.glob("gauge_livesum_*.db"):
        worker = int(file.stem.rpartition("_")[2])
        try:
            os.kill(worker, 0)
        except (ProcessLookupError, PermissionError):
            file.unlink(missing_ok=True)
