"""Connections to PostgreSQL that fail promptly while it is away, and work again as soon as it is back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus

from domain.ledger.store.database import Row
from domain.ledger.store.errors import IntegrityError, OperationalError, PersistenceError, UnusableDatabase

_SIZE = 8

# After a time-out, those who were queuing are refused for this long, so that their waits do not add up.
_PAUSE_SECONDS = 1.0
# The URL overrides these. They find a peer that has vanished without closing the connection.
_DEFAULT_OPTIONS = {
    "application_name": "cardledger",
    "connect_timeout": 4,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
}
_SESSION_SETTINGS = (
    # A process that freezes must not hold its locks for ever.
    "SET idle_in_transaction_session_timeout = '60s'",
    # A planner that took a long campaign for a short one would sort the rest of the log for each page.
    "SET enable_bitmapscan = off",
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'",
)
# The server gives up on a statement a little before the client would. A backend that waits for a lock does
# not notice that its client has gone, so each time-out would otherwise leave one more behind.
_SERVERS_SHARE = 0.9
_SHORTEN_STATEMENTS = (
    "SELECT set_config(name, %(ms)s::text, false) FROM pg_settings "
    "WHERE name = 'statement_timeout' AND setting::bigint NOT BETWEEN 1 AND %(ms)s"
)

_T = TypeVar("_T")


class LostIdleConnection(OperationalError):
    """A connection that had been idle was lost. Another may well work."""


class Connection(psycopg.Connection[Row]):
    """Gives up on an answer after `timeout` seconds. A server that hangs enforces no time-out of its own."""

    timeout: float | None = None

    def limit_waits(self, seconds: float | None) -> None:
        if seconds and seconds != self.timeout:
            self.timeout = seconds
            self.execute(_SHORTEN_STATEMENTS, {"ms": round(seconds * _SERVERS_SHARE * 1000)})

    def wait(self, gen: PQGen[_T], interval: float = 0.1, timeout: float | None = None) -> _T:
        began = time.monotonic()
        try:
            return super().wait(gen, interval, timeout or self.timeout)
        except psycopg.OperationalError as error:
            if self.timeout is None or time.monotonic() - began < self.timeout:
                raise
            self.pgconn.finish()
            raise psycopg.errors.ConnectionTimeout(f"no answer in {self.timeout} s") from error


def _require_utf8(connection: Connection) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise UnusableDatabase(
            f"The PostgreSQL database has the encoding {encoding}, and Cardledger needs UTF8. Make one with "
            "`createdb --encoding=UTF8 --locale=C --template=template0`, and move any campaigns into it with "
            "pg_dump."
        )


class Pool:
    """Connects in the caller's thread.

    psycopg's pool, on which the `eventsourcing` library's is built, is not used: while the server refuses
    connections it keeps each caller waiting for the whole time-out, and then names no cause
    (tests/faults/test_library_pools.py).
    """

    def __init__(self, options: dict[str, Any]) -> None:
        self.options: dict[str, Any] = _DEFAULT_OPTIONS | options | {"client_encoding": "UTF8"}
        self.timeout: float | None = None
        self._idle: list[Connection] = []
        self._slots = BoundedSemaphore(_SIZE)
        self._paused_until = 0.0

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        if not self._slots.acquire(timeout=self.timeout):
            raise OperationalError("Every connection to the database is busy")
        connection, reused = None, False
        try:
            if time.monotonic() < self._paused_until:
                raise OperationalError("The database has just failed to answer")
            try:
                connection, reused = self._idle.pop(), True
            except IndexError:
                connection = self._connect()
            connection.limit_waits(self.timeout)
            yield connection
        except psycopg.Error as error:
            raise self._translated(error, connection, reused) from error
        finally:
            if connection and connection.pgconn.transaction_status == TransactionStatus.IDLE:
                self._idle.append(connection)
            elif connection:
                connection.close()
            self._slots.release()

    def _connect(self) -> Connection:
        connection = Connection.connect(**self.options, autocommit=True)
        try:
            _require_utf8(connection)
            connection.limit_waits(self.timeout)
            connection.execute("; ".join(_SESSION_SETTINGS).encode())
        except (psycopg.Error, UnusableDatabase):
            connection.close()
            raise
        return connection

    def _translated(self, error: psycopg.Error, connection: Connection | None, reused: bool) -> Exception:
        """Drop the connections that the error casts doubt on, and give the store's error for it."""
        cause = str(error).strip()
        match error:
            case psycopg.IntegrityError():
                return IntegrityError(cause)
            case psycopg.DataError() | psycopg.ProgrammingError():
                return PersistenceError(cause)
            case psycopg.errors.ConnectionTimeout():
                self._paused_until = time.monotonic() + _PAUSE_SECONDS
                self.close()
            case psycopg.errors.QueryCanceled():
                self._paused_until = time.monotonic() + _PAUSE_SECONDS
            case psycopg.errors.ReadOnlySqlTransaction() if connection:
                # After a fail-over, a new connection finds the new primary.
                connection.close()
                self.close()
            case _ if connection and connection.broken:
                self.close()
                if reused:
                    return LostIdleConnection(cause)
        return OperationalError(cause)

    def close(self) -> None:
        """Close the idle connections."""
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
