"""Connections to PostgreSQL that fail promptly while it is away, and work again as soon as it is back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore
from typing import Any, TypeVar

import psycopg
from eventsourcing import persistence
from eventsourcing.postgres import PostgresDatastore
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row
from psycopg.types.composite import register_composite

POOL = 8

# After a time-out, those who were queuing are refused for this long, so that their waits do not add up.
_SHUN_SECONDS = 1.0
# The URL overrides these. They find a peer that has vanished without closing the connection.
DEFAULT_OPTIONS = {
    "application_name": "cardledger",
    "connect_timeout": 4,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
}
_SESSION = (
    # A process that freezes must not hold its locks for ever.
    "SET idle_in_transaction_session_timeout = '60s'",
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'",
)

_T = TypeVar("_T")


class Stale(persistence.OperationalError):
    """A connection that had been idle was lost. Another may well work."""


class Connection(psycopg.Connection[DictRow]):
    """Gives up on an answer after `patience` seconds. A server that hangs enforces no time-out of its own."""

    patience: float | None = None

    def wait(self, gen: PQGen[_T], interval: float = 0.1, timeout: float | None = None) -> _T:
        began = time.monotonic()
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.OperationalError as error:
            if self.patience is None or time.monotonic() - began < self.patience:
                raise
            self.pgconn.finish()
            raise psycopg.errors.ConnectionTimeout(f"no answer in {self.patience} s") from error


class Datastore(PostgresDatastore):
    """Connects in the caller's thread, in place of the library's pool.

    That pool takes no URL, turns a refused connection into a long wait with no cause, and after an
    outage stays away for about as long again.
    """

    def __init__(self, options: dict[str, Any]) -> None:
        self._idle: list[Connection] = []
        super().__init__(*("",) * 5, originator_id_type="text")
        self.patience: float | None = None
        self._options = options
        self._places = BoundedSemaphore(POOL)
        self._shunned_until = 0.0

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        if not self._places.acquire(timeout=self.patience):
            raise persistence.OperationalError("Every connection to the database is busy")
        connection, reused = None, False
        try:
            if time.monotonic() < self._shunned_until:
                raise persistence.OperationalError("The database has just failed to answer")
            try:
                connection, reused = self._idle.pop(), True
            except IndexError:
                connection = self._connect()
            connection.patience = self.patience
            for info in self.psycopg_type_adapters.values():
                if not connection.adapters.types.get(info.oid):
                    register_composite(info, connection)
            yield connection
        except psycopg.Error as error:
            raise self._learn_from(error, connection, reused) from error
        finally:
            if connection and connection.pgconn.transaction_status == TransactionStatus.IDLE:
                self._idle.append(connection)
            elif connection:
                connection.close()
            self._places.release()

    def _connect(self) -> Connection:
        connection = Connection.connect(**self._options, autocommit=True, row_factory=dict_row)
        connection.patience = self.patience
        try:
            connection.execute("; ".join(_SESSION).encode())
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def _learn_from(self, error: psycopg.Error, connection: Connection | None, reused: bool) -> Exception:
        """Drop the connections that the error casts doubt on, and put it in the library's terms."""
        cause = str(error).strip()
        match error:
            case psycopg.IntegrityError():
                return persistence.IntegrityError(cause)
            case psycopg.DataError():
                return persistence.DataError(cause)
            case psycopg.ProgrammingError():
                return persistence.ProgrammingError(cause)
            case psycopg.errors.ConnectionTimeout():
                self._shunned_until = time.monotonic() + _SHUN_SECONDS
                self.close()
            case psycopg.errors.ReadOnlySqlTransaction() if connection:
                # After a fail-over, a new connection finds the new primary.
                connection.close()
                self.close()
            case _ if connection and connection.broken:
                self.close()
                if reused:
                    return Stale(cause)
        return persistence.OperationalError(cause)

    def close(self) -> None:
        """Close the idle connections."""
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
