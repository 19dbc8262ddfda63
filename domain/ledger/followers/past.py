"""A campaign's past, as rules and projections look back on it."""

from collections.abc import Iterator
from typing import Any

from domain.engine.events import Event
from domain.engine.secrecy import EVERYTHING
from domain.engine.state import AnyState, Play
from domain.ledger.followers.index import Index
from domain.ledger.followers.search import SearchIndex
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.replay import Replay
from domain.ledger.store.store import Store


class StoredPast:
    def __init__(self, store: Store, campaign: Campaign) -> None:
        self.campaign = campaign
        self.index = Index(store, campaign)
        self.search = SearchIndex(store, campaign)
        self._replay = Replay(store, campaign)

    def state_at(self, position: int) -> AnyState:
        """The state after the event at a position. At the head it is the shared one, so do not change it."""
        self.campaign.require_position(position)
        return self.campaign.state if position == self.campaign.head else self._replay.state_at(position)

    def states_between_commands(self, first: int) -> Iterator[AnyState]:
        """The state at a command's end, and after each later command. Each is good only until the next."""
        state = self._replay.state_at(first)
        for event in self.events(first, self.campaign.head):
            if event.command.position == event.position:
                yield self._replay.evolve(state, event.position - 1)
        yield self.campaign.state

    def play_at(self, position: int) -> Play[Any, Any, Any]:
        return self._replay.state_at(position).play

    def event(self, position: int) -> Event:
        return self.campaign.event(position)

    def events(self, after: int, through: int) -> Iterator[Event]:
        return self.campaign.read(EVERYTHING, after, through)

    def first(self, term: str, after: int = 0) -> int | None:
        return next(iter(self.index.find([term], EVERYTHING, after, self.campaign.head, 1)), None)

    def last(self, term: str) -> int | None:
        return next(iter(self.index.find([term], EVERYTHING, 0, self.campaign.head, 1, True)), None)

    def count(self, term: str, most: int) -> int:
        return len(self.index.find([term], EVERYTHING, 0, self.campaign.head, most))
