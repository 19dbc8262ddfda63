"""The journal: each page whose latest revision the reader may read."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from domain import limits
from domain.campaign.journal import (
    PageAudience,
    PageWritten,
    character_page_term,
    no_such_page,
    page_term,
    recap_term,
)
from domain.campaign.typed_names import character_id
from domain.engine.events import Event, type_term
from domain.fields import CharacterId, shape
from domain.refusals import Invalid
from projections.markdown import Element, Rendered
from projections.reader import Reader
from projections.views.numbered import Numbers
from projections.views.pages import fill_page
from projections.views.search import Search, SearchWords
from projections.views.table import Time

_AT_ONCE = 100


class PageView(Struct):
    """A page as its latest revision has it. `editor` wrote that, at `position`."""

    page: int
    revision: int
    position: int
    time: Time
    author: Annotated[str, shape("The member who began it.")]
    editor: str
    audience: Annotated[PageAudience, shape("`table`, `gm`, or every member who may read it.")]
    title: str
    text: Annotated[str, shape("In Markdown, as it was typed.")]
    session: int | None
    character: str | None


class RenderedPage(PageView):
    """A page, with its Markdown rendered."""

    html: Annotated[str, shape("It has no script, no image and no HTML of the writer's.")]
    content: Annotated[list[Element | str], shape("The same, as a tree.")]


class PageDetail(RenderedPage):
    """A page, with its Markdown rendered and its history."""

    revisions: Annotated[list[int], shape("The positions of the latest 100 that the reader may read.")]


class PageFilter(Numbers, kw_only=True):
    q: SearchWords | None = None
    session: Annotated[int, shape("Only this session's recaps.", minimum=1)] | None = None
    character: Annotated[CharacterId, shape("Only pages about this character.")] | None = None


def list_of_pages(reader: Reader, wanted: PageFilter) -> tuple[list[PageView], bool]:
    """Some pages in the order asked for, and whether more follow."""
    pages = _matching(reader, wanted)
    return fill_page(islice(pages, wanted.limit)), next(pages, None) is not None


def page_detail(reader: Reader, number: int) -> PageDetail:
    event = next(_latest(reader, [number]), None)
    if event is None:
        raise no_such_page(number)
    newest = reader.past.index.find([page_term(number)], reader.viewer, 0, reader.position, _AT_ONCE, True)
    return PageDetail(**asdict(rendered(_view(event))), revisions=newest[::-1])


def recaps(reader: Reader, session: int) -> Iterator[PageView]:
    """The pages about a session, whenever they were written."""
    return _matching(reader, PageFilter(session=session))


def rendered(page: PageView) -> RenderedPage:
    markdown = Rendered(page.text)
    return RenderedPage(**asdict(page), html=markdown.html, content=markdown.content)


def _matching(reader: Reader, wanted: PageFilter) -> Iterator[PageView]:
    character = wanted.character and _character(reader, wanted.character)
    terms = [recap_term(wanted.session)] if wanted.session else []
    terms += [character_page_term(character)] if character else []
    search = Search(reader, wanted.q) if wanted.q is not None else None
    # These find earlier revisions too, so each page's latest is then looked at.
    if terms:
        numbers: Sequence[int] = sorted({_fact(event).page for event in reader.find(terms[0])})
    elif search:
        revisions = search.events(0, reader.position, False, [[type_term(PageWritten)]])
        numbers = sorted({_fact(event).page for event in revisions})
    else:
        numbers = range(1, reader.campaign.state.record.pages + 1)
    numbers = [n for n in numbers if wanted.after < n < (wanted.before or limits.POSITION)]
    for event in _latest(reader, numbers[:: -1 if wanted.order == "desc" else 1]):
        if {*terms} <= {*event.fact.sealed_terms()} and (search is None or search.matches(event)):
            yield _view(event)


def _character(reader: Reader, typed: str) -> str:
    state = reader.campaign.state
    if (character := character_id(state, typed)) not in state.record.seats:
        raise Invalid({"/character": f"This campaign has never had a character {typed}."})
    return character


def _latest(reader: Reader, numbers: Sequence[int]) -> Iterator[Event]:
    """In the order given, the latest revision of each page, unless the reader may not read it."""
    for start in range(0, len(numbers), _AT_ONCE):
        some = numbers[start : start + _AT_ONCE]
        positions = reader.past.index.last_of_each([*map(page_term, some)], reader.viewer, reader.position)
        found = {_fact(event).page: event for event in reader.pick(positions)}
        yield from (found[number] for number in some if number in found)


def _fact(event: Event) -> PageWritten:
    assert isinstance(event.fact, PageWritten)
    return event.fact


def _view(event: Event) -> PageView:
    fact = _fact(event)
    return PageView(
        page=fact.page,
        revision=fact.revision,
        position=event.position,
        time=event.time,
        author=fact.author,
        editor=event.actor,
        audience=fact.audience,
        title=fact.title or "",
        text=fact.text or "",
        session=fact.session,
        character=fact.character,
    )
