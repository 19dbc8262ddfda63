"""The journal. Each revision of a page is one event, which holds the whole page and has its own audience."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import UNSET, UnsetType

from domain import limits
from domain.campaign.members import find_member
from domain.engine.commands import Command, Offer, Offers
from domain.engine.draft import Past
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import GMS, Viewer, chosen, notes_of
from domain.engine.state import AnyState, Record
from domain.fields import CharacterId, MemberId, Name, shape
from domain.refusals import Forbidden, NotFound, Refusal

PageAudience = Literal["table", "gm"] | list[str]


def page_term(number: int) -> str:
    """The index's term for every revision of one page."""
    return f"page:{number}"


def recap_term(session: int) -> str:
    return f"page-on-session:{session}"


def character_page_term(character: str) -> str:
    return f"page-on-character:{character}"


class PageWritten(RecordFact):
    """A page of the journal was begun or revised. Outside its audience, what it says and is about is null."""

    stored_as = "PageWritten"
    sealed_fields = ("title", "text", "session", "character")
    prose_fields = ("title", "text")

    page: int
    revision: int
    author: str
    audience: PageAudience
    title: str | None = None
    text: str | None = None
    session: int | None = None
    character: str | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.pages = max(state.record.pages, self.page)

    def authors(self, actor: str) -> tuple[str, ...]:
        """A GM's revision still has the words of the member who began the page."""
        return self.author, actor

    def sealed_terms(self) -> Iterable[str]:
        yield page_term(self.page)
        if self.session is not None:
            yield recap_term(self.session)
        if self.character is not None:
            yield character_page_term(self.character)

    def sealed_for(self, record: Record[Any]) -> str | None:
        """Its audience as the secrecy gate names it, or None if it is the table's."""
        if isinstance(self.audience, list):
            return chosen(self.audience)
        if self.audience == "table":
            return None
        return GMS if record.members[self.author].role == "gm" else notes_of(self.author)


def latest_revision(past: Past, page: int) -> Event | None:
    position = past.last(page_term(page))
    return past.event(position) if position else None


class WritePage(Command, kw_only=True):
    """Write a page of the journal, or revise one. A revision keeps what it leaves out.

    A page is revised by its author, or by a GM who may read it. A wider audience reads no earlier revision.
    """

    verb = "write-page"
    offers_last = True
    judged_again = False
    needs_session = False
    prose_fields = ("title", "text")
    public_fields = ("page", "revision", "audience")

    page: Annotated[int, shape("The page to revise. Without it, a new one is begun.", minimum=1)] | None = (
        None
    )
    title: Name
    text: Annotated[str, shape("In Markdown.", maxLength=limits.JOURNAL_TEXT_LENGTH)]
    audience: (
        Annotated[Literal["table", "gm"], shape("Who reads it, beside you. At first, the table.")]
        | Annotated[list[MemberId], shape("These members, and you.", maxItems=limits.JOURNAL_READERS)]
        | None
    ) = None
    session: Annotated[int, shape("The session whose report shows it.", minimum=1)] | UnsetType | None = UNSET
    character: Annotated[CharacterId, shape("Whom it is about.")] | UnsetType | None = UNSET
    revision: Annotated[int, shape("Refuse if the page's latest revision is another.", minimum=1)] | None = (
        None
    )

    def withheld_fields(self) -> set[str]:
        for_table = self.audience == "table" or (self.audience is None and self.page is None)
        return self.secret_fields() - (set(PageWritten.sealed_fields) if for_table else set())

    @classmethod
    def audience_for(cls, state: AnyState, actor: str, body: dict[str, Any]) -> str:
        """Never wider than the page's. A body that names no audience does not tell what that is."""
        audience = body.get("audience")
        if audience == "gm":
            return notes_of(actor)
        return chosen([actor, *(audience if isinstance(audience, list) else ())])

    def decide(self, ref: AnyReferee) -> None:
        before = self._blank(ref) if self.page is None else self._revised(ref, self.page)
        if self.revision not in (None, before.revision):
            detail = f"The page is at revision {before.revision}, not {self.revision}. Read it again first."
            raise Refusal("page-changed", detail)
        self._check_subjects(ref.state)
        fact = PageWritten(
            page=before.page,
            revision=before.revision + 1,
            author=before.author,
            audience=self._audience(ref, before),
            title=self.title,
            text=self.text,
            session=before.session if self.session is UNSET else self.session,
            character=before.character if self.character is UNSET else self.character,
        )
        ref.checks_passed()
        ref.record(fact, audience=fact.sealed_for(ref.state.record))

    def _blank(self, ref: AnyReferee) -> PageWritten:
        # So that no player can leave the GM without room.
        most, pages = limits.JOURNAL_PAGES // (1 if ref.is_gm else 2), ref.state.record.pages
        if pages >= most:
            whose = "A journal has at most" if ref.is_gm else "Only the GM adds to a journal of"
            raise Refusal("too-many-pages", f"{whose} {most:,} pages. Revise one instead.")
        find_member(ref.state, ref.actor)
        return PageWritten(pages + 1, 0, ref.actor, "table")

    def _revised(self, ref: AnyReferee, page: int) -> PageWritten:
        event, viewer = latest_revision(ref.context.past, page), Viewer.of(ref.state.record, ref.actor)
        if event is None or not viewer.admits(event.audience, event.position):
            raise no_such_page(page)
        assert isinstance(event.fact, PageWritten)
        if event.fact.author != ref.actor and not ref.is_gm:
            raise Forbidden("Only the member who began a page, or the GM, may revise it.", "not-your-page")
        return event.fact

    def _check_subjects(self, state: AnyState) -> None:
        if isinstance(self.session, int) and self.session > state.record.sessions:
            raise NotFound("session", f"There is no session {self.session}.")
        if isinstance(self.character, str) and self.character not in state.record.seats:
            raise NotFound("character", f"This campaign has never had a character {self.character}.")

    def _audience(self, ref: AnyReferee, before: PageWritten) -> PageAudience:
        if not isinstance(self.audience, list):
            return self.audience or before.audience
        for member in self.audience:
            find_member(ref.state, member)
        return sorted({*self.audience, before.author, ref.actor})

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        example = cls(title="What we know", text="The ferry runs **only at night**.")
        yield Offer("Write a page", example, asks=["title", "text", "audience", "session", "character"])


def no_such_page(page: int) -> NotFound:
    return NotFound("page", f"There is no page {page} that you may read.")
