"""What a retcon records: that it was made, each edit, and then how today's table differs."""

from typing import Any, Literal

import msgspec

from domain.campaign.belongings import put
from domain.engine.events import Event, Fact
from domain.engine.state import GM, AnyState, CountChange, Item, Request


class RetconFact(Fact):
    undoable = False


class Retconned(RetconFact):
    """The GM changed the past. So many commands, from `first` on, were judged again, and so many differ."""

    stored_as = "Retconned"
    prose_fields = ("reason",)

    reason: str
    first: int
    commands: int
    differing: int


class CommandEdited(RetconFact):
    """A retcon dropped or changed the command from `first` through `last`, or added one after it.

    `changes` are the public fields that it set, prose aside. The event's `sent` has the whole new body.
    If it is about a command that a retcon added after that one, `origin` is the event that first added it.
    """

    stored_as = "CommandEdited"

    edit: Literal["drop", "change", "add"]
    first: int
    last: int
    command: str
    changes: dict[str, Any]
    origin: int | None


class SheetRetconned(RetconFact):
    """By a retcon, these values of a sheet are different. `causes` has the events behind each value now."""

    stored_as = "SheetRetconned"

    set: dict[str, Any]
    before: dict[str, Any]
    extras: dict[str, str | int | bool] | None
    causes: dict[str, list[int]]
    gained: dict[str, int]

    def evolve(self, state: AnyState, event: Event) -> None:
        character = state.character(event.character)
        character.sheet = _with_values(character.sheet, self.set)
        character.causes, character.gained = {**self.causes}, {**self.gained}
        if self.extras is not None:
            character.extras = self.extras
        for name in self.set:
            character.caused(name, event.position)


class ItemRetconned(RetconFact):
    """By a retcon, a character, or with none the stash, has `count` of an item in place of `before`.

    `described_at` is the event that has its text, or 0, and `changes` are the latest of its count.
    """

    stored_as = "ItemRetconned"

    name: str
    count: int
    before: int
    described_at: int
    changes: tuple[CountChange, ...]

    def evolve(self, state: AnyState, event: Event) -> None:
        put(state, event.character, Item(self.name, self.count, self.described_at, self.changes))


class CardsRetconned(RetconFact):
    """By a retcon, an owner's cards lie elsewhere. `order` puts right the order of public piles."""

    stored_as = "CardsRetconned"

    order: dict[str, list[str]]
    standard: bool

    def evolve(self, state: AnyState, event: Event) -> None:
        owner = event.character or GM
        holding = state.play.holdings[owner]
        holding.standard = self.standard
        for pile, cards in self.order.items():
            holding.piles[pile].sort(key=cards.index)
        if owner == GM and not any(holding.piles.values()):
            del state.play.holdings[GM]


class RequestRetconned(RetconFact):
    """By a retcon, a request waits in this form or, with no `member`, does not wait."""

    stored_as = "RequestRetconned"
    sealed_fields = ("private",)
    prose_fields = ("body", "private")

    request: int
    command: str
    member: str | None
    body: dict[str, Any]
    private: dict[str, Any] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        requests = state.play.requests
        requests.pop(self.request, None)
        if self.member is not None:
            request = Request(self.member, event.character or GM, self.command, self.body, self.private)
            state.play.requests = dict(sorted((requests | {self.request: request}).items()))


class TableRetconned(RetconFact):
    """By a retcon, these values of the game's table are different."""

    stored_as = "TableRetconned"
    prose_fields = ("set",)

    set: dict[str, Any]
    dealt_for: int

    def evolve(self, state: AnyState, event: Event) -> None:
        state.play.table, state.play.dealt_for = _with_values(state.play.table, self.set), self.dealt_for


def _with_values(struct: Any, values: dict[str, Any]) -> Any:
    return msgspec.convert(msgspec.to_builtins(struct) | values, type(struct))
