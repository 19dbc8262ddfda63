"""The GM moves cards and sets values by hand, within what the rules can go on from."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from domain import limits
from domain.campaign.amendments import by_kind, set_values, settle
from domain.campaign.changes import real_changes
from domain.cards.piles import Visibility
from domain.engine.commands import Command, Offer, Offers, among_characters, retyped
from domain.engine.events import Event, Fact
from domain.engine.game import AnyGame
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.fields import CardIds, CharacterId, Slug, Text, all_optional, merged, shape
from domain.refusals import Invalid


class Corrected(Fact):
    """The GM moved cards or set values by hand."""

    stored_as = "Corrected"
    version = 2
    prose_fields = ("reason",)

    reason: str
    set: dict[str, Any]
    set_table: dict[str, Any]

    def evolve(self, state: AnyState, event: Event) -> None:
        if self.set:
            set_values(state.character(event.character), self.set, event.position)
        state.play.table = merged(state.play.table, self.set_table)


class CorrectedMove(Struct, kw_only=True, rename={"source": "from", "target": "to"}):
    """Cards to move by hand: those named, or `count` off the top of the deck."""

    owner: CharacterId
    source: Slug
    target: Slug
    cards: CardIds = []
    count: Annotated[int, shape(minimum=1, maximum=limits.DECK_CARDS)] | None = None


class Correction(Struct, kw_only=True):
    """What to put right. `set` holds values of the sheet of `character`, and `set_table` the table's."""

    reason: Text = ""
    moves: list[CorrectedMove] = []
    character: CharacterId | None = None
    set: Any = None
    set_table: Any = None


@cache
def value_types(game: AnyGame) -> dict[str, Any]:
    """The types of a correction's `set` and `set_table` in a game."""
    return {
        "set": all_optional(game.sheet_values, "SheetValues") | None,
        "set_table": all_optional(game.table_values, "TableValues") | None,
    }


def correct(ref: AnyReferee, order: "Correction | Correct", pointer: str = "") -> None:
    values, table_values = (msgspec.to_builtins(given) or {} for given in (order.set, order.set_table))
    if not (order.moves or values or table_values):
        raise Invalid({pointer: "Name a move or a value to correct."})
    if values and order.character is None:
        raise Invalid({f"{pointer}/character": "Say whose sheet to set."})
    if order.character is not None:
        ref.state.owner(order.character)
    if values:
        ref.state.character(order.character)
    drawn_from: set[str] = set()
    for index, move in enumerate(order.moves):
        at = f"{pointer}/moves/{index}"
        _check_form(ref, move, at)
        owner = ref.state.owner(move.owner)
        if move.count:
            drawn_from.add(owner)
        elif owner in drawn_from:
            # Whether the card was then found would tell the deck's top, in a refusal that leaves no trace.
            raise Invalid({f"{at}/cards": "Put moves of named cards before those off the top of their deck."})
        _correct_move(ref, move, order.reason)
    values = values and real_changes(ref.state.sheet(order.character or ""), values)
    table_values = real_changes(ref.table, table_values)
    if not (values or table_values or order.moves):
        ref.checks_passed(draws=ref.game.settle_draws)
    if values or table_values or not order.moves:
        ref.record(Corrected(order.reason, values, table_values), order.character)
    settle(ref)


def _check_form(ref: AnyReferee, move: CorrectedMove, pointer: str) -> None:
    piles = ref.game.piles
    for field, pile in (("from", move.source), ("to", move.target)):
        if pile not in piles:
            raise Invalid({f"{pointer}/{field}": f"The piles are {', '.join(piles)}."})
    if move.source == move.target:
        raise Invalid({f"{pointer}/to": "Name another pile than the one that the cards are in."})
    if bool(move.cards) == (move.count is not None) or (
        move.count and piles[move.source] is not Visibility.SECRET
    ):
        raise Invalid({f"{pointer}/cards": "Name the cards or, for the top of a deck, give their count."})


def _correct_move(ref: AnyReferee, move: CorrectedMove, reason: str) -> None:
    fact = Corrected(reason, {}, {})
    if move.count is None:
        cards = ref.take(move.owner, move.source, move.cards)
        ref.record(fact, move.owner, *by_kind(ref, move.owner, move.source, move.target, cards))
        return
    held = ref.state.count(move.owner, move.source)
    ref.require(move.count <= held, None, "wrong-card-count", f"That deck holds only {held} cards.")
    ref.dealer.draw(move.owner, move.count, move.target, "correction", fact=fact)


class Correct(Command, kw_only=True):
    """Move cards or set values by hand. A card that goes into a deck goes to its bottom."""

    verb = "correct"
    is_repair = True
    sender = "gm"
    needs_session = False
    public_fields = ("reason", "character", "set", "set_table")

    reason: Text = ""
    moves: list[CorrectedMove] = []
    character: CharacterId | None = None
    set: Any = None
    set_table: Any = None

    def decide(self, ref: AnyReferee) -> None:
        correct(ref, self)

    @classmethod
    def typed_for(cls, game: AnyGame) -> Any:
        return retyped(cls, game, **value_types(game))

    def draws_for(self, state: AnyState) -> str:
        return state.owner(self.moves[0].owner) if self.moves else super().draws_for(state)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        fields = ref.game.sheet_values.__struct_fields__
        for character in list(seen.play.characters)[: bool(fields)]:
            unchanged = {fields[0]: msgspec.to_builtins(getattr(seen.sheet(character), fields[0]))}
            choices = {"character": among_characters(seen, seen.play.characters)}
            example = cls(character=character, set=unchanged)
            yield Offer("Correct", example, choices, ["reason", "moves", "set", "set_table"])
