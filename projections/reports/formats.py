"""A report as Markdown, as CSV and as one page. In each of them, what people typed stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup
from msgspec.structs import asdict

from projections.plain import plain
from projections.reports.chart import Chart
from projections.reports.report import Report

# The page loads nothing and runs nothing. It says so itself, for when it is opened as a file.
PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"

# Inline markup, and what GitHub's Markdown would turn into a link, an emoji or mathematics.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=[/a-zA-Z+-])|(?<=www)\.", re.IGNORECASE)
# Where a cell may start, in a spreadsheet that splits on commas or in one that splits on semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def _one_line(value: object) -> str:
    return plain(" ".join(str(value).expandtabs(1).splitlines()))


def _in_markdown(value: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", _one_line(value))


def _in_page(value: object) -> object:
    if isinstance(value, Markup):
        return value
    return "\n".join(map(plain, str(value).expandtabs().splitlines()))


@cache
def _template(name: str) -> Template:
    page = name.endswith(".html")
    return Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=page,
        finalize=_in_page if page else _in_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    ).get_template(name)


def _filled(name: str, report: Report) -> str:
    charts = {id: Chart(report.session, totals) for id, totals in report.characters.items() if totals.deck}
    return _template(name).render(report=report, session=report.session, charts=charts, policy=PAGE_POLICY)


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
    for item, amount in (("intervention", report.interventions_omitted), ("story", report.story_omitted)):
        if amount:
            yield _Row("omitted", item=item, amount=amount, text="These did not fit. The log has them.")


def _cell(value: Any) -> Any:
    return _FORMULA.sub(r"\1'", _one_line(value)) if isinstance(value, str) else value


def _as_csv(report: Report) -> str:
    # Without a byte order mark, Excel garbles the suits and the quotation marks.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text).writerows([_Row._fields, *(map(_cell, row) for row in _rows(report))])
    return text.getvalue()


@dataclass(frozen=True)
class Format:
    media_type: str
    suffix: str
    write: Callable[[Report], str]


FormatName = Literal["json", "markdown", "csv", "html"]

# Every format but JSON, which is the report itself.
FORMATS = {
    "markdown": Format("text/markdown", "md", lambda report: _filled("report.md", report)),
    "csv": Format("text/csv", "csv", _as_csv),
    "html": Format("text/html", "html", lambda report: _filled("report.html", report)),
}
