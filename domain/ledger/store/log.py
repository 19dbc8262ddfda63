"""Each campaign's stream of entries, behind the `eventsourcing` library's event store."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.persistence import AggregateRecorder, EventStore, JSONTranscoder, Mapper, StoredEvent

from domain import limits
from domain.engine.events import UnreadableEvent
from domain.ledger.store import erasure
from domain.ledger.store.copies import store_copy
from domain.ledger.store.database import BATCH_BYTES, Database, Row, placeholders
from domain.ledger.store.entries import Entry, PlacedEntry, canonical

_PAGE = 1_000
_decode_entry = msgspec.json.Decoder(Entry).decode


class _EntryMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        placed: PlacedEntry = domain_event
        return StoredEvent(
            placed.originator_id, placed.originator_version, placed.topic, canonical(placed.entry)
        )

    def to_domain_event(self, stored_event: StoredEvent) -> PlacedEntry:
        campaign, position = str(stored_event.originator_id), stored_event.originator_version
        return PlacedEntry(campaign, position, stored_event.topic, _decoded(position, stored_event.state))


class _Recorder(AggregateRecorder):
    """The library's recorder interface on either database. Its own recorders need its own pools."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        self._database.insert("events", [*map(_row, stored_events)])

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        rows = self._database.read(
            "SELECT * FROM events WHERE originator_id = ? AND originator_version > ? "
            f"AND originator_version <= ? ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?",
            (originator_id, gt or 0, limits.POSITION if lte is None else lte, limit or limits.POSITION),
        )
        return [StoredEvent(*row) for row in rows]


def _row(event: StoredEvent) -> Row:
    return event.originator_id, event.originator_version, event.topic, event.state


def _rewrite(changes: Mapping[int, Callable[[Entry], Entry]]) -> erasure.Rewrite:
    return erasure.Rewrite(sorted(changes), lambda at, stored: canonical(changes[at](_decode_entry(stored))))


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._events = EventStore(_EntryMapper(JSONTranscoder()), _Recorder(database))

    def append(self, entries: Sequence[PlacedEntry]) -> None:
        """Store all of them durably, or raise. `IntegrityError` means that a position was taken."""
        self._events.put(entries)

    def append_erasure(
        self, entries: Sequence[PlacedEntry], changes: Mapping[int, Callable[[Entry], Entry]], stale_from: int
    ) -> None:
        """As `append`, but it also changes some entries, and deletes the snapshots from `stale_from` on."""
        rows = [_row(self._events.mapper.to_stored_event(entry)) for entry in entries]
        erasure.append_erasure(self._database, rows, _rewrite(changes), stale_from)

    def erase(self, campaign: str, changes: Mapping[int, Callable[[Entry], Entry]]) -> None:
        """Only change the entries, in the scratch copy of a log that has its erasures' events already."""
        with self._database.transaction() as transaction:
            erasure.rewrite_events(transaction, self._database, campaign, _rewrite(changes))

    def append_many(self, entries: Iterable[PlacedEntry]) -> None:
        """As `append`, for all the entries of a new campaign, which may be more than memory holds."""
        store_copy(self._database, map(_row, map(self._events.mapper.to_stored_event, entries)))

    def campaigns(self) -> list[str]:
        rows = self._database.read("SELECT originator_id FROM events WHERE originator_version = 1")
        return [campaign for (campaign,) in rows]

    def grown(self, heads: Mapping[str, int]) -> list[str]:
        """Those of some campaigns that have an event after the given position."""
        rows = self._database.read(
            f"WITH followed (id, head) AS (VALUES {placeholders(len(heads), 2)}) SELECT id FROM followed "
            "WHERE (SELECT 1 FROM events WHERE originator_id = id AND originator_version = head + 1) = 1",
            [*chain.from_iterable(heads.items())],
        )
        return [campaign for (campaign,) in rows]

    def entry(self, campaign: str, position: int) -> Entry | None:
        found: Any = next(self._events.get(campaign, gt=position - 1, lte=position), None)
        return found.entry if found else None

    def read(self, campaign: str, after: int = 0, through: int = limits.POSITION) -> Iterator[Entry]:
        return map(_decoded, count(after + 1), self.stored(campaign, after, through))

    def stored(self, campaign: str, after: int, through: int) -> Iterator[bytes]:
        """A range of entries as they are stored. For speed it skips the mapper."""
        return chain.from_iterable(self._pages(campaign, after, through))

    def _pages(self, campaign: str, after: int, through: int) -> Iterator[Sequence[bytes]]:
        """No connection is held between one and the next."""
        while after < through:
            rows = self._database.read_batch(
                "SELECT originator_version, state FROM events WHERE originator_id = ? "
                "AND originator_version > ? AND originator_version <= ? ORDER BY originator_version LIMIT ?",
                (campaign, after, through, _PAGE),
            )
            page = [state for _, state in rows]
            if rows and rows[-1][0] != after + len(rows):
                missing = next(due for due, (position, _) in enumerate(rows, after + 1) if position != due)
                yield page[: missing - after - 1]
                raise UnreadableEvent(f"The log of campaign {campaign} has no position {missing}.")
            yield page
            if len(page) < _PAGE and sum(map(len, page)) < BATCH_BYTES:
                return
            after += len(page)

    def pick(self, campaign: str, positions: Iterable[int], newest_first: bool = False) -> Iterator[Entry]:
        """The entries at some positions, in the log's order or its reverse, read a batch at a time."""
        left = sorted({*positions}, reverse=newest_first)
        while wanted := left[:_PAGE]:
            ends = sorted([wanted[0], wanted[-1]])
            unbroken = ends[1] - ends[0] < len(wanted)
            among = "BETWEEN ? AND ?" if unbroken else f"IN ({', '.join('?' * len(wanted))})"
            rows = self._database.read_batch(
                "SELECT originator_version, state FROM events "
                f"WHERE originator_id = ? AND originator_version {among} "
                f"ORDER BY originator_version {'DESC' if newest_first else 'ASC'}",
                (campaign, *(ends if unbroken else wanted)),
            )
            for expected, (position, state) in zip(wanted, rows or [(None, b"")], strict=False):
                if position != expected:
                    raise UnreadableEvent(f"The log of campaign {campaign} has no position {expected}.")
                yield _decoded(position, state)
            del left[: len(rows)]


def _decoded(position: int, state: bytes) -> Entry:
    try:
        return _decode_entry(state)
    except msgspec.DecodeError as error:
        raise damaged(position, error) from error


def damaged(position: int, error: msgspec.DecodeError) -> UnreadableEvent:
    return UnreadableEvent(f"The event at position {position} is damaged: {error}.")
