"""Fills a report's templates, and writes its rows. In each format, what people typed stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from projections.markdown import Rendered
from projections.plain import plain

# The page loads nothing and runs nothing. It says so itself, for when it is opened as a file.
PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"

# Inline markup, and what GitHub's Markdown would turn into a link, an emoji or mathematics.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=[/a-zA-Z+-])|(?<=www)\.", re.IGNORECASE)
# What would begin a list or a rule, at the start of a line.
_BLOCK_MARKUP = re.compile(r"^(\s*\d*)([-+.)])")
# Where a cell may start, in a spreadsheet that splits on commas or in one that splits on semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def _one_line(value: object) -> str:
    return plain(" ".join(str(value).expandtabs(1).splitlines()))


def _in_markdown(value: object) -> str:
    return value if isinstance(value, Markup) else _MARKUP.sub(r"\\\g<0>", _one_line(value))


def paragraphs_of(markdown: str) -> Iterator[Markup]:
    """The words of a page of the journal, escaped so that each paragraph may start a line of Markdown."""
    for paragraph in Rendered(markdown).paragraphs:
        yield Markup(_BLOCK_MARKUP.sub(r"\1\\\2", _in_markdown(paragraph.strip())))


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


def filled(name: str, **values: object) -> str:
    return _template(name).render(values, policy=PAGE_POLICY)


def _cell(value: Any) -> Any:
    return _FORMULA.sub(r"\1'", _one_line(value)) if isinstance(value, str) else value


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    # Without a byte order mark, Excel garbles the suits and the quotation marks.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text).writerows([header, *(map(_cell, row) for row in rows)])
    return text.getvalue()
