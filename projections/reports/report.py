"""One session's story and totals, as its reader may know them today."""

from collections.abc import Iterator
from typing import Annotated, Generic, TypeVar

from msgspec import Struct, json

from domain import limits
from domain.fields import shape
from projections.reader import Reader
from projections.reports.heading import Heading, heading
from projections.reports.interventions import Intervention, interventions
from projections.reports.totals import CharacterTotals, Tally
from projections.views.history import EventView, event_views
from projections.views.journal import RenderedPage, recaps, rendered
from projections.views.sessions import SessionView, session_view
from projections.views.table import Time

_T = TypeVar("_T")


class StoryLine(Struct):
    """One event of the story."""

    position: int
    time: Time
    type: str
    actor: str
    character: str | None
    text: str
    rules: list[str]
    superseded: bool
    superseded_by: int | None
    retconned_by: int | None


class Report(Heading):
    """A session. Superseded events are in its story, marked, and in none of its totals."""

    session: SessionView
    members: Annotated[dict[str, str], shape("Each member's name, by id.")]
    characters: dict[str, CharacterTotals]
    interventions: list[Intervention]
    story: list[StoryLine]
    interventions_omitted: Annotated[int, shape("How many later ones did not fit in the report.")]
    story_omitted: Annotated[int, shape("How many later events did not fit. The history has them.")]
    recaps: Annotated[list[RenderedPage], shape("The journal's pages about it, whenever they were written.")]
    recaps_omitted: Annotated[int, shape("How many later ones did not fit. The journal has them.")]


class _Part(Generic[_T]):
    """The first items, up to the one that fills a part of a report, and a count of the rest."""

    def __init__(self) -> None:
        self.items: list[_T] = []
        self.omitted = 0
        self._bytes = 0

    @property
    def is_full(self) -> bool:
        return self._bytes >= 2 * limits.PAGE_BYTES

    def add(self, item: _T) -> None:
        if not self.is_full:
            self._bytes += len(json.encode(item))
            self.items.append(item)
        else:
            self.omitted += 1


def session_report(reader: Reader, number: int) -> Report:
    session = session_view(reader, number)
    # What a GM did between two sessions is listed with the later one.
    after = session_view(reader, number - 1).last if number > 1 else 0
    tally, story, steps = Tally(reader, session), _Part[StoryLine](), _Part[Intervention]()

    def counted() -> Iterator[EventView]:
        """The events are read once, and not kept."""
        for event in event_views(reader, reader.events(after, session.last)):
            if event.position >= session.first:
                tally.add(event)
                story.add(StoryLine(*(getattr(event, name) for name in StoryLine.__struct_fields__)))
            yield event

    for step in interventions(reader, after + 1, counted()):
        steps.add(step)
    pages = _Part[RenderedPage]()
    for page in recaps(reader, number):
        if pages.is_full:
            pages.omitted += 1
        else:
            pages.add(rendered(page))
    record = reader.campaign.state.record
    return Report(
        *heading(reader),
        session=session,
        members={key: member.name for key, member in record.members.items()},
        characters=tally.totals(),
        interventions=steps.items,
        story=story.items,
        interventions_omitted=steps.omitted,
        story_omitted=story.omitted,
        recaps=pages.items,
        recaps_omitted=pages.omitted,
    )
