"""Disputes as they are read: what was said, what was ruled, and the evidence that the reader may see."""

from itertools import takewhile
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import asdict

from domain.campaign import disputes
from domain.engine.events import Event
from domain.engine.game import Rule
from domain.fields import shape
from domain.refusals import NotFound
from projections.reader import Reader
from projections.sentences.glossary import Names
from projections.views.diff import Change, changes_between
from projections.views.history import EventView, event_page
from projections.views.numbered import Numbers
from projections.views.pages import fill_page
from projections.views.rulings import superseded_by
from projections.views.table import TableView, Time, table_view

EVIDENCE_EVENTS = 200


class DisputeStatement(Struct):
    """A member's words, and the event that holds them."""

    position: int
    time: Time
    member: str
    name: str
    text: str


class Ruling(DisputeStatement):
    """The GM's ruling, whose `text` is its reason."""

    verdict: disputes.Verdict


class DisputeView(Struct):
    """A dispute about the events from `position` through `through`."""

    number: int
    status: Literal["open", "withdrawn", "settled"]
    position: int
    through: int
    claim: str
    opened: DisputeStatement
    statements: list[DisputeStatement] = []
    withdrawal: DisputeStatement | None = None
    ruling: Ruling | None = None
    superseded_by: Annotated[int, shape("The rewind that has since undone the ruling's repair.")] | None = (
        None
    )


class Evidence(Struct):
    """The disputed events, the table on either side of them, and the rules that they applied."""

    events: Annotated[
        list[EventView], shape(f"The first {EVIDENCE_EVENTS} at most, or fewer if they fill a page.")
    ]
    omitted: Annotated[int, shape("How many more events the range has. The history gives them.")]
    before: Annotated[TableView, shape("Null before position 1.")] | None
    after: TableView
    changes: list[Change]
    rules: list[Rule]
    rewind_to: Annotated[int, shape("Where a rewind would take back the first disputed command.")] | None


class DisputeDetail(DisputeView, kw_only=True):
    """A dispute with its evidence. `repair` has the events that carried out its ruling."""

    evidence: Evidence
    repair: list[EventView]


class DisputeFilter(Numbers, kw_only=True):
    status: Annotated[Literal["open"], shape("Only those that wait for a ruling.")] | None = None


def dispute_page(reader: Reader, wanted: DisputeFilter) -> tuple[list[DisputeView], bool]:
    """One page in the order asked for, and whether more follow."""
    record = reader.seen.record
    numbers, more = wanted.page_of(
        sorted(record.open_disputes) if wanted.status else range(1, record.disputes + 1)
    )
    page = fill_page(dispute_view(reader, number) for number in numbers)
    return page, more or len(page) < len(numbers)


def dispute_view(reader: Reader, number: int) -> DisputeView:
    events = reader.find(disputes.dispute_term(number))
    first = next(events, None)
    if first is None or not isinstance(opened := first.fact, disputes.DisputeOpened):
        raise NotFound("dispute", f"There is no dispute {number}.")

    def said(event: Event, text: str) -> DisputeStatement:
        name = Names(reader.campaign.state.record).member(event.actor)
        return DisputeStatement(event.position, event.time, event.actor, name, text)

    view = DisputeView(
        number, "open", opened.position, opened.through, opened.claim, said(first, opened.claim)
    )
    for event in events:
        match event.fact:
            case disputes.StatementAdded(_, text):
                view.statements.append(said(event, text))
            case disputes.DisputeWithdrawn(_, text):
                view.status, view.withdrawal = "withdrawn", said(event, text)
            case disputes.DisputeRuled(_, verdict, reason):
                view.status, view.ruling = "settled", Ruling(**asdict(said(event, reason)), verdict=verdict)
                view.superseded_by = superseded_by(reader.past, event)
    return view


def dispute_detail(reader: Reader, number: int) -> DisputeDetail:
    view = dispute_view(reader, number)
    repair: list[EventView] = []
    if view.ruling and view.ruling.verdict != "stands":
        ruled = view.ruling.position
        following = reader.events(ruled, ruled + EVIDENCE_EVENTS)
        repair = event_page(reader, takewhile(lambda event: event.command.position <= ruled, following))
    return DisputeDetail(
        **asdict(view), evidence=_evidence(reader, view.position, view.through), repair=repair
    )


def _evidence(reader: Reader, first: int, last: int) -> Evidence:
    events = event_page(reader, reader.events(first - 1, min(last, first + EVIDENCE_EVENTS - 1)))
    before = table_view(reader.at(first - 1)) if first > 1 else None
    after = table_view(reader.at(last))
    applied = {rule for event in events for rule in event.rules}
    return Evidence(
        events=events,
        omitted=last - events[-1].position,
        before=before,
        after=after,
        changes=changes_between(reader, before, after) if before else [],
        rules=[rule for rule in reader.presentation.game.rules if rule.id in applied],
        rewind_to=events[0].command.position - 1 or None,
    )
