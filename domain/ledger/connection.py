"""Opens a database by its address."""

from pathlib import Path

from eventsourcing.persistence import PersistenceError

from domain.ledger.database import Database, UnusableDatabase
from domain.ledger.sqlite import SQLiteDatabase


def is_postgres(address: str) -> bool:
    return address.startswith(("postgresql://", "postgres://"))


def open_database(address: str) -> Database:
    """Open a `postgresql://` URL or a SQLite file's path, and create the tables that it lacks."""
    database: Database
    if is_postgres(address):
        # psycopg takes a third of a second to import, which a SQLite user need not wait for.
        from domain.ledger.postgres import PostgresDatabase

        database = PostgresDatabase(address)
    elif "://" in address:
        scheme = address.partition("://")[0]
        raise UnusableDatabase(f"A database is a SQLite file's path or a postgresql:// URL, not {scheme}://.")
    else:
        database = SQLiteDatabase(Path(address).expanduser())
    try:
        database.create_tables()
    except (PersistenceError, UnusableDatabase) as error:
        database.close()
        raise UnusableDatabase(f"Cannot use the database: {error}") from error
    return database
