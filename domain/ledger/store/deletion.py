"""Deletes a campaign for good.

Its first event goes at once, and nothing finds a campaign without one. The rest goes in short transactions.
One row stays, after its last event: a worker that still has the campaign in memory meets that, and cannot
append. It holds only ids, by which a later erasure still reaches the campaign's forks.
"""

import time

import msgspec
from msgspec import Struct

from domain.ledger.store.database import BATCH_BYTES, Database
from domain.ledger.store.erasure import keyed_by, keys_of, note_erasure
from domain.ledger.store.migrations import DERIVED_TABLES, changing_events

_TOPIC = "Deleted/1"
# The name is this and a campaign's id, until all of it is gone. The value is the last row's position.
_DELETING = "deleting "
_POSITIONS_AT_ONCE = 100
_ROWS_AT_ONCE = 2_000


class Lineage(Struct):
    """A deleted campaign's `parent`, the last position that it had from that, and its own `forks`."""

    parent: str | None
    inherited: int
    forks: list[str]


def begin_deletion(database: Database, campaign: str, head: int, lineage: Lineage) -> None:
    """Raises `IntegrityError`, and deletes nothing, if the campaign has grown past `head`."""
    with database.transaction() as transaction:
        transaction.lock(campaign)
        transaction.insert("events", [(campaign, head + 1, _TOPIC, msgspec.json.encode(lineage))])
        with changing_events(transaction, database.dialect):
            transaction.run(
                "DELETE FROM events WHERE originator_id = ? AND originator_version = 1", [campaign]
            )
        transaction.run("DELETE FROM tokens WHERE campaign = ?", [campaign])
        transaction.run("DELETE FROM webhooks WHERE campaign = ?", [campaign])
        transaction.insert("installation", [(_DELETING + campaign, str(head + 1))])
        note_erasure(transaction, campaign, head + 1)


def finish_deletions(database: Database) -> None:
    """Each step can be repeated, so this also finishes what a crash has cut short."""
    for name, last in database.read(
        "SELECT name, value FROM installation WHERE name LIKE ?", [f"{_DELETING}%"]
    ):
        campaign = name.removeprefix(_DELETING)
        after = 0
        while through := _end_of_batch(database, campaign, after, int(last)):
            _delete_events(database, campaign, after, through)
            after = through
        for table in DERIVED_TABLES:
            while _delete_some(database, table, campaign):
                pass
        database.forget_old_pages()
        database.write("DELETE FROM installation WHERE name = ?", [name])


def lineage_of_deleted(database: Database, campaign: str) -> Lineage | None:
    query = "SELECT topic, state FROM events WHERE originator_id = ? ORDER BY originator_version DESC LIMIT 1"
    rows = database.read(query, [campaign])
    return msgspec.json.decode(rows[0][1], type=Lineage) if rows and rows[0][0] == _TOPIC else None


def _end_of_batch(database: Database, campaign: str, after: int, last: int) -> int:
    """Where the next deletion ends, or 0 if no event is left. SQLite overwrites each byte that it deletes."""
    through = size = 0
    for position, length in database.read(
        "SELECT originator_version, length(state) FROM events "
        "WHERE originator_id = ? AND originator_version > ? AND originator_version < ? "
        f"ORDER BY originator_version LIMIT {_POSITIONS_AT_ONCE}",
        [campaign, after, last],
    ):
        through, size = position, size + length
        if size >= BATCH_BYTES:
            break
    return through


def _delete_events(database: Database, campaign: str, after: int, through: int) -> None:
    began = time.monotonic()
    with database.transaction() as transaction, changing_events(transaction, database.dialect):
        transaction.run(
            "DELETE FROM events WHERE originator_id = ? AND originator_version BETWEEN ? AND ?",
            [campaign, after + 1, through],
        )
    _let_others_write(began)


def _delete_some(database: Database, table: str, campaign: str) -> bool:
    began, key = time.monotonic(), database.primary_key(table)
    columns, most = ", ".join(key), _ROWS_AT_ONCE // (100 if table == "snapshots" else 1)
    with database.transaction() as transaction:
        deleted = transaction.run(
            f"DELETE FROM {table} WHERE ({columns}) IN (SELECT {columns} FROM {table} "
            f"WHERE {keyed_by(database, key[0])} LIMIT {most}) RETURNING 1",
            keys_of(database, campaign),
        )
    _let_others_write(began)
    return bool(deleted)


def _let_others_write(began: float) -> None:
    """On SQLite, other processes' writers do not queue, but try now and then."""
    time.sleep(time.monotonic() - began)
