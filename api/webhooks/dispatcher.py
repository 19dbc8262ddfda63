"""Finds the webhooks that are behind their log, and gives each a thread until it has caught up.

Every worker has a dispatcher, and only the one that holds the database's lock delivers. A command does
nothing for webhooks.
"""

import logging
import time
from collections.abc import Collection
from threading import Event, Thread

from api.service import Service
from api.webhooks.delivery import Delivery
from domain.ledger.store.errors import PersistenceError
from domain.ledger.writing.environment import timestamp

_POLL_SECONDS = 0.25
_PAUSE_AFTER_ERROR_SECONDS = 2
# How long a stopping worker waits for answers, so that what has arrived is not sent again.
_GRACE_SECONDS = 3

_log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, service: Service, origins: Collection[str]) -> None:
        self._service, self._origins = service, origins
        self._lock = service.ledger.store.database.process_lock("webhooks")
        self._holds_lock = False
        self._deliveries: dict[str, Delivery] = {}
        self._senders: dict[str, Thread] = {}
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="webhooks", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_GRACE_SECONDS)

    def _run(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                self._dispatch()
                pause = _POLL_SECONDS
            except Exception as error:
                self._holds_lock, pause = False, _PAUSE_AFTER_ERROR_SECONDS
                _log.warning(
                    "Webhooks must wait: %s", error, exc_info=not isinstance(error, PersistenceError)
                )
        for sender in self._senders.values():
            sender.join()
        self._lock.release()

    def _dispatch(self) -> None:
        ledger = self._service.ledger
        self._senders = {id: sender for id, sender in self._senders.items() if sender.is_alive()}
        heads = ledger.store.webhooks.behind(timestamp(ledger.environment.clock()))
        self._deliveries = {id: d for id, d in self._deliveries.items() if id in heads or id in self._senders}
        if not heads:
            return
        self._holds_lock = self._lock.hold()
        for id, head in heads.items() if self._holds_lock else ():
            if id not in self._deliveries:
                self._deliveries[id] = Delivery(self._service, self._origins, id)
            if id not in self._senders and (delivery := self._deliveries[id]).looked_through < head:
                sender = Thread(target=self._deliver, args=[delivery], name=f"webhook {id}", daemon=True)
                sender.start()
                self._senders[id] = sender

    def _deliver(self, delivery: Delivery) -> None:
        try:
            while self._holds_lock and not self._stopping.is_set() and delivery.step():
                pass
        except PersistenceError as error:
            _log.warning("A webhook waits for the database: %s", error)
            time.sleep(_PAUSE_AFTER_ERROR_SECONDS)
