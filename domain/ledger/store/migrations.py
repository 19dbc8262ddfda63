"""The schema, and the numbered steps that bring a database of any release up to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from domain.ledger.store.database import Database, Dialect, Transaction
from domain.ledger.store.errors import UnusableDatabase


@dataclass(frozen=True)
class Statements:
    """Those for both databases, and then each one's own. `{blob}` and `{compact}` are filled in."""

    both: Sequence[str] = ()
    sqlite: Sequence[str] = ()
    postgres: Sequence[str] = ()

    def run(self, transaction: Transaction, dialect: Dialect) -> None:
        if dialect == "sqlite":
            own, words = self.sqlite, {"blob": "BLOB", "compact": " WITHOUT ROWID"}
        else:
            own, words = self.postgres, {"blob": "BYTEA", "compact": ""}
        for statement in (*self.both, *own):
            transaction.run(statement.format_map(words))


def _stream_table(name: str) -> Statements:
    """A table in the layout of the `eventsourcing` library's aggregate recorders.

    Release 1.0 made them WITHOUT ROWID. Those work too, but there SQLite reads the whole of each long event
    that a search passes, whichever campaign it is looking for.
    """
    start, key = f"CREATE TABLE IF NOT EXISTS {name}", "PRIMARY KEY (originator_id, originator_version)"
    return Statements(
        sqlite=[f"{start} (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, {key})"],
        postgres=[
            f"{start} (originator_id text NOT NULL, originator_version bigint NOT NULL, topic text, "
            f"state bytea, {key}) WITH (autovacuum_vacuum_threshold = 100000000, "
            "autovacuum_vacuum_scale_factor = 0.5, autovacuum_analyze_threshold = 1000, "
            "autovacuum_analyze_scale_factor = 0.01)"
        ],
    )


_EVENTS = _stream_table("events")

# The tables that cannot be made again, and so go into a backup.
KEPT_TABLES = ("installation", "tokens", "webhooks", "events")

# Step n turns schema version n - 1 into version n. Add steps at the end, and never change a released one.
MIGRATIONS: Sequence[Statements] = (
    # 1: release 1.0.
    Statements(
        [
            "CREATE TABLE IF NOT EXISTS tokens (digest TEXT PRIMARY KEY, "
            "campaign TEXT NOT NULL, member TEXT NOT NULL, credential TEXT NOT NULL){compact}"
        ],
        _EVENTS.sqlite,
        [
            *_EVENTS.postgres,
            # Release 1.0 appends through this type.
            "DO $$ BEGIN CREATE TYPE stored_event_text AS (originator_id text, originator_version bigint, "
            "topic text, state bytea); EXCEPTION WHEN duplicate_object THEN NULL; END $$",
        ],
    ),
    # 2: release 1.1. Release 1.0 could not read the events that are stored from now on.
    Statements(
        [
            "CREATE TABLE webhooks (id TEXT PRIMARY KEY, campaign TEXT NOT NULL, member TEXT NOT NULL, "
            "credential TEXT NOT NULL, created TEXT NOT NULL, idempotency_key TEXT, "
            "subscription TEXT NOT NULL, position BIGINT NOT NULL, parts BIGINT NOT NULL, "
            "failures BIGINT NOT NULL, fault TEXT, due TEXT)",
            "CREATE INDEX webhooks_of_campaign ON webhooks (campaign)",
        ]
    ),
)

# These hold nothing that must be kept, and are created whenever they are missing.
# To change one, edit it here, and add a step that drops it.
DERIVED_TABLES = {
    "snapshots": _stream_table("snapshots"),
    "indexed": Statements(
        ["CREATE TABLE IF NOT EXISTS indexed (campaign TEXT PRIMARY KEY, position BIGINT NOT NULL){compact}"]
    ),
    "terms": Statements(
        [
            "CREATE TABLE IF NOT EXISTS terms (campaign TEXT, term TEXT, position BIGINT, audience TEXT, "
            "PRIMARY KEY (campaign, term, position, audience)){compact}"
        ]
    ),
    "superseded": Statements(
        [
            "CREATE TABLE IF NOT EXISTS superseded (campaign TEXT, first BIGINT NOT NULL, last BIGINT, "
            "rewind BIGINT NOT NULL, PRIMARY KEY (campaign, last)){compact}"
        ]
    ),
    "searchable": Statements(
        [
            "CREATE TABLE IF NOT EXISTS searchable (campaign TEXT PRIMARY KEY, position BIGINT NOT NULL, "
            "erasures BIGINT NOT NULL DEFAULT 0){compact}"
        ]
    ),
    "words": Statements(
        [
            "CREATE TABLE IF NOT EXISTS words (campaign TEXT, term TEXT, position BIGINT, audience TEXT, "
            "PRIMARY KEY (campaign, term, position, audience)){compact}"
        ]
    ),
    "key_uses": Statements(
        [
            "CREATE TABLE IF NOT EXISTS key_uses (campaign TEXT, id TEXT, used TEXT NOT NULL, "
            "PRIMARY KEY (campaign, id)){compact}"
        ]
    ),
    "frontiers": Statements(
        [
            "CREATE TABLE IF NOT EXISTS frontiers (campaign TEXT, size BIGINT, hashes {blob} NOT NULL, "
            "PRIMARY KEY (campaign, size))"
        ]
    ),
}

_ABORT = "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
_SQLITE_TRIGGERS = {
    "events_refuse_update": "BEFORE UPDATE ON events",
    "events_refuse_delete": "BEFORE DELETE ON events",
    # REPLACE deletes a row without firing the trigger above.
    "events_refuse_replace": "BEFORE INSERT ON events WHEN EXISTS (SELECT 1 FROM events "
    "WHERE originator_id = NEW.originator_id AND originator_version = NEW.originator_version)",
}
# The index and the triggers on the events, which are also created whenever they are missing.
_ON_EVENTS = Statements(
    ["CREATE INDEX IF NOT EXISTS campaigns ON events (originator_id) WHERE originator_version = 1"],
    [f"CREATE TRIGGER IF NOT EXISTS {name} {when} {_ABORT}" for name, when in _SQLITE_TRIGGERS.items()],
    [
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN IF current_setting('cardledger.erasing', true) = 'on' THEN RETURN NULL; END IF; "
        "RAISE integrity_constraint_violation USING MESSAGE = 'events are append-only'; END $$",
        "DROP TRIGGER IF EXISTS events_refuse_change ON events",
        "CREATE TRIGGER events_refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()",
    ],
)
_TRIGGERS = {"sqlite": list(_SQLITE_TRIGGERS), "postgres": ["events_refuse_change"]}
_VERSION = "SELECT value FROM installation WHERE name = 'schema'"


def migrate(database: Database) -> None:
    """Bring the schema up to date in one transaction. If it is so already, no writer is waited for."""
    expected = {*KEPT_TABLES, *DERIVED_TABLES, "campaigns", *_TRIGGERS[database.dialect]}
    if expected <= database.object_names() and schema_version(database) == len(MIGRATIONS):
        return
    with database.schema_change() as transaction:
        transaction.run(
            "CREATE TABLE IF NOT EXISTS installation (name TEXT PRIMARY KEY, value TEXT NOT NULL)"
        )
        transaction.run("INSERT INTO installation VALUES ('schema', '0') ON CONFLICT DO NOTHING")
        # Read again, as another process may have migrated while this one waited.
        done = known_version(transaction.run(_VERSION)[0][0])
        for statements in (*MIGRATIONS[done:], *DERIVED_TABLES.values(), _ON_EVENTS):
            statements.run(transaction, database.dialect)
        transaction.run("UPDATE installation SET value = ? WHERE name = 'schema'", [str(len(MIGRATIONS))])


@contextmanager
def changing_events(transaction: Transaction, dialect: Dialect) -> Iterator[None]:
    """Lift the ban on updating and deleting, inside one transaction. No other connection sees it lifted."""
    if dialect == "postgres":
        transaction.run("SET LOCAL cardledger.erasing = 'on'")
        yield
        return
    transaction.run("DROP TRIGGER IF EXISTS events_refuse_update")
    transaction.run("DROP TRIGGER IF EXISTS events_refuse_delete")
    yield
    _ON_EVENTS.run(transaction, dialect)


def schema_version(database: Database) -> int:
    return known_version(database.read(_VERSION)[0][0])


def known_version(version: str) -> int:
    """A stored schema version, unless a newer release wrote it."""
    if not version.isdecimal() or int(version) > len(MIGRATIONS):
        raise UnusableDatabase(
            f"This database has schema version {version}, and this release of Cardledger knows versions "
            f"up to {len(MIGRATIONS)}. Upgrade Cardledger to open it."
        )
    return int(version)
