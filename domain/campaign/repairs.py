"""Undo and rewind. Each is a new event, and what it supersedes stays in the log."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Struct

from domain import limits
from domain.campaign.characters import CharacterAssigned
from domain.campaign.sightings import Sighting, sighting_terms, sightings
from domain.engine.commands import Command, Offer, Offers
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState, Play
from domain.fields import Position, Text, shape
from domain.refusals import NotFound, Refusal


class Rewound(RecordFact):
    """Play went back to how it stood at position `to`."""

    stored_as = "Rewound"
    version = 2
    prose_fields = ("reason",)

    to: int
    reason: str
    undo: bool
    reshuffle: bool
    seen: list[Sighting]

    def evolve(self, state: AnyState, event: Event) -> None:
        state.play.latest = 0


class Undo(Command):
    """Take back your latest move, if play has not gone on and it showed nobody a new card or die."""

    verb = "undo"
    judged_again = False
    needs_session = False

    def decide(self, ref: AnyReferee) -> None:
        to = before_undoable(ref)
        _go_back(ref, Rewound(to, "", undo=True, reshuffle=False, seen=[]), ref.context.past.play_at(to))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        # A trial would replay the past, each time that anyone asks what they may do.
        with suppress(Refusal):
            before_undoable(ref)
            yield Offer("Undo", cls(), certain=True)


def before_undoable(ref: AnyReferee) -> int:
    """The position before the latest command of play, if the sender may take that back."""
    first, past = ref.state.play.latest, ref.context.past
    recent = first and ref.state.position - first < limits.UNDO_REACH
    ref.require(recent, None, "nothing-to-undo", "There is no recent move to take back.")
    for event in past.events(first - 1, ref.state.position):
        if event.command.position != first:
            if isinstance(event.fact, CharacterAssigned) and not ref.is_gm:
                raise Refusal("play-went-on", "A character has changed hands since. Ask the GM to rewind.")
            continue
        if event.actor != ref.actor:
            raise Refusal("play-went-on", "The latest move is not yours.")
        if any(sighting_terms(ref.game.piles, event)):
            detail = "That move showed someone a card or a die. Ask the GM to take it back."
            raise Refusal("already-seen", detail)
        ref.require(event.fact.undoable, None, "not-undoable", "That move cannot be undone.")
    return first - 1


class Rewinding(Struct, kw_only=True):
    """Where to rewind to."""

    to: Annotated[Position, shape("The last event of the move to go back to.")]
    reason: Text = ""
    reshuffle: Annotated[bool, shape("Shuffle every deck afresh, and change all chance to come.")] = False


def rewind(ref: AnyReferee, order: "Rewinding | Rewind") -> None:
    # A ruling has been recorded ahead of its rewind, and is not yet stored.
    head, past = ref.state.position - len(ref.events), ref.context.past
    if order.to > head:
        raise NotFound("position", f"Position {order.to} is past the head, {head}.")
    ref.require(order.to < head, None, "nothing-to-rewind", f"Position {order.to} is the head.")
    began = past.event(order.to + 1).command.position
    if began <= order.to:
        raise Refusal(
            "mid-command",
            f"Position {order.to} is inside a command. The one before it ends at {began - 1}."
            if began > 1
            else f"Position {order.to} is inside the campaign's creation.",
        )
    restored = past.play_at(order.to)
    seen = list(sightings(ref, order.to, restored))
    _go_back(ref, Rewound(order.to, order.reason, False, order.reshuffle, seen), restored)
    ref.dealer.rewound()
    if order.reshuffle:
        ref.dealer.renew_secret()
        if ref.game.secret_deck:
            for owner in ref.state.play.holdings:
                ref.dealer.shuffle(owner)


def _go_back(ref: AnyReferee, fact: Rewound, restored: Play[Any, Any, Any]) -> None:
    ref.record(fact, restored=restored)
    if not fact.reshuffle:
        ref.dealer.shuffle_disclosed()


class Rewind(Command, kw_only=True):
    """Put play back exactly as it stood after an earlier event. Members, sessions and settings stay."""

    verb = "rewind"
    judged_again = False
    sender = "gm"
    needs_session = False
    public_fields = ("to", "reason", "reshuffle")

    to: Annotated[Position, shape("The last event of the move to go back to.")]
    reason: Text = ""
    reshuffle: Annotated[bool, shape("Shuffle every deck afresh, and change all chance to come.")] = False

    def decide(self, ref: AnyReferee) -> None:
        rewind(ref, self)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        began = seen.play.latest or ref.context.past.event(seen.position).command.position
        if began > 1:
            yield Offer("Rewind", cls(to=began - 1), asks=["to", "reason", "reshuffle"], certain=True)
