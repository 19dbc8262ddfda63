"""One campaign in the ledger, at the head that it had when it was fetched."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain import limits
from domain.campaign.events import Event
from domain.campaign.repairs import Rewound
from domain.campaign.rulebook import Rulebook
from domain.campaign.secrecy import EVERYTHING, Viewer
from domain.campaign.state import AnyState, Play
from domain.ledger import snapshots
from domain.ledger.database import Database
from domain.ledger.entries import Entry, open_entry
from domain.ledger.index import Index
from domain.ledger.log import Log
from domain.ledger.merkle import Frontier, frontier_at
from domain.ledger.snapshots import Snapshots
from domain.refusals import NotFound


@dataclass(frozen=True)
class Campaign:
    """Threads share it, so neither it nor its state is ever changed: catching up makes another."""

    id: str
    rulebook: Rulebook
    state: AnyState
    database: Database
    log: Log
    # The idempotency keys used after position `keys_after`, which the index may not have yet.
    # Heads share it, and only ever add keys that are stored.
    keys: dict[str, int] = field(default_factory=dict)
    keys_after: int = 0

    @classmethod
    def load(cls, id: str, rulebook: Rulebook, database: Database, log: Log) -> "Campaign":
        state = Snapshots(database, id, rulebook.evolution).nearest(limits.POSITION)
        return cls(id, rulebook, state, database, log, keys_after=state.position).caught_up()

    @property
    def head(self) -> int:
        return self.state.position

    @property
    def snapshots(self) -> Snapshots:
        return Snapshots(self.database, self.id, self.rulebook.evolution)

    def index(self) -> Index:
        """The index, which has caught up with this head."""
        index = Index(self.database, self.log, self.id, self.rulebook)
        index.catch_up(self.head)
        return index

    def caught_up(self) -> "Campaign":
        entries = self.log.read(self.id, self.head)
        first = next(entries, None)
        if first is None:
            return self
        state, recent = self.rulebook.evolution.copy(self.state), [first]
        self._fold(state, [self._whole(first)])
        for entry in entries:
            self._fold(state, [self._whole(entry)], save=state.position + 1 - self.head >= snapshots.EVERY)
            recent.append(entry)
            del recent[: -snapshots.EVERY * 2]
        return self.moved_on(state, recent)

    def moved_on(self, state: AnyState, entries: Sequence[Entry]) -> "Campaign":
        """The campaign at a later state, whose last entries these are."""
        after = state.position - len(entries)
        keys, keys_after = self.keys, self.keys_after if after == self.head else after
        if state.position - keys_after > snapshots.EVERY * 4:
            keys_after = state.position - snapshots.EVERY * 2
            keys = {key: position for key, position in keys.copy().items() if position > keys_after}
        for position, entry in enumerate(entries, after + 1):
            if entry.receipt and entry.receipt.key:
                keys[entry.receipt.key] = position
        return Campaign(self.id, self.rulebook, state, self.database, self.log, keys, keys_after)

    def with_key(self, key: str) -> tuple["Campaign", int | None]:
        """The campaign caught up, and where the latest command sent with an idempotency key began."""
        head, indexed, position = Index(self.database, self.log, self.id, self.rulebook).latest_use(key)
        campaign = self if head == self.head else self.caught_up()
        if key in campaign.keys:
            position = campaign.keys[key]
        elif indexed < campaign.keys_after:
            position = campaign.index().latest_use(key)[2]
        return campaign.caught_up() if position and position > campaign.head else campaign, position

    def require_position(self, position: int) -> None:
        if position > self.head:
            raise NotFound("position", f"Position {position} is past the head, {self.head}.")

    def ends_command(self, position: int) -> bool:
        return all(
            event.command.position > position for event in self.read(EVERYTHING, position, position + 1)
        )

    def state_at(self, position: int) -> AnyState:
        """The state after the event at a position. At the head it is the shared one."""
        self.require_position(position)
        return self.state if position == self.head else self.replay(position)

    def replay(self, position: int) -> AnyState:
        """A state of one's own, from the nearest snapshot."""
        state = self.snapshots.nearest(position)
        missing = position - state.position > snapshots.EVERY * 2
        self._fold(state, self.log.replay(self.id, state.position, position, self.rulebook), save=missing)
        return state

    def refold(self) -> AnyState:
        """The state at the head, from the first event and no snapshot but those of rewinds."""
        state = self.rulebook.evolution.initial()
        self._fold(state, self.log.replay(self.id, 0, self.head, self.rulebook))
        return state

    def _whole(self, entry: Entry) -> Event:
        return open_entry(entry, self.rulebook, EVERYTHING)

    def _fold(self, state: AnyState, events: Iterable[Event], save: bool = False) -> None:
        evolve = self.rulebook.evolution.evolve
        for event in events:
            if type(event.fact) is Rewound:
                evolve(state, event, self.replay(event.fact.to).play)
                # With a snapshot at each rewind, a chain of them is never followed again.
                self.snapshots.save(state)
            else:
                evolve(state, event)
                if save and event.position % snapshots.EVERY == 0:
                    self.snapshots.save(state)

    def states(self, after: int, through: int) -> Iterator[tuple[Entry, AnyState]]:
        """Each entry of a range, with the state after it. It is one state, changed in place."""
        state = self.replay(after)
        for entry in self.entries(after, through):
            self._fold(state, [self._whole(entry)])
            yield entry, state

    def entries(self, after: int, through: int) -> Iterator[Entry]:
        return self.log.read(self.id, after, min(through, self.head))

    def read(self, viewer: Viewer, after: int, through: int) -> Iterator[Event]:
        return (open_entry(entry, self.rulebook, viewer) for entry in self.entries(after, through))

    def pick(self, viewer: Viewer, positions: Sequence[int]) -> list[Event]:
        return [open_entry(entry, self.rulebook, viewer) for entry in self.log.pick(self.id, positions)]

    def position_at(self, time: str) -> int:
        """The last position written by a time, or 0. Times never go back along a log."""
        return bisect_right(range(1, self.head + 1), time, key=lambda n: self.pick(EVERYTHING, [n])[0].time)

    def tree(self, size: int) -> Frontier:
        return frontier_at(self.database, self.log, self.id, size)


@dataclass(frozen=True)
class StoredPast:
    """A campaign's past, as the rules look back on it."""

    campaign: Campaign

    def event(self, position: int) -> Event:
        return self.campaign.pick(EVERYTHING, [position])[0]

    def events(self, after: int, through: int) -> Iterator[Event]:
        return self.campaign.read(EVERYTHING, after, through)

    def first(self, term: str, after: int = 0) -> int | None:
        return next(iter(self.campaign.index().find([term], EVERYTHING, after, self.campaign.head, 1)), None)

    def count(self, term: str, most: int) -> int:
        return len(self.campaign.index().find([term], EVERYTHING, 0, self.campaign.head, most))

    def play_at(self, position: int) -> Play[Any, Any, Any]:
        return self.campaign.replay(position).play
