"""A player asks to take back a move that is beyond `undo`, and the GM's approval rewinds it."""

from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from domain import limits
from domain.campaign.repairs import Rewinding, before_undoable, rewind
from domain.engine.commands import Command, Judgement, Offer, Offers
from domain.engine.referee import AnyReferee
from domain.engine.state import GM, AnyState
from domain.fields import Position, Text, shape
from domain.refusals import Refusal


class TakeBack(Command, kw_only=True):
    """Ask to take back the table's latest move, if it is yours and cannot simply be undone."""

    verb = "take-back"
    judged_again = False
    needs_session = False
    public_fields = ("to", "reason")
    own_words = "reason"
    goes_stale = True

    to: Annotated[Position, shape("Go back further, over your own moves, to this event.")] | None = None
    reason: Text = ""

    def judgement(self) -> Judgement:
        return Judgement.ALWAYS

    def decide(self, ref: AnyReferee) -> None:
        # The GM may rewind over anyone's commands, and does so in approving a request.
        to = self.to if ref.is_gm and self.to else _own_play(ref, self.to)[0]
        rewind(ref, Rewinding(to=to, reason=self.reason))

    def as_request(self, ref: AnyReferee) -> tuple[Command, str]:
        to, characters = _own_play(ref, self.to)
        concerned = [*characters, *ref.state.play.characters]
        own = (c for c in concerned if c in ref.state.play.characters and ref.controls(c))
        return replace(self, to=to), next(own, GM)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        # A trial would replay the past, each time that anyone asks what they may do.
        with suppress(Refusal):
            _own_play(ref, None)
            yield Offer("Take back", cls(), asks=["reason"], certain=True)


def _own_play(ref: AnyReferee, to: int | None) -> tuple[int, list[str | None]]:
    """`to`, or else the position before the latest command of play, and the characters concerned since.

    All the play since must be the sender's.
    """
    latest, head = ref.state.play.latest, ref.state.position
    after = latest - 1 if to is None else to
    if not (latest and after < latest and head - after <= limits.UNDO_REACH):
        raise Refusal("nothing-to-undo", "There is no recent move to take back.")
    characters = []
    for event in ref.context.past.events(after, head):
        if event.type == "Rewound" or (event.fact.of_play and event.actor != ref.actor):
            raise Refusal("play-went-on", "Only play that is all your own can be taken back.")
        characters.append(event.character)
    if to is None and _can_undo(ref):
        raise Refusal("undo-instead", "That showed nobody anything new, so you can undo it without asking.")
    return after, characters


def _can_undo(ref: AnyReferee) -> bool:
    with suppress(Refusal):
        return bool(before_undoable(ref))
    return False
