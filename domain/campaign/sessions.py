"""Sessions, notes and settings."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec

from domain import limits
from domain.campaign.amendments import settle
from domain.campaign.changes import real_changes
from domain.engine.commands import Command, Offer, Offers, retyped
from domain.engine.events import Event, Fact, RecordFact
from domain.engine.game import AnyGame
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import notes_of
from domain.engine.state import AnyState
from domain.fields import Statement, Text, all_optional, merged, shape
from domain.refusals import Invalid


def session_term(number: int) -> str:
    """The index's term for a session's first and last events."""
    return f"session:{number}"


class SessionStarted(RecordFact):
    """A session began."""

    stored_as = "SessionStarted"
    version = 2
    prose_fields = ("title",)

    number: int
    title: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.sessions = state.record.session = state.play.dealt_for = self.number
        state.play.latest = 0

    def terms(self) -> Iterable[str]:
        return [session_term(self.number)]


class SessionDealt(Fact):
    """What follows the start of a session was done again, because a rewind had taken it back."""

    stored_as = "SessionDealt"

    number: int

    def evolve(self, state: AnyState, event: Event) -> None:
        state.play.dealt_for = self.number


class SessionEnded(RecordFact):
    """A session ended."""

    stored_as = "SessionEnded"
    version = 2
    prose_fields = ("summary",)

    number: int
    summary: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.session = None
        state.play.latest = 0

    def terms(self) -> Iterable[str]:
        return [session_term(self.number)]


class NoteWritten(RecordFact):
    """A member wrote a note, for the table or for the GM."""

    stored_as = "NoteWritten"
    sealed_fields = ("text",)
    version = 2
    prose_fields = ("text",)

    audience: Literal["table", "gm"]
    text: str | None = None


class SettingsChanged(RecordFact):
    """The GM changed settings, from here on."""

    stored_as = "SettingsChanged"
    version = 2
    prose_fields = ("reason",)

    settings: dict[str, Any]
    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.settings = merged(state.record.settings, self.settings)


class StartSession(Command):
    """Start the next session."""

    verb = "start-session"
    sender = "gm"
    needs_session = False
    public_fields = ("title",)

    title: Annotated[str, shape(maxLength=limits.NAME_LENGTH)] = ""

    def decide(self, ref: AnyReferee) -> None:
        ref.require(not ref.in_session, None, "session-running", "A session is running already.")
        ref.record(SessionStarted(ref.state.record.sessions + 1, self.title))
        ref.game.session_started(ref)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer("Start a session", cls(), asks=["title"])


class Deal(Command):
    """Deal the running session's opening cards again, after a rewind to before they were dealt."""

    verb = "deal"
    sender = "gm"

    def decide(self, ref: AnyReferee) -> None:
        session = ref.state.record.sessions
        if ref.state.play.dealt_for != session:
            ref.record(SessionDealt(session))
            ref.game.session_started(ref)
        ref.require(len(ref.events) > 1, None, "nothing-to-deal", "This session has nothing left to deal.")

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        if ref.state.play.dealt_for != seen.record.session:
            yield Offer("Deal for this session", cls())


class EndSession(Command):
    """End the session. Whatever is under way is still there at the next one."""

    verb = "end-session"
    offers_last = True
    judged_again = False
    sender = "gm"
    public_fields = ("summary",)

    summary: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        ref.checks_passed()
        ref.record(SessionEnded(ref.state.record.sessions, self.summary))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer("End the session", cls(), asks=["summary"])


class Note(Command):
    """Write a note into the record, for the whole table or for the GM alone."""

    verb = "note"
    offers_last = True
    judged_again = False
    prose_fields = ("text",)
    needs_session = False
    public_fields = ("audience",)

    text: Statement
    audience: Literal["table", "gm"] = "table"

    def withheld_fields(self) -> set[str]:
        return self.secret_fields() - ({"text"} if self.audience == "table" else set())

    def decide(self, ref: AnyReferee) -> None:
        ref.checks_passed()
        audience = notes_of(ref.actor) if self.audience == "gm" else None
        ref.record(NoteWritten(self.audience, self.text), audience=audience)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer("Write a note", cls("A note for the record."), asks=["text", "audience"])


class ChangeSettings(Command, kw_only=True):
    """Change some settings from here on. Earlier positions keep those that they had."""

    verb = "change-settings"
    offers_last = True
    sender = "gm"
    needs_session = False
    public_fields = ("settings", "reason")

    settings: Any
    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        if not (changes := msgspec.to_builtins(self.settings)):
            raise Invalid({"/settings": "Name at least one setting."})
        if not (changes := real_changes(ref.settings, changes)):
            ref.checks_passed(draws=ref.game.settle_draws)
        ref.record(SettingsChanged(changes, self.reason))
        settle(ref)

    @classmethod
    def typed_for(cls, game: AnyGame) -> Any:
        return retyped(cls, game, settings=all_optional(game.settings, "SettingsChange"))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        yield Offer("Change settings", cls(settings=seen.settings), asks=["settings", "reason"])
