"""Costly requests take turns, so that however many arrive at once, a worker's memory stays bounded.

Python runs one thread at a time, so running more of them together would finish none sooner. Commands of a
usual size never wait here.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Condition
from typing import Literal

from api.http.problems import HttpRefusal
from domain import limits

Work = Literal["read", "copy"]


_LARGE_BODY_BYTES = 262_144
_LARGE_TABLE_BYTES = 1_048_576
_LONGEST_WAIT_SECONDS = 30
_READS_OF_A_CAMPAIGN = 2
_COPIES = 2


class Turns:
    def __init__(self) -> None:
        self._used: Counter[Hashable] = Counter()
        self._freed = Condition()

    @contextmanager
    def to(self, work: Work, campaign: str | None = None, table_bytes: int = 0) -> Iterator[None]:
        """A turn to read a campaign, or to fork or import one. Large tables also share one table's room."""
        queue, most = (("reads", campaign), _READS_OF_A_CAMPAIGN) if work == "read" else ("copies", _COPIES)
        room = min(table_bytes, limits.TABLE_BYTES) if table_bytes >= _LARGE_TABLE_BYTES else 0
        with self._share(queue, 1, most), self._share("large tables", room, limits.TABLE_BYTES):
            yield

    @contextmanager
    def for_body(self, size: int) -> Iterator[None]:
        """A turn to work on a body, which has all arrived."""
        with self._share("large bodies", int(size >= _LARGE_BODY_BYTES), 1):
            yield

    @contextmanager
    def _share(self, of: Hashable, amount: int, most: int) -> Iterator[None]:
        if not amount:
            yield
            return
        with self._freed:
            if not self._freed.wait_for(lambda: self._used[of] + amount <= most, _LONGEST_WAIT_SECONDS):
                detail = "The server is busy with other large requests. Send this one again."
                raise HttpRefusal(503, "busy", detail, {"Retry-After": "5"})
            self._used[of] += amount
        try:
            yield
        finally:
            with self._freed:
                self._used -= Counter({of: amount})
                self._freed.notify_all()
