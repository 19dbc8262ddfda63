"""Damage and healing, whatever a game calls the measure of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from msgspec import UNSET, UnsetType

from domain.engine.commands import CharacterCommand, Offer, Offers
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.state import GM, AnyState
from domain.fields import Amount, Text, shape


@dataclass(frozen=True)
class Track:
    """The sheet value that damage wears down. A game names its two fields, and its rule."""

    name: str
    maximum: str
    rule: str

    def remaining(self, state: AnyState, character: str | None) -> int:
        return int(getattr(state.sheet(character), self.name))

    def lost(self, state: AnyState, character: str | None) -> int:
        return int(getattr(state.sheet(character), self.maximum)) - self.remaining(state, character)

    def evolve(self, state: AnyState, event: Event, remaining: int) -> None:
        character = state.character(event.character)
        if remaining != self.remaining(state, event.character):
            setattr(character.sheet, self.name, remaining)
            character.caused(self.name, event.position, afresh=not self.lost(state, event.character))

    def harm(
        self, ref: AnyReferee, character: str, amount: int, source: str, *rules: str, by: str | None = None
    ) -> None:
        remaining = max(0, self.remaining(ref.state, character) - amount)
        ref.record(DamageTaken(amount, remaining, source, by), character, rules=(*rules, self.rule))

    def heal(self, ref: AnyReferee, character: str, amount: int, source: str, *rules: str) -> None:
        amount = min(amount, self.lost(ref.state, character))
        fact = DamageHealed(amount, self.remaining(ref.state, character) + amount, source)
        ref.record(fact, character, rules=(*rules, self.rule))

    def amended(self, state: AnyState, character: str, maximum: int | UnsetType) -> dict[str, Any]:
        """The sheet's changes for a new maximum. The unhurt stay at full, and nobody else is healed."""
        changes = {self.maximum: maximum}
        if maximum is UNSET or character == GM:
            return changes
        hurt = self.lost(state, character) and self.remaining(state, character) <= maximum
        return changes if hurt else changes | {self.name: maximum}

    def faults(self, state: AnyState) -> Iterator[str]:
        for character in state.play.characters:
            if self.lost(state, character) < 0:
                yield f"{state.name(character)}'s {self.name} would be above its maximum."


class _TrackChanged(Fact):
    # A game's subclass supplies it.
    track: ClassVar[Track]
    version = 2
    prose_fields = ("source",)

    amount: int
    remaining: int
    source: str

    def prose_paths(self, verb: str) -> Iterable[str]:
        """In any other command, `source` is the name of a card or a rule."""
        return self.prose_fields if verb in ("harm", "heal") else ()

    def evolve(self, state: AnyState, event: Event) -> None:
        self.track.evolve(state, event, self.remaining)


class DamageTaken(_TrackChanged):
    """A character was dealt `amount` damage, by an `attacker` if any, and has `remaining`."""

    stored_as = "DamageTaken"

    attacker: str | None


class DamageHealed(_TrackChanged):
    """A character was healed by `amount`, and has `remaining`."""

    stored_as = "DamageHealed"


class _ChangeTrack(CharacterCommand):
    sender = "gm"
    public_fields = ("amount", "reason")
    track: ClassVar[Track]

    amount: Amount
    reason: Annotated[Text, shape("What does it, such as a fall or a potion.")] = ""


class Harm(_ChangeTrack):
    """The base of a game's `harm`."""

    def decide(self, ref: AnyReferee) -> None:
        ref.checks_passed()
        self.track.harm(ref, self.character, self.amount, self.reason)

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Offers:
        if cls.track.remaining(seen, character):
            yield Offer("Harm", cls(character, 1), asks=["amount", "reason"])


class Heal(_ChangeTrack):
    """The base of a game's `heal`."""

    is_upkeep = True

    def decide(self, ref: AnyReferee) -> None:
        ref.checks_passed()
        self.track.heal(ref, self.character, self.amount, self.reason)

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Offers:
        if lost := cls.track.lost(seen, character):
            yield Offer("Heal", cls(character, lost), asks=["amount", "reason"])
