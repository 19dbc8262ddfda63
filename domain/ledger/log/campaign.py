"""One campaign, at the head that it had when it was fetched."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from domain.engine.events import Event, UnreadableEvent
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import EVERYTHING, Viewer
from domain.engine.state import AnyState
from domain.engine.table_size import TableSize
from domain.ledger.log.sealing import open_entry
from domain.ledger.store.entries import Entry
from domain.ledger.store.log import Log
from domain.refusals import NotFound


@dataclass(frozen=True)
class Campaign:
    """It only reads. Threads share it, so its state is never changed: catching up makes another."""

    id: str
    rulebook: Rulebook
    state: AnyState
    log: Log
    size: TableSize = field(default_factory=TableSize)
    # The log's last entries, if this process has just appended them. Every stream is about to read these.
    newest: Sequence[Entry] = field(default=(), compare=False, repr=False)

    @classmethod
    def empty(cls, id: str, rulebook: Rulebook, log: Log) -> "Campaign":
        """The campaign before its first event."""
        return cls(id, rulebook, rulebook.evolution.initial(), log)

    @property
    def head(self) -> int:
        return self.state.position

    def moved_on(self, state: AnyState) -> "Campaign":
        return Campaign(self.id, self.rulebook, state, self.log, self.size.after(state.play))

    def require_position(self, position: int) -> None:
        if position > self.head:
            raise NotFound("position", f"Position {position} is past the head, {self.head}.")

    def ends_command(self, position: int) -> bool:
        return all(
            event.command.position > position for event in self.read(EVERYTHING, position, position + 1)
        )

    def entries(self, after: int, through: int) -> Iterator[Entry]:
        through, before_newest = min(through, self.head), self.head - len(self.newest)
        if before_newest <= after <= through:
            return iter(self.newest[after - before_newest : through - before_newest])
        return self.log.read(self.id, after, through)

    def read(self, viewer: Viewer, after: int, through: int) -> Iterator[Event]:
        return (open_entry(entry, self.rulebook, viewer) for entry in self.entries(after, through))

    def pick(self, viewer: Viewer, positions: Iterable[int], newest_first: bool = False) -> Iterator[Event]:
        entries = self.log.pick(self.id, positions, newest_first)
        return (open_entry(entry, self.rulebook, viewer) for entry in entries)

    def event(self, position: int) -> Event:
        """With all of its secrets."""
        if self.head - len(self.newest) < position <= self.head:
            return next(self.read(EVERYTHING, position - 1, position))
        return next(self.pick(EVERYTHING, [position]))

    def position_at(self, time: str) -> int:
        """The last position written by a time, or 0. Times never go back along a log."""
        return bisect_right(range(1, self.head + 1), time, key=lambda n: self.event(n).time)


def rulebook_of(first: Entry, rulebooks: Mapping[str, Rulebook]) -> Rulebook:
    """That of the game which a campaign's first entry names."""
    game = msgspec.json.decode(first.public)["data"]["game"]
    if game not in rulebooks:
        raise UnreadableEvent(f"This release of Cardledger does not have the game {game}.")
    return rulebooks[game]
