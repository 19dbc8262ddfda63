"""A session's or a campaign's report as Markdown, as CSV and as one page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from projections.reports import trends
from projections.reports.campaign import CampaignReport
from projections.reports.chart import Chart
from projections.reports.report import Report
from projections.reports.sums import CardSums, CharacterSums, Figures
from projections.reports.writing import as_csv, filled, paragraphs_of


def _session_text(report: Report, suffix: str) -> str:
    if suffix == "csv":
        return as_csv(_Row._fields, _rows(report))
    charts = {id: Chart(report.session, totals) for id, totals in report.characters.items() if totals.deck}
    return filled(
        f"report.{suffix}", report=report, session=report.session, charts=charts, paragraphs_of=paragraphs_of
    )


class _Row(NamedTuple):
    section: str
    position: int | None = None
    time: str = ""
    character: str | None = None
    actor: str = ""
    item: str = ""
    amount: int | None = None
    superseded: str = ""
    text: str = ""


def _rows(report: Report) -> Iterator[_Row]:
    def yes(superseded: bool) -> str:
        return "yes" if superseded else "no"

    yield _Row("viewpoint", item=report.viewpoint, text=report.viewpoint_text)
    for page in report.recaps:
        author = report.members[page.author]
        yield _Row("recap", page.position, page.time, page.character, author, page.title, text=page.text)
    for id, totals in report.characters.items():
        for item, amount in (asdict(totals.committed) | {"drawn": totals.drawn}).items():
            yield _Row("total", character=id, item=item, amount=amount, text=totals.name)
        for rest in totals.rests:
            yield _Row("rest", rest.position, character=id, item=rest.kind, amount=rest.healed)
        for item, changes in (("gained", totals.conditions_gained), ("lost", totals.conditions_lost)):
            yield from (_Row("condition", c.position, character=id, item=item, text=c.name) for c in changes)
        yield from (_Row("deck", point.position, character=id, amount=point.count) for point in totals.deck)
    for i in report.interventions:
        actor = report.members.get(i.actor, i.actor)
        yield _Row(
            "intervention", i.position, i.time, None, actor, i.command, None, yes(i.superseded), i.text
        )
    for e in report.story:
        actor = report.members.get(e.actor, e.actor)
        text = f"{e.text} (changed by the retcon at {e.retconned_by})" if e.retconned_by else e.text
        yield _Row("story", e.position, e.time, e.character, actor, e.type, None, yes(e.superseded), text)
    omitted = report.recaps_omitted, report.interventions_omitted, report.story_omitted
    for item, amount in zip(("recap", "intervention", "story"), omitted, strict=True):
        if amount:
            yield _Row("omitted", item=item, amount=amount, text="These did not fit. The log has them.")


def _campaign_text(report: CampaignReport, suffix: str) -> str:
    if suffix == "csv":
        header = ["section", "character", "name", "first_session", "last_session", *Figures.__struct_fields__]
        return as_csv(header, _campaign_rows(report))
    first, last = report.periods[0].first, report.periods[-1].last
    length = report.periods[0].last - first + 1
    return filled(
        f"campaign.{suffix}",
        report=report,
        span=f"sessions {first} to {last}" if last > first else f"session {first}",
        each_bar=f"up to {length} sessions" if length > 1 else "one session",
        trends_of=trends.trends_of,
        uses_of=trends.uses_of,
        success_rate=trends.success_rate,
        sessions_of=trends.sessions_of,
    )


def _campaign_rows(report: CampaignReport) -> Iterator[list[object]]:
    """A total spans the whole range. A period's row is there if anything was counted in it."""
    whole = report.periods[0].first, report.periods[-1].last

    def row(section: str, id: str, name: str, span: tuple[int, int], counts: dict[str, int]) -> list[object]:
        return [section, id, name, *span, *map(counts.get, Figures.__struct_fields__)]

    def rows(section: str, id: str, sums: CharacterSums | CardSums) -> Iterator[list[object]]:
        yield row(section, id, sums.name, whole, asdict(sums.total))
        for index in sorted(sums.periods):
            span = report.periods[index].first, report.periods[index].last
            yield row(f"{section}-period", id, sums.name, span, asdict(sums.periods[index]))

    yield row("viewpoint", "", report.viewpoint_text, whole, {})
    for id, character in report.characters.items():
        yield from rows("character", id, character)
        for card in character.cards:
            yield from rows("card", id, card)
        for one in character.conditions:
            counts = {"conditions_gained": one.gained, "conditions_lost": one.lost}
            yield row("condition", id, one.name, whole, counts)
    if not report.complete:
        yield row("omitted", "", "Some cards and Conditions have no row.", whole, {})


@dataclass(frozen=True)
class Format:
    media_type: str
    suffix: str

    def write(self, report: Report | CampaignReport) -> str:
        if isinstance(report, Report):
            return _session_text(report, self.suffix)
        return _campaign_text(report, self.suffix)


FormatName = Literal["json", "markdown", "csv", "html"]

# Every format but JSON, which is the report itself.
FORMATS = {
    "markdown": Format("text/markdown", "md"),
    "csv": Format("text/csv", "csv"),
    "html": Format("text/html", "html"),
}
