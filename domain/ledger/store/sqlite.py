"""The store in one SQLite file."""

import sqlite3
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from threading import BoundedSemaphore, Lock
from typing import Any

from domain.ledger.store.database import (
    BATCH_BYTES,
    Database,
    ProcessLock,
    Row,
    Scan,
    Signals,
    Transaction,
    batches,
    insertion,
)
from domain.ledger.store.errors import IntegrityError, OperationalError, UnusableDatabase

# The first version with RETURNING.
_OLDEST_SQLITE = (3, 35)
_LOCK_SECONDS = 10
_MIGRATION_SECONDS = 86_400
_READERS = 8
_CHECKPOINT_SECONDS = 0.1
_CHECKPOINT_TRIES = 10
# The write-ahead log grows during a backup, and is cut back to this afterwards.
_WAL_BYTES = 64 * 2**20


@contextmanager
def _store_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise IntegrityError(error) from error
    except sqlite3.DatabaseError as error:
        raise OperationalError(error) from error


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA synchronous = FULL")
    # Otherwise an erased text would stay in the file's free space.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
    return connection


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", _LOCK_SECONDS, uri=True))


@contextmanager
def frozen_file(path: Path) -> Iterator[Scan]:
    """Read a database's file as it is at one moment, and change nothing in it."""
    with _store_errors(), _read_only(path) as connection:
        connection.execute("BEGIN")
        yield lambda table: connection.execute(f"SELECT * FROM {table}")


def copy_file(path: Path, copy: Path) -> None:
    with _store_errors(), _read_only(path) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


class _Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Row]:
        return self._connection.execute(statement, parameters).fetchall()

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        for batch in batches(rows):
            self.run(*insertion(table, batch))

    def lock(self, name: str) -> None:
        """SQLite runs one writing transaction at a time."""


class SQLiteDatabase(Database):
    """One writing connection, and a few for reading.

    The `eventsourcing` library's pool is not used: after one writer has timed out, it lets no other write
    (tests/faults/test_library_pools.py).
    """

    dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise UnusableDatabase(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Cardledger needs "
                f"{'.'.join(map(str, _OLDEST_SQLITE))} or later. Use a Python that has a newer one."
            )
        self.path = path
        try:
            self._writer = self._open()
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(f"Cannot open the database {path}: {error}.") from error
        self._write_lock = Lock()
        self._timeout: float = _LOCK_SECONDS
        self._idle: list[sqlite3.Connection] = []
        self._readers = BoundedSemaphore(_READERS)

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            # It will hold every hand and the signing key.
            self.path.touch(mode=0o600)
        return _connect(self.path)

    def share(self) -> None:
        """Let others read during a write. Until then the database is a single file, as a backup must be."""
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                self.read("PRAGMA journal_mode = WAL")
                return
            except OperationalError:
                # SQLite does not wait for this lock, which another process that is starting may hold.
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def read(self, statement: str, parameters: Sequence[Any] = ()) -> list[Row]:
        with self._reading() as connection:
            return connection.execute(statement, parameters).fetchall()

    def read_batch(self, statement: str, parameters: Sequence[Any]) -> list[Row]:
        rows, size = [], 0
        with self._reading() as connection, closing(connection.execute(statement, parameters)) as cursor:
            for row in cursor:
                rows.append(row)
                if (size := size + len(row[1])) >= BATCH_BYTES:
                    break
        return rows

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._readers, _store_errors():
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = _connect(self.path)
            try:
                yield connection
            finally:
                self._idle.append(connection)

    def write(self, statement: str, parameters: Sequence[Any] = ()) -> None:
        with self._writing() as writer:
            writer.execute(statement, parameters)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self._writing() as writer, writer:
            writer.execute("BEGIN IMMEDIATE")
            yield _Transaction(writer)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if not self._write_lock.acquire(timeout=self._timeout):
            raise OperationalError("Timed out waiting to write")
        try:
            with _store_errors():
                yield self._writer
        finally:
            self._write_lock.release()

    @contextmanager
    def schema_change(self) -> Iterator[Transaction]:
        usual = self._timeout
        self.limit_waits(_MIGRATION_SECONDS)
        try:
            with self.transaction() as transaction:
                yield transaction
        finally:
            self.limit_waits(usual)

    def object_names(self) -> set[str]:
        return {name for (name,) in self.read("SELECT name FROM sqlite_master")}

    def primary_key(self, table: str) -> list[str]:
        query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
        return [name for (name,) in self.read(query, [table])]

    def frozen(self) -> AbstractContextManager[Scan]:
        return frozen_file(self.path)

    def signals(self) -> Signals:
        return _DataVersion(self)

    def data_version(self) -> int | None:
        """A number that changes whenever another process commits, or None if it cannot be read at once."""
        if not self._write_lock.acquire(blocking=False):
            return None
        try:
            return int(self._writer.execute("PRAGMA data_version").fetchone()[0])
        except sqlite3.Error:
            return None
        finally:
            self._write_lock.release()

    def process_lock(self, name: str) -> ProcessLock:
        return _FileLock(Path(f"{self.path.resolve()}-{name}.lock"))

    def limit_waits(self, seconds: float) -> None:
        with self._write_lock:
            self._timeout = seconds
            self._writer.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def forget_old_pages(self) -> None:
        """Empty the write-ahead log. Writers wait for this, so it gives up soon if a backup is reading."""
        with _store_errors(), closing(sqlite3.connect(self.path, _CHECKPOINT_SECONDS)) as connection:
            for _ in range(_CHECKPOINT_TRIES):
                if not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
                time.sleep(_CHECKPOINT_SECONDS)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        with self._write_lock:
            self._writer.close()


class ScratchDatabase(SQLiteDatabase):
    """A file in the temporary folder that has no name, so that it is gone however the process ends.

    Only one connection can reach it, so it is for one thread, and reads see an open transaction.
    """

    def __init__(self) -> None:
        super().__init__(Path(tempfile.gettempdir()))

    def _open(self) -> sqlite3.Connection:
        connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA temp_store = FILE")
        return connection

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with _store_errors():
            yield self._writer


class _FileLock:
    """An open transaction on an empty file, which SQLite locks on any system."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None

    def hold(self) -> bool:
        if self._connection is None:
            try:
                self._connection = sqlite3.connect(self._path, 0, isolation_level=None)
                self._connection.execute("PRAGMA journal_mode = OFF")
                self._connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                self.release()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OperationalError(f"Cannot lock {self._path}: {error}") from error
        return self._connection is not None

    def release(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


class _DataVersion:
    """It cannot tell which campaign has grown, but only that another process has committed."""

    def __init__(self, database: SQLiteDatabase) -> None:
        self._database = database
        self._version: int | None = None

    def send(self, campaign: str) -> None:
        """The commit is its own signal."""

    def received(self, campaigns: Collection[str]) -> Collection[str]:
        version = self._database.data_version()
        if version is None:
            return campaigns
        earlier, self._version = self._version, version
        return () if version == earlier else campaigns

    def close(self) -> None:
        self._version = None
