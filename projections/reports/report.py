"""One session's story and totals, as its reader may know them today."""

from typing import Annotated

from msgspec import Struct

from domain.engine.state import HOST
from domain.fields import shape
from projections.reader import PUBLIC, Reader
from projections.reports.interventions import Intervention, interventions
from projections.reports.totals import CharacterTotals, character_totals
from projections.views.history import event_views
from projections.views.sessions import SessionView, session_view
from projections.views.table import Time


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


class Report(Struct):
    """A session. Superseded events are in its story, marked, and in none of its totals."""

    campaign: str
    name: str
    game: str
    game_name: str
    head: int
    viewpoint: Annotated[
        str, shape("Whose secrets it may hold: a member's id, `host`, or `public` for none.")
    ]
    viewpoint_text: Annotated[str, shape("The same in a sentence, to show with the report.")]
    session: SessionView
    members: Annotated[dict[str, str], shape("Each member's name, by id.")]
    characters: dict[str, CharacterTotals]
    interventions: list[Intervention]
    story: list[StoryLine]


def session_report(reader: Reader, number: int) -> Report:
    session = session_view(reader, number)
    # What a GM did between two sessions is listed with the later one.
    after = session_view(reader, number - 1).last if number > 1 else 0
    events = list(event_views(reader, reader.events(after, session.last)))
    during = events[session.first - after - 1 :]
    record, game = reader.campaign.state.record, reader.presentation.game
    return Report(
        campaign=reader.campaign.id,
        name=record.name,
        game=game.id,
        game_name=game.name,
        head=reader.campaign.head,
        viewpoint=reader.viewpoint or reader.caller,
        viewpoint_text=_viewpoint_text(reader),
        session=session,
        members={key: member.name for key, member in record.members.items()},
        characters=character_totals(reader, during),
        interventions=list(interventions(reader, events)),
        story=[
            StoryLine(*(getattr(event, name) for name in StoryLine.__struct_fields__)) for event in during
        ],
    )


def _viewpoint_text(reader: Reader) -> str:
    whose = reader.viewpoint or reader.caller
    if whose == PUBLIC:
        return "The public report. It holds only what the whole table may see."
    name = "the host" if whose == HOST else reader.campaign.state.record.members[whose].name
    return f"Private to {name}. It may hold hidden cards and notes, so share the public report instead."
