"""The bench: a character sits out, and keeps their sheet, their cards and their history."""

from domain.campaign.requests import Decline
from domain.engine.commands import CharacterCommand, Offer, Offers
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.fields import Text
from domain.refusals import Refusal


class CharacterBenched(Fact):
    """A character began to sit out."""

    stored_as = "CharacterBenched"
    prose_fields = ("reason",)

    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        state.character(event.character).benched = True


class CharacterUnbenched(Fact):
    """A character came back into play."""

    stored_as = "CharacterUnbenched"

    def evolve(self, state: AnyState, event: Event) -> None:
        state.character(event.character).benched = False


class Bench(CharacterCommand):
    """Take a character out of play for now. Whatever they are in the middle of is called off."""

    verb = "bench"
    offers_last = True
    sender = "gm"
    needs_session = False
    public_fields = ("reason",)

    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        if ref.state.is_benched(self.character):
            raise Refusal("benched", f"{ref.name(self.character)} is on the bench already.")
        ref.record(CharacterBenched(self.reason), self.character)
        for number, request in list(ref.state.play.requests.items()):
            if request.character == self.character and ref.rulebook.commands[request.command].needs_session:
                Decline(number).decide(ref)
        ref.game.benched(ref, self.character)

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Offers:
        if not seen.is_benched(character):
            yield Offer("Bench", cls(character), asks=["reason"], certain=True)


class Unbench(CharacterCommand):
    """Bring a character back into play. They are dealt what a newcomer would be, if they lack it."""

    verb = "unbench"
    offers_last = True
    sender = "gm"
    needs_session = False

    def decide(self, ref: AnyReferee) -> None:
        if not ref.state.is_benched(self.character):
            raise Refusal("not-benched", f"{ref.name(self.character)} is not on the bench.")
        ref.record(CharacterUnbenched(), self.character)
        ref.game.unbenched(ref, self.character)

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Offers:
        if seen.is_benched(character):
            yield Offer("Unbench", cls(character))
