"""The play that stands: the recent past, less what rewinds have taken back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from domain import limits
from domain.campaign.repairs import Rewound
from domain.campaign.retcons.facts import Retconned
from domain.engine.draft import Past
from domain.engine.events import Event, Fact, type_term
from domain.engine.rulebook import Rulebook


@dataclass(frozen=True)
class Gap:
    """The rewind at `rewind` took back the play after `to`."""

    to: int
    rewind: int


def events_of_type(past: Past, fact: type[Fact], after: int) -> Iterator[Event]:
    while position := past.first(type_term(fact), after):
        yield past.event(position)
        after = position


def gaps_before(past: Past, position: int, after: int) -> list[Gap]:
    """In order, what the play at `position` leaves out, of the events since `after`."""
    rewinds = events_of_type(past, Rewound, after)
    every = [Gap(event.fact.to, event.position) for event in rewinds if isinstance(event.fact, Rewound)]
    gaps = []
    for gap in reversed(every):
        if gap.rewind <= position:
            gaps.append(gap)
            position = gap.to
    return gaps[::-1]


def command_at(past: Past, position: int, head: int) -> list[Event]:
    """All the events of the command that a position lies in."""
    first = past.event(position).command.position
    events: list[Event] = []
    # Most commands are short, and a read costs by the rows that it fetches.
    for after, through in ((first - 1, position + 8), (position + 8, first + limits.EVENTS_PER_COMMAND)):
        for event in past.events(after, min(through, head)):
            if event.command.position != first:
                return events
            events.append(event)
    return events


class StandingPlay:
    """It looks no further back than a retcon can reach."""

    def __init__(self, past: Past, rulebook: Rulebook, head: int) -> None:
        self.past, self.head = past, head
        record = past.state_at(head).record
        same_rules = record.rules_since if record.rules == rulebook.version else head + 1
        first = max(same_rules, head + 1 - limits.RETCON_REACH)
        self.is_out_of_reach = first > same_rules
        self._gaps = gaps_before(past, head, first - 1)
        # The retcons that stand, each with the position from which it judged play again.
        self._retcons: dict[int, int] = {}
        for event in events_of_type(past, Retconned, first - 1):
            if isinstance(event.fact, Retconned) and not self.taken_back_by(event.position):
                self._retcons[event.position] = event.fact.first
                # To go past a retcon means to do it again, and so to go back as far as it did.
                if event.fact.first < first:
                    first = event.position + 1
        if first <= head and past.event(first).command.position < first:
            first = command_at(past, first, head)[-1].position + 1
        self.first_editable = first

    def taken_back_by(self, position: int) -> int | None:
        return next((gap.rewind for gap in self._gaps if gap.to < position < gap.rewind), None)

    def replay_from(self, position: int) -> tuple[int, list[int]]:
        """Where a replay must begin to take in a position, and the retcons that it then passes."""
        passed = []
        for retcon, first in reversed(self._retcons.items()):
            if retcon >= position:
                position = min(position, first)
                passed.append(retcon)
        return position, passed[::-1]

    def commands(self, first: int) -> Iterator[list[Event] | Gap]:
        """From a position on: each command's events, and each gap. What a rewind caused follows its gap."""
        after = first - 1
        for gap in self._gaps:
            if gap.rewind > after:
                yield from self._between(after, gap.to)
                yield gap
                after = gap.rewind
        yield from self._between(after, self.head)

    def _between(self, after: int, through: int) -> Iterator[list[Event]]:
        commands = groupby(self.past.events(after, through), lambda event: event.command.position)
        return (list(events) for _, events in commands)
