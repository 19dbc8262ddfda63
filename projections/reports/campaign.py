"""A report of a whole campaign or of some sessions, from the play that stood at the reader's position."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import Annotated

from msgspec import Struct

from domain import limits
from domain.campaign.retcons.standing import gaps_before
from domain.engine.events import Event
from domain.fields import shape
from domain.refusals import Invalid, NotFound
from projections.reader import Reader
from projections.reports.conditions import bears_on_conditions, condition_changes
from projections.reports.heading import Heading, heading
from projections.reports.sums import CharacterSums, Sums
from projections.sentences.glossary import Names
from projections.views.former_names import FormerNames
from projections.views.history import EventView, event_view
from projections.views.sessions import session_view

_CONDITION_EVENTS_AT_ONCE = 500


class SessionRange(Struct, kw_only=True):
    first: Annotated[int, shape("The first session.", minimum=1)] = 1
    last: Annotated[int, shape("The last session. By default, the latest.", minimum=1)] | None = None


class Period(Struct):
    """A column of the charts: the sessions from `first` to `last`, which end at the position `through`."""

    first: int
    last: int
    through: int


class CampaignReport(Heading):
    """Some sessions, summed. What happened between two sessions counts with the later one."""

    position: int
    periods: Annotated[list[Period], shape("One for each session or, if they are many, for each few.")]
    damage_name: Annotated[str, shape("What this game counts as damage.")]
    characters: dict[str, CharacterSums]
    complete: Annotated[
        bool, shape("False if some cards or Conditions have no row. Their characters' figures count them.")
    ]


def campaign_report(reader: Reader, wanted: SessionRange) -> CampaignReport:
    periods, counting = _periods(reader, wanted), reader.presentation.counting
    after = session_view(reader, wanted.first - 1).last if wanted.first > 1 else 0
    ends, record = [period.through for period in periods], reader.campaign.state.record
    sums = Sums(counting, Names(record, partial(FormerNames(reader).at, ends[-1])).name)
    about_conditions: list[EventView] = []
    for event in _standing(reader, after, ends[-1]):
        sums.add(event, bisect_left(ends, event.position))
        if bears_on_conditions(event.fact, event.moves, counting.condition_pile):
            about_conditions.append(event_view(reader.presentation, event, record))
        if len(about_conditions) == _CONDITION_EVENTS_AT_ONCE:
            _add_conditions(reader, about_conditions, ends, sums)
            about_conditions = []
    if about_conditions:
        _add_conditions(reader, about_conditions, ends, sums)
    return CampaignReport(
        *heading(reader), reader.position, periods, counting.damage_name, sums.characters(), sums.is_complete
    )


def _periods(reader: Reader, wanted: SessionRange) -> list[Period]:
    if not (latest := reader.seen.record.sessions):
        raise NotFound("session", "No session has started yet.")
    first, last = wanted.first, wanted.last or latest
    if max(first, last) > latest:
        raise NotFound("session", f"There is no session {max(first, last)}. The latest is {latest}.")
    if first > last:
        raise Invalid({"/last": f"The last session cannot come before the first, {first}."})
    length = ceil((last - first + 1) / limits.REPORT_PERIODS)
    spans = ((start, min(last, start + length - 1)) for start in range(first, last + 1, length))
    return [
        Period(start, end, reader.position if end == latest else session_view(reader, end).last)
        for start, end in spans
    ]


def _standing(reader: Reader, after: int, through: int) -> Iterator[Event]:
    for gap in gaps_before(reader.past, reader.position, after):
        if after < min(gap.to, through):
            yield from reader.events(after, min(gap.to, through))
        after = gap.rewind
    if after < through:
        yield from reader.events(after, through)


def _add_conditions(reader: Reader, events: Sequence[EventView], ends: Sequence[int], sums: Sums) -> None:
    for change in condition_changes(reader.at(events[0].position - 1), events):
        sums.add_condition(change, bisect_left(ends, change.position))
