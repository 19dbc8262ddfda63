"""Opens a database by its address."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from domain.ledger.store.database import Database
from domain.ledger.store.errors import PersistenceError, UnusableDatabase
from domain.ledger.store.installation import Installation
from domain.ledger.store.key_uses import KeyUses
from domain.ledger.store.log import Log
from domain.ledger.store.migrations import migrate
from domain.ledger.store.sqlite import ScratchDatabase, SQLiteDatabase
from domain.ledger.store.webhooks import Webhooks


class Store:
    """An open database, whose schema is up to date."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.log = Log(database)
        self.installation = Installation(database)
        self.key_uses = KeyUses(database)
        self.webhooks = Webhooks(database)

    def close(self) -> None:
        self.database.close()


def is_postgres(address: str) -> bool:
    return address.startswith(("postgresql://", "postgres://"))


def open_store(address: str) -> Store:
    """Open a `postgresql://` URL or a SQLite file's path, and migrate it if it needs that."""
    database: Database
    if is_postgres(address):
        # psycopg takes a third of a second to import, which a SQLite user need not wait for.
        from domain.ledger.store.postgres import PostgresDatabase

        database = PostgresDatabase(address)
    elif "://" in address:
        scheme = address.partition("://")[0]
        raise UnusableDatabase(f"A database is a SQLite file's path or a postgresql:// URL, not {scheme}://.")
    else:
        database = SQLiteDatabase(Path(address).expanduser())
    try:
        if isinstance(database, SQLiteDatabase):
            database.share()
        migrate(database)
    except (PersistenceError, UnusableDatabase) as error:
        database.close()
        raise UnusableDatabase(f"Cannot use the database: {error}") from error
    return Store(database)


@contextmanager
def scratch_store() -> Iterator[Store]:
    """An empty one, which leaves no file behind."""
    with closing(ScratchDatabase()) as database:
        migrate(database)
        yield Store(database)
