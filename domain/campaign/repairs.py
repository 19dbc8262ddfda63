"""Undo, rewind and correction. Each is a new event, and what it supersedes stays in the log."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from domain import limits
from domain.campaign.characters import CharacterAssigned, by_kind, set_values, settle
from domain.campaign.commands import Command, Offer, among_characters, retyped
from domain.campaign.events import Event, Fact, RecordFact
from domain.campaign.game import AnyGame
from domain.campaign.referee import AnyReferee
from domain.campaign.secrecy import Viewer
from domain.campaign.state import GM, AnyState, Play
from domain.cards.piles import Visibility
from domain.fields import CardIds, CharacterId, Position, Slug, Text, all_optional, merged, shape
from domain.refusals import Invalid, NotFound, Refusal

# How many events back an undo looks, however many notes and statements follow a command.
UNDO_REACH = 250


def sighting_terms(piles: Mapping[str, Visibility], event: Event) -> Iterator[str]:
    """The index's terms for an event that let someone see a card or a die that they had not seen."""
    for move in event.moves:
        source = piles[move.source] if move.source else Visibility.PUBLIC
        if move.cards and move.audience is None and (source is not Visibility.PUBLIC or move.how != "named"):
            yield f"shown:{move.owner}"
        elif move.how == "picked" or (source is Visibility.SECRET and move.target not in (move.source, None)):
            yield f"drawn:{move.owner}"
    if event.type == "DiceRolled":
        yield f"shown:{event.character}"


class Sighting(Struct, frozen=True):
    """These members had seen hidden cards or dice of this owner, in what a rewind took back."""

    owner: str
    members: list[str]


class Rewound(RecordFact):
    """Play went back to how it stood at position `to`."""

    to: int
    reason: str
    undo: bool
    reshuffle: bool
    seen: list[Sighting]

    def evolve(self, state: AnyState, event: Event) -> None:
        state.play.latest = 0


class Corrected(Fact):
    """The GM moved cards or set values by hand."""

    reason: str
    set: dict[str, Any]
    set_table: dict[str, Any]

    def evolve(self, state: AnyState, event: Event) -> None:
        if self.set:
            set_values(state.character(event.character), self.set, event.position)
        state.play.table = merged(state.play.table, self.set_table)


class Undo(Command):
    """Take back your latest command, if play has not gone on and it showed nobody a new card or die."""

    verb = "undo"
    needs_session = False

    def decide(self, ref: AnyReferee) -> None:
        to = _before_undoable(ref)
        _go_back(ref, Rewound(to, "", undo=True, reshuffle=False, seen=[]), ref.occasion.past.play_at(to))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Iterable[Offer]:
        # A trial would replay the past, each time that anyone asks what they may do.
        with suppress(Refusal):
            _before_undoable(ref)
            yield Offer("Undo", cls(), certain=True)


def _before_undoable(ref: AnyReferee) -> int:
    """The position before the latest command of play, if the sender may take that back."""
    first, past = ref.state.play.latest, ref.occasion.past
    recent = first and ref.state.position - first < UNDO_REACH
    ref.require(recent, None, "nothing-to-undo", "There is no recent command of play to take back.")
    for event in past.events(first - 1, ref.state.position):
        if event.command.position != first:
            ref.require(
                ref.is_gm or not isinstance(event.fact, CharacterAssigned),
                None,
                "play-went-on",
                "A character has changed hands since. Ask the GM to rewind.",
            )
            continue
        ref.require(
            event.actor == ref.actor, None, "play-went-on", "The latest command of play is not yours."
        )
        ref.require(
            not any(sighting_terms(ref.game.piles, event)),
            None,
            "already-seen",
            "That command showed someone a card or a die. Ask the GM to rewind.",
        )
        ref.require(event.fact.undoable, None, "not-undoable", "That command cannot be undone.")
    return first - 1


class Rewinding(Struct, kw_only=True):
    """Where to rewind to."""

    to: Annotated[Position, shape("The last position of some command.")]
    reason: Text = ""
    reshuffle: Annotated[bool, shape("Shuffle every deck afresh, and change all chance to come.")] = False


def rewind(ref: AnyReferee, order: "Rewinding | Rewind") -> None:
    # A ruling has been recorded ahead of its rewind, and is not yet stored.
    head, past = ref.state.position - len(ref.events), ref.occasion.past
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
    seen = list(_sightings(ref, order.to, restored))
    _go_back(ref, Rewound(order.to, order.reason, False, order.reshuffle, seen), restored)
    if order.reshuffle:
        ref.dealer.renew_secret()
        if ref.game.piles[ref.game.deck] is Visibility.SECRET:
            for owner in ref.state.play.holdings:
                ref.dealer.shuffle(owner)


def _go_back(ref: AnyReferee, fact: Rewound, restored: Play[Any, Any, Any]) -> None:
    ref.record(fact, restored=restored)
    if not fact.reshuffle:
        ref.dealer.shuffle_disclosed()


def _sightings(ref: AnyReferee, after: int, restored: Play[Any, Any, Any]) -> Iterator[Sighting]:
    record, past = ref.state.record, ref.occasion.past
    for owner in dict.fromkeys([*ref.state.play.characters, *restored.characters, GM]):
        if past.first(f"shown:{owner}", after):
            yield Sighting(owner, list(record.members))
        elif drawn := past.first(f"drawn:{owner}", after):
            yield Sighting(
                owner, [m for m in record.members if Viewer.of(record, m).reads_cards(owner, drawn)]
            )


class Rewind(Command, kw_only=True):
    """Put play back exactly as it stood at a position. Members, sessions and settings stay as they are."""

    verb = "rewind"
    sender = "gm"
    needs_session = False

    to: Annotated[Position, shape("The last position of some command.")]
    reason: Text = ""
    reshuffle: Annotated[bool, shape("Shuffle every deck afresh, and change all chance to come.")] = False

    def decide(self, ref: AnyReferee) -> None:
        rewind(ref, self)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Iterable[Offer]:
        began = seen.play.latest or ref.occasion.past.event(seen.position).command.position
        if began > 1:
            yield Offer("Rewind", cls(to=began - 1), asks=["to", "reason", "reshuffle"], certain=True)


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
    for index, move in enumerate(order.moves):
        _correct_move(ref, move, order.reason, f"{pointer}/moves/{index}")
    if values or table_values:
        ref.record(Corrected(order.reason, values, table_values), order.character)
    settle(ref)


def _correct_move(ref: AnyReferee, move: CorrectedMove, reason: str, pointer: str) -> None:
    piles, fact = ref.game.piles, Corrected(reason, {}, {})
    for field, pile in (("from", move.source), ("to", move.target)):
        if pile not in piles:
            raise Invalid({f"{pointer}/{field}": f"The piles are {', '.join(piles)}."})
    if move.source == move.target:
        raise Invalid({f"{pointer}/to": "Name another pile than the one that the cards are in."})
    if bool(move.cards) == (move.count is not None) or (
        move.count and piles[move.source] is not Visibility.SECRET
    ):
        raise Invalid({f"{pointer}/cards": "Name the cards or, for the top of a deck, give their count."})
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
    sender = "gm"
    needs_session = False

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
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Iterable[Offer]:
        fields = ref.game.sheet_values.__struct_fields__
        for character in list(seen.play.characters)[: bool(fields)]:
            unchanged = {fields[0]: msgspec.to_builtins(getattr(seen.sheet(character), fields[0]))}
            choices = {"character": among_characters(seen, seen.play.characters)}
            example = cls(character=character, set=unchanged)
            yield Offer("Correct", example, choices, ["reason", "moves", "set", "set_table"])
