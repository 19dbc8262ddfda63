"""Rewrites stored events, for an erasure. It is the only code that does."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from domain.ledger.store.database import Database, Row, Transaction
from domain.ledger.store.migrations import changing_events

# Each name is one of these and a campaign's id. The values are the positions of its latest erasure, and of
# the latest that has also reached the followers and the forks.
_ERASED = "erased "
_FINISHED = "erasure finished "
_SET = "INSERT INTO installation VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"


@dataclass(frozen=True)
class Rewrite:
    """`change` turns the stored bytes at each position into new ones."""

    positions: Iterable[int]
    change: Callable[[int, bytes], bytes]


def append_erasure(database: Database, rows: Sequence[Row], rewrite: Rewrite, stale_from: int) -> None:
    """Append an erasure and carry it out, all at once. Snapshots from `stale_from` on may hold its texts."""
    campaign, position = rows[-1][:2]
    with database.transaction() as transaction:
        transaction.lock(campaign)
        transaction.insert("events", rows)
        rewrite_events(transaction, database, campaign, rewrite)
        transaction.run(
            f"DELETE FROM snapshots WHERE {keyed_by(database, 'originator_id')} AND originator_version >= ?",
            [*keys_of(database, campaign), stale_from],
        )
        note_erasure(transaction, campaign, position)


def note_erasure(transaction: Transaction, campaign: str, position: int) -> None:
    """From now on, no snapshot is saved that was worked out before this position."""
    transaction.run(_SET, [_ERASED + campaign, str(position)])
    # The key that made a campaign is kept for a day, with a digest that covers the GM's name.
    transaction.run(
        "DELETE FROM installation WHERE name LIKE ? AND value LIKE ?", ["creation %", f"% {campaign}"]
    )


def rewrite_events(transaction: Transaction, database: Database, campaign: str, rewrite: Rewrite) -> None:
    where = "WHERE originator_id = ? AND originator_version = ?"
    with changing_events(transaction, database.dialect):
        for position in rewrite.positions:
            for (stored,) in transaction.run(f"SELECT state FROM events {where}", [campaign, position]):
                changed = rewrite.change(position, stored)
                transaction.run(f"UPDATE events SET state = ? {where}", [changed, campaign, position])


def keyed_by(database: Database, column: str) -> str:
    """A condition for a campaign's derived rows of every version, whose keys are `ID` or `ID/VERSION`."""
    # Only SQLite is sure to sort by bytes, and it would not use an index for LIKE.
    return (
        f"{column} BETWEEN ? AND ?" if database.dialect == "sqlite" else f"({column} = ? OR {column} LIKE ?)"
    )


def keys_of(database: Database, campaign: str) -> tuple[str, str]:
    """The parameters of `keyed_by`."""
    return campaign, f"{campaign}/~" if database.dialect == "sqlite" else f"{campaign}/%"


def latest_erasure(run: Callable[[str, Sequence[str]], list[Row]], campaign: str) -> int:
    """Its position, or 0 if none was made in this database."""
    rows = run("SELECT value FROM installation WHERE name = ?", [_ERASED + campaign])
    return int(rows[0][0]) if rows else 0


def pending_erasures(database: Database) -> dict[str, tuple[int, int]]:
    """By campaign, the positions of the latest erasure that is finished, and of a later one."""
    rows = database.read("SELECT name, value FROM installation WHERE name LIKE ?", ["eras%"])
    positions = {name: int(value) for name, value in rows}
    campaigns = [name.removeprefix(_ERASED) for name in positions if name.startswith(_ERASED)]
    spans = {id: (positions.get(_FINISHED + id, 0), positions[_ERASED + id]) for id in campaigns}
    return {id: (finished, latest) for id, (finished, latest) in spans.items() if finished < latest}


def mark_finished(database: Database, campaign: str, position: int) -> None:
    database.write(_SET, [_FINISHED + campaign, str(position)])
