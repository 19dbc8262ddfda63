"""What a repair would do to today's table, as the GM may see it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from domain import limits
from domain.campaign.disputes import DisputeRuled, Verdict
from domain.campaign.previews import Tried
from domain.campaign.repairs import Rewound
from domain.campaign.retcons.rejudging import Conflict, Outcome, outcome_of
from domain.campaign.retcons.standing import Gap, events_of_type, gaps_before
from domain.engine.events import Event
from domain.engine.state import AnyState
from domain.fields import shape
from domain.lazy import lazy
from domain.ledger.log.sealing import open_entry, sealed
from projections.reader import Reader
from projections.views.diff import Change, changes_between
from projections.views.history import EventView, event_page
from projections.views.pages import fill_page
from projections.views.rulings import undone_by
from projections.views.table import table_view


class OutcomeView(Struct):
    """A command that would come out otherwise: the sentences for what it did, and for what it would do."""

    position: int
    before: list[str]
    after: list[str]


class UndoneRuling(Struct):
    dispute: int
    position: int
    verdict: Verdict


class Preview(Struct, kw_only=True):
    """What a repair would do. Send its `position` as `expected_position`, to make just this one."""

    position: int
    changes: Annotated[list[Change], shape("How today's table would differ.")]
    conflicts: Annotated[
        list[Conflict], shape("While a retcon has any, it is refused. `changes` leaves their commands out.")
    ] = []
    outcomes: Annotated[list[OutcomeView], shape("The first of the commands that would differ.")] = []
    differing: Annotated[int, shape("How many would differ in all.")] = 0
    taken_back: Annotated[list[EventView], shape("The first of the play that a rewind would take back.")] = []
    brought_back: Annotated[
        list[EventView], shape("The first of the play that was taken back, and would count again.")
    ] = []
    rulings_undone: list[UndoneRuling] = []
    warnings: Annotated[list[str], shape("What a GM might not expect, in sentences.")] = []
    recorded: Annotated[bool, shape("The table has been told of this preview.")] = False


@dataclass(frozen=True)
class _ReaderAfter(Reader):
    """Reads a table that no event has led to."""

    state: AnyState | None = None
    unstored: Sequence[Event] = ()

    @lazy
    def whole_state(self) -> AnyState:
        assert self.state is not None
        return self.state

    def pick(self, positions: Iterable[int], newest_first: bool = False) -> Iterator[Event]:
        wanted = set(positions)
        stored = super().pick((each for each in wanted if each <= self.position), newest_first)
        later = _as_read(self, [event for event in self.unstored if event.position in wanted])
        return chain(reversed(later), stored) if newest_first else chain(stored, later)


def _as_read(reader: Reader, events: Sequence[Event]) -> list[Event]:
    """Events that were never stored, less the secrets that are not the reader's."""
    entries = [placed.entry for placed in sealed("", events, lambda size: "")]
    return [open_entry(entry, reader.presentation.rulebook, reader.viewer) for entry in entries]


def preview(reader: Reader, tried: Tried) -> Preview:
    after = _ReaderAfter(
        reader.past,
        reader.presentation,
        reader.caller,
        reader.position,
        state=tried.ref.state,
        unstored=tried.ref.events,
    )
    changes = changes_between(reader, table_view(reader), table_view(after))
    view = Preview(position=reader.position, changes=changes)
    if found := tried.rejudged:
        view.conflicts, view.differing = found.conflicts, found.differing
        view.outcomes = fill_page(_outcome_view(reader, outcome) for outcome in found.outcomes)
    for event in tried.ref.events:
        if isinstance(event.fact, Rewound):
            _add_rewind(view, reader, event.fact.to)
    if tried.needs_chance:
        view.warnings.append("More would follow, from a card or a die. A preview draws and rolls nothing.")
    return view


def _outcome_view(reader: Reader, outcome: Outcome) -> OutcomeView:
    def told(events: Sequence[Event]) -> list[str]:
        # Placed after the head, where nothing is unsealed: what was opened then did not happen this way.
        moved = [replace(event, position=reader.position + 1) for event in events if outcome_of([event])]
        seen = _as_read(reader, moved)
        return [reader.presentation.narrator.tell(event, reader.campaign.state.record) for event in seen]

    return OutcomeView(outcome.position, told(outcome.before), told(outcome.after))


def _add_rewind(view: Preview, reader: Reader, to: int) -> None:
    past, head, since = reader.past, reader.position, to
    while True:
        now, then = gaps_before(past, head, since), [*gaps_before(past, to, since), Gap(to, head + 2)]
        earliest = min(gap.to for gap in [*now, *then])
        if earliest == since:
            break
        since = earliest
    view.taken_back = _play_in(reader, _less(then, now))
    view.brought_back = _play_in(reader, _less(now, then))
    if view.brought_back:
        view.warnings.append(
            f"This brings back play that was taken back, from event {view.brought_back[0].position} on: "
            f"{view.brought_back[0].text}"
        )
    for ruling in events_of_type(past, DisputeRuled, since):
        fact = ruling.fact
        if (
            isinstance(fact, DisputeRuled)
            and undone_by(past, ruling, then)
            and not undone_by(past, ruling, now)
        ):
            view.rulings_undone.append(UndoneRuling(fact.dispute, ruling.position, fact.verdict))
            view.warnings.append(f"This undoes the ruling on dispute {fact.dispute}.")


def _less(gaps: Sequence[Gap], others: Sequence[Gap]) -> Iterator[tuple[int, int]]:
    """The runs of positions that are in some gaps and not in others: each after one, and through another."""
    for gap in gaps:
        after = gap.to
        for other in others:
            if other.rewind > after and other.to < gap.rewind:
                yield after, other.to
                after = other.rewind
        yield after, gap.rewind


def _play_in(reader: Reader, runs: Iterator[tuple[int, int]]) -> list[EventView]:
    events = chain.from_iterable(reader.events(after, through) for after, through in runs if after < through)
    return event_page(reader, islice((e for e in events if e.fact.of_play), limits.PREVIEW_ITEMS))
