"""The commands by which a GM stepped in, as against running their own side of the game."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Struct

from domain.campaign.characters import CharacterAdded, CharacterAssigned
from domain.campaign.corrections import Correct
from domain.campaign.dealing import DeckCut, ShowCards
from domain.campaign.decks import DeckUploaded
from domain.campaign.disputes import DisputeOpened, RuleDispute, StatementAdded
from domain.campaign.members import CampaignCreated, MemberAdded
from domain.campaign.real_cards import CardsCalled, MendCard, ReportCards
from domain.campaign.repairs import Rewind, Undo
from domain.campaign.requests import Approve, CancelPending, Decline
from domain.campaign.retcons.command import Retcon
from domain.campaign.sessions import NoteWritten, SessionEnded, SessionStarted
from domain.campaign.taking_back import TakeBack
from domain.engine.commands import CharacterCommand
from domain.engine.state import HOST
from domain.fields import shape
from projections.reader import Reader
from projections.views.history import EventView
from projections.views.table import Time

Kind = Literal["ruling", "repair", "approval", "player-character", "administration"]

# A command of every game that is in neither of these is administration, so that a new one is never missed.
_KINDS: dict[str, Kind] = {
    RuleDispute.verb: "ruling",
    **dict.fromkeys((Undo.verb, TakeBack.verb, Rewind.verb, Retcon.verb), "repair"),
    **dict.fromkeys((Correct.verb, MendCard.verb, CancelPending.verb), "repair"),
    **dict.fromkeys((Approve.verb, Decline.verb), "approval"),
}
_ROUTINE = (
    *(CampaignCreated, MemberAdded, CharacterAdded, DeckUploaded, DeckCut, CardsCalled),
    *(SessionStarted, SessionEnded, NoteWritten, DisputeOpened, StatementAdded),
)
_PLAY = (ShowCards.verb, ReportCards.verb)
_SENTENCES = 4


class Intervention(Struct):
    """One command of a GM's, from `position` through `last`."""

    position: int
    last: int
    time: Time
    session: Annotated[int, shape("Null if it came between this session and the one before.")] | None
    actor: str
    command: str
    kind: Kind
    text: str
    superseded: bool


def interventions(reader: Reader, start: int, events: Iterable[EventView]) -> Iterator[Intervention]:
    """Those among an unbroken run of events, from the position `start`."""
    members = reader.campaign.state.record.members
    gms = {HOST, *(key for key, member in members.items() if member.role == "gm")}
    players = {id: seat.player for id, seat in reader.at(start).seen.record.seats.items()}
    # Steps that anyone may take and that name no character, such as resolving an action, are plain play.
    shared = {
        name
        for name, kind in reader.presentation.rulebook.commands.items()
        if kind.sender != "gm" and not issubclass(kind, CharacterCommand)
    }
    for _, group in groupby(events, lambda event: event.command.position):
        command = list(group)
        first = command[0]
        if first.actor in gms:
            subject = next((event.character for event in command if event.data.of_play), None)
            someones = players.get(subject or "") not in (None, *gms)
            if kind := _kind(first, someones and first.command.name not in shared):
                yield _intervention(command, kind)
        for event in command:
            if isinstance(event.data, CharacterAdded | CharacterAssigned):
                players[event.character or ""] = event.data.player


def _kind(first: EventView, about_a_players_character: bool) -> Kind | None:
    name = first.command.name
    if isinstance(first.data, _ROUTINE):
        return None
    if "." in name or name in _PLAY:
        return "player-character" if about_a_players_character else None
    return _KINDS.get(name, "administration")


def _intervention(command: list[EventView], kind: Kind) -> Intervention:
    first = command[0]
    return Intervention(
        position=first.position,
        last=command[-1].position,
        time=first.time,
        session=first.session,
        actor=first.actor,
        command=first.command.name,
        kind=kind,
        text=" ".join(event.text for event in command[:_SENTENCES]) + " …" * (len(command) > _SENTENCES),
        superseded=any(event.superseded for event in command),
    )
