"""A name is taken wherever a command takes an id. Rules, events and requests get only the id.

Names are looked up in what the sender may see, so no answer depends on a card that is hidden from them.
What names nothing is left as it is, for the rule to refuse in its own words.
"""

from collections.abc import Container
from typing import TypeVar

from domain.campaign.corrections import CorrectedMove
from domain.cards.typed_cards import TypedCards
from domain.engine.commands import Command
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import Viewer
from domain.engine.state import GM, AnyState
from domain.lazy import lazy
from domain.names import Names
from domain.references import Reference, references_in, with_references_replaced

_C = TypeVar("_C", bound=Command)


def character_id(state: AnyState, typed: str) -> str:
    """An id stands for its character even after they have retired. A name prefers those at the table."""
    seats = state.record.seats
    if typed in seats or typed.lower() == GM:
        return typed if typed in seats else GM
    present = Names({id: seats[id].name for id in state.play.characters})
    # A label, such as Brigand (2), tells namesakes apart.
    return present.find(typed) or Names({id: seat.label for id, seat in seats.items()}).find(typed) or typed


def member_id(state: AnyState, typed: str) -> str:
    members = state.record.members
    if typed in members:
        return typed
    current = Names({id: member.name for id, member in members.items() if member.credential})
    return current.find(typed) or Names({id: m.name for id, m in members.items()}).find(typed) or typed


def with_ids(ref: AnyReferee, command: _C, only: Container[str] | None = None) -> _C:
    """The command with an id in place of each name. `only` limits that to some of its fields."""
    return with_references_replaced(command, _Finder(ref, command).id_of, only)


class _Finder:
    def __init__(self, ref: AnyReferee, command: Command) -> None:
        self._ref, self._command = ref, command
        self._names: dict[str, Names] = {}
        self._cards: dict[str, TypedCards] = {}

    def id_of(self, reference: Reference) -> str:
        match reference.thing:
            case "character":
                return character_id(self._ref.state, reference.typed)
            case "member":
                return member_id(self._ref.state, reference.typed)
            case "card":
                return self._card_id(reference)
        return self._names_of(reference.thing).find(reference.typed) or reference.typed

    def _names_of(self, thing: str) -> Names:
        """Sheets and the table hold nothing secret."""
        if thing not in self._names:
            state = self._ref.state
            character = state.play.characters.get(character_id(state, self._command.subject() or GM))
            self._names[thing] = Names(
                self._ref.game.names_of(thing, state.table, character and character.sheet)
            )
        return self._names[thing]

    def _card_id(self, reference: Reference) -> str:
        ref, typed = self._ref, reference.typed
        # A playing card's name spells its id.
        if ref.game.design is None or (owner := self._owner_of(reference)) is None:
            return typed
        if owner not in self._cards:
            if typed in ref.state.holding(owner).cards and ref.reads_cards(owner):
                return typed
            named = [r.typed for r in references_in(self._command) if self._owner_of(r) == owner]
            self._cards[owner] = TypedCards(self._seen.holding(owner), ref.game.deck, named)
        return self._cards[owner].take(typed, self._piles_of(reference))

    def _piles_of(self, reference: Reference) -> list[str]:
        if isinstance(reference.within, CorrectedMove):
            return [reference.within.source]
        return [pile for each in reference.piles for pile in (each(self._ref) if callable(each) else [each])]

    def _owner_of(self, reference: Reference) -> str | None:
        """Whose card it is, if it is one, and if they are at the table."""
        state, within = self._ref.state, reference.within
        whose = within.owner if isinstance(within, CorrectedMove) else self._command.subject()
        if reference.thing != "card" or whose is None:
            return None
        character = character_id(state, whose)
        owner = state.owner(character) if character in state.play.characters else character
        return owner if owner in state.play.holdings else None

    @lazy
    def _seen(self) -> AnyState:
        state = self._ref.state
        return Viewer.of(state.record, self._ref.actor).see(state, self._ref.game.piles)
