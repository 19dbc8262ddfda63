"""Each campaign's stream of entries, in the `eventsourcing` library's event store."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent

from domain import limits
from domain.campaign.events import Event
from domain.campaign.rulebook import Rulebook, UnreadableEvent
from domain.ledger.database import Database
from domain.ledger.entries import Entry, canonical, decode_entry, open_whole

_PAGE = 1_000

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Filed:
    """An entry in its place. The topic is the event's stable name and version, never a Python path."""

    originator_id: str
    originator_version: int
    topic: str
    entry: Entry

    @classmethod
    def of(cls, campaign: str, position: int, name: str, version: int, entry: Entry) -> "Filed":
        return cls(campaign, position, f"{name}/{version}", entry)


class EntryMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        filed: Filed = domain_event
        return StoredEvent(filed.originator_id, filed.originator_version, filed.topic, canonical(filed.entry))

    def to_domain_event(self, stored_event: StoredEvent) -> Filed:
        campaign, position = str(stored_event.originator_id), stored_event.originator_version
        return Filed(campaign, position, stored_event.topic, decode_entry(stored_event.state))


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.mapper = EntryMapper()
        self._store = EventStore(self.mapper, database.events)

    def append(self, entries: Sequence[Filed]) -> None:
        """Store all of them durably, or raise. `IntegrityError` means that a position was taken."""
        self._store.put(entries)

    def campaigns(self) -> list[str]:
        rows = self._database.read("SELECT originator_id FROM events WHERE originator_version = 1")
        return [campaign for (campaign,) in rows]

    def read(self, campaign: str, after: int = 0, through: int = limits.POSITION) -> Iterator[Entry]:
        """The entries in a range, a page at a time, with no connection held in between."""
        return self._read(campaign, after, through, decode_entry)

    def replay(self, campaign: str, after: int, through: int, rulebook: Rulebook) -> Iterator[Event]:
        """The events in a range, with every secret."""
        return self._read(campaign, after, through, lambda stored: open_whole(stored, rulebook))

    def _read(self, campaign: str, after: int, through: int, decode: Callable[[bytes], _T]) -> Iterator[_T]:
        while after < through:
            rows = self._database.read(
                "SELECT originator_version, state FROM events WHERE originator_id = ? "
                "AND originator_version > ? AND originator_version <= ? ORDER BY originator_version LIMIT ?",
                (campaign, after, through, _PAGE),
            )
            for position, state in rows:
                after += 1
                if position != after:
                    raise UnreadableEvent(f"The log of campaign {campaign} has no position {after}.")
                try:
                    yield decode(state)
                except msgspec.DecodeError as error:
                    raise _damaged(position, error) from error
            if len(rows) < _PAGE:
                return

    def pick(self, campaign: str, positions: Sequence[int]) -> list[Entry]:
        """The entries at some positions, in ascending order."""
        if not positions:
            return []
        rows = self._database.read(
            "SELECT originator_version, state FROM events WHERE originator_id = ? "
            f"AND originator_version IN ({', '.join('?' * len(positions))}) ORDER BY originator_version",
            (campaign, *positions),
        )
        return [_decoded(*row) for row in rows]


def _decoded(position: int, state: bytes) -> Entry:
    try:
        return decode_entry(state)
    except msgspec.DecodeError as error:
        raise _damaged(position, error) from error


def _damaged(position: int, error: Exception) -> UnreadableEvent:
    return UnreadableEvent(f"The event at position {position} is damaged: {error}.")
