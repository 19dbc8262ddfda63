"""What a webhook tells of a stretch of the log: events, a member's turn, or a checkpoint."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Annotated, NamedTuple

from msgspec import Struct

from domain.campaign.real_cards import called_for
from domain.campaign.sessions import SessionEnded
from domain.engine.game import Waiting
from domain.engine.state import GM, AnyState
from domain.fields import shape
from projections.presentation import AnyPresentation
from projections.reader import Reader
from projections.views.history import EventView, event_page
from projections.views.table import Time, waiting_for

# How many events are looked through at a time.
STRETCH = 250


class Notice(Struct, tag_field="type"):
    timestamp: Annotated[Time, shape("When it happened, however much later it is sent.")]
    campaign: str
    position: int

    @property
    def text(self) -> str:
        """It in words, for a chat."""
        raise NotImplementedError


class EventNotice(Notice, tag="campaign.event"):
    """An event, as the history gives it."""

    data: EventView

    @property
    def text(self) -> str:
        return self.data.text


class MembersTurn(Struct):
    """A member, and all that play waits for from them."""

    member: str
    name: str
    waiting_for: list[Waiting]


class TurnNotice(Notice, tag="campaign.turn"):
    """Play has come to wait for the webhook's owner."""

    data: MembersTurn

    @property
    def text(self) -> str:
        return " ".join([f"Play waits for {self.data.name}.", *(w.text for w in self.data.waiting_for)])


class SessionCheckpoint(Struct):
    """The signed checkpoint of the log up to a session's end."""

    session: int
    checkpoint: str


class CheckpointNotice(Notice, tag="campaign.checkpoint"):
    """A session has ended."""

    data: SessionCheckpoint

    @property
    def text(self) -> str:
        return f"Session {self.data.session} has ended. Keep this checkpoint:"


class WebhookTested(Struct):
    webhook: str


class TrialNotice(Notice, tag="webhook.test"):
    """The webhook's owner is testing it."""

    data: WebhookTested

    @property
    def text(self) -> str:
        return "This is a test from Cardledger. The webhook works."


class Found(NamedTuple):
    """The next notices. There is no other up to `through`."""

    notices: list[Notice]
    through: int


def next_events(reader: Reader, after: int, types: Collection[str] | None, most: int) -> Found:
    through = min(after + STRETCH, reader.position)
    wanted = (event for event in reader.events(after, through) if types is None or event.type in types)
    views = event_page(reader, islice(wanted, most))
    notices: list[Notice] = [EventNotice(v.time, reader.campaign.id, v.position, v) for v in views]
    return Found(notices, views[-1].position if views else through)


def next_checkpoint(reader: Reader, after: int, sign: Callable[[int], str]) -> Found:
    through = min(after + STRETCH, reader.position)
    for event in reader.events(after, through):
        if isinstance(event.fact, SessionEnded):
            signed = SessionCheckpoint(event.fact.number, sign(event.position))
            notice = CheckpointNotice(event.time, reader.campaign.id, event.position, signed)
            return Found([notice], event.position)
    return Found([], through)


def next_turn(reader: Reader, after: int) -> Found:
    """The first command after which play waits for something new from the reader. `after` ends a command."""
    member, presentation, before = reader.caller, reader.presentation, None
    for state in reader.past.states_between_commands(after):
        waits = Counter(_waits_for(member, presentation, reader.viewer.see(state, presentation.game.piles)))
        if before is not None and waits - before:
            turn = MembersTurn(member, reader.campaign.state.record.members[member].name, [*waits.elements()])
            return Found([TurnNotice(state.time, reader.campaign.id, state.position, turn)], state.position)
        if state.position >= after + STRETCH:
            return Found([], state.position)
        before = waits
    return Found([], reader.position)


def _waits_for(member: str, presentation: AnyPresentation, seen: AnyState) -> Iterator[Waiting]:
    """Between sessions, only a request or a dispute waits for anyone."""
    record = seen.record
    if record.closed:
        return
    waits = [w for w in waiting_for(presentation, seen) if record.session or "approve" in w.commands]
    waits += [
        Waiting(owner, ("report-cards",), f"{seen.name(owner)} is to draw real cards, and report them.")
        for owner in seen.play.real_decks
        if record.session and owner in seen.play.holdings and called_for(seen, owner)
    ]
    waits += [Waiting(GM, ("rule-dispute",), f"Dispute {n} awaits a ruling.") for n in record.open_disputes]
    is_gm = record.members[member].role == "gm"
    for wait in waits:
        player = None if wait.character == GM else record.seats[wait.character].player
        if player == member or (player is None and is_gm):
            yield wait
