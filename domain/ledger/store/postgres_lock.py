"""A PostgreSQL advisory lock, which lasts as long as a connection of its own."""

import psycopg

from domain.ledger.store.errors import OperationalError
from domain.ledger.store.postgres_pool import Connection, Pool

# Any number would do. This one spells "sole".
_LOCKS = 0x736F6C65
# If the holder's machine vanishes, the database frees the lock after a minute, and not after two hours.
_FIND_LOST_HOLDER = (
    "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
)


class AdvisoryLock:
    def __init__(self, pool: Pool, name: str) -> None:
        self._pool, self._name = pool, name
        self._connection: Connection | None = None
        self._held = False

    def hold(self) -> bool:
        try:
            if self._connection is None:
                self._connection = Connection.connect(**self._pool.options, autocommit=True)
                self._connection.limit_waits(self._pool.timeout)
                self._connection.execute(_FIND_LOST_HOLDER)
            if self._held:
                self._connection.execute("SELECT 1")
            else:
                query = "SELECT pg_try_advisory_lock(%s, hashtext(%s))"
                self._held = self._connection.execute(query, [_LOCKS, self._name]).fetchall()[0][0]
        except psycopg.Error as error:
            self.release()
            raise OperationalError(error) from error
        return self._held

    def release(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._held = None, False
