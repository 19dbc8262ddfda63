"""Backups. One of either kind of database is a SQLite file, which restores to either kind."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from domain.ledger.store import migrations
from domain.ledger.store.copies import finished_rows
from domain.ledger.store.database import Database, Scan
from domain.ledger.store.errors import PersistenceError
from domain.ledger.store.migrations import KEPT_TABLES, known_version, migrate
from domain.ledger.store.sqlite import SQLiteDatabase, copy_file, frozen_file
from domain.refusals import Refusal

Advance = Callable[[int], None]


@dataclass
class Copied:
    campaigns: int = 0
    events: int = 0


def back_up(database: Database, path: Path, advance: Advance) -> Copied:
    """Copy the database as it is at one moment. The file appears only once it is whole and on the disk."""
    if os.path.lexists(path):
        raise Refusal("file-exists", f"{path} exists already, and a backup never replaces a file.")
    try:
        with TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as folder:
            with closing(SQLiteDatabase(Path(folder, path.name))) as backup:
                migrate(backup)
                with database.frozen() as scan:
                    copied = _copy(scan, backup, advance)
            backup.path.rename(path)
        _flush_folder(path.parent)
    except OSError as error:
        raise Refusal("unwritable-file", f"Cannot write {path}: {error.strerror}.") from error
    except PersistenceError as error:
        raise Refusal("backup-failed", f"No backup was written to {path}: {error}.") from error
    return copied


def restore(path: Path, database: Database, advance: Advance) -> Copied:
    """Copy a backup into a database that has no campaigns, all at once or not at all."""
    try:
        with _up_to_date(path) as scan:
            return _copy(scan, database, advance)
    except PersistenceError as error:
        raise Refusal("restore-failed", f"Nothing was restored from {path}: {error}.") from error


@contextmanager
def _up_to_date(path: Path) -> Iterator[Scan]:
    """A backup in today's schema. An older one is migrated in a copy, and so is never changed."""
    with frozen_file(path) as scan:
        settings = {row[0]: row[1] for row in scan("installation")}
        if known_version(settings.get("schema", "unknown")) == len(migrations.MIGRATIONS):
            yield scan
            return
    with TemporaryDirectory(prefix="cardledger-") as folder:
        copy_file(path, older := Path(folder, "older.db"))
        with closing(SQLiteDatabase(older)) as database:
            migrate(database)
            with database.frozen() as scan:
                yield scan


def _copy(scan: Scan, target: Database, advance: Advance) -> Copied:
    copied = Copied()

    def counted(events: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        for row in events:
            copied.campaigns += row[1] == 1
            copied.events += 1
            if copied.events % 1_000 == 0:
                advance(copied.events)
            yield row

    with target.transaction() as transaction:
        if transaction.run("SELECT 1 FROM events LIMIT 1"):
            raise Refusal(
                "not-empty", "The database has campaigns already. Set CARDLEDGER_DATABASE to an empty one."
            )
        for table in KEPT_TABLES:
            if table == "events":
                transaction.insert(table, counted(finished_rows(scan, table)))
            else:
                transaction.run(f"DELETE FROM {table}")
                transaction.insert(table, finished_rows(scan, table))
    return copied


def _flush_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
