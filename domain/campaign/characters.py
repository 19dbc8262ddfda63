"""Characters join, change hands, grow and leave. Each game subclasses the joining and the growing."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from domain import limits
from domain.campaign.commands import CharacterCommand, Choice, Command, Offer, Option, Sender, among_cards
from domain.campaign.events import Event, Fact, RecordFact
from domain.campaign.members import find_member
from domain.campaign.referee import AnyReferee
from domain.campaign.state import GM, AnyState, Character, Seat
from domain.cards.card import Card
from domain.cards.piles import Move, Visibility
from domain.fields import CardIds, Extras, MemberId, Name, Slug, Text, merged, shape
from domain.refusals import Forbidden, Invalid, Refusal


class CharacterAdded(Fact):
    """A character joined. A game's subclass gives `sheet` its type."""

    undoable = False

    name: str
    player: str | None
    owner: str
    extras: dict[str, str | int | bool]
    sheet: Any

    def evolve(self, state: AnyState, event: Event) -> None:
        character = event.character or ""
        state.record.seats = state.record.seats | {character: Seat(self.name, self.player)}
        state.play.characters[character] = Character(self.sheet, self.owner, event.position, self.extras)


class DeckGiven(Fact):
    """An owner got their cards, in place of any that they had."""

    undoable = False

    standard: bool

    def evolve(self, state: AnyState, event: Event) -> None:
        state.holding(event.character or "").standard = self.standard


class CharacterAssigned(RecordFact):
    """A character, with its secrets, went to another player, or to the GM."""

    player: str | None
    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character = event.character or ""
        state.record.seats = state.record.seats | {character: Seat(state.name(character), self.player)}


class CharacterRenamed(RecordFact):
    """A character goes by another name."""

    name: str
    formerly: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character, seats = event.character or "", state.record.seats
        state.record.seats = seats | {character: Seat(self.name, seats[character].player)}


class CharacterAmended(Fact):
    """A character's sheet or cards changed for good."""

    reason: str
    changes: dict[str, Any]
    extras: dict[str, str | int | bool] | None

    def evolve(self, state: AnyState, event: Event) -> None:
        if event.character != GM:
            character = state.character(event.character)
            set_values(character, self.changes, event.position)
            if self.extras is not None:
                character.extras = self.extras


class CharacterRetired(Fact):
    """A character left the table, with their cards."""

    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character, play = event.character or "", state.play
        del play.characters[character]
        play.holdings.pop(character, None)
        play.reported.pop(character, None)
        play.requests = {n: request for n, request in play.requests.items() if request.character != character}


def set_values(character: Character[Any], values: dict[str, Any], position: int) -> None:
    character.sheet = merged(character.sheet, values)
    for name, value in values.items():
        character.caused(name, position, afresh=True)
        for part in value if isinstance(value, dict) else ():
            character.caused(f"{name}.{part}", position, afresh=True)


def give_deck(ref: AnyReferee, owner: str, cards: Sequence[Card], standard: bool = False) -> None:
    """Give an owner a deck, in place of any cards that they have. `standard` says that all know its list."""
    if not cards:
        raise Invalid({"/deck": "A deck needs at least one card."})
    old = _every_card_out(ref, owner)
    new = ref.move(owner, None, ref.game.deck, sorted(cards, key=lambda card: card.id))
    ref.record(DeckGiven(standard), owner, *old, new)
    if old and ref.game.piles[ref.game.deck] is Visibility.SECRET:
        ref.dealer.shuffle(owner)


def _every_card_out(ref: AnyReferee, owner: str) -> list[Move]:
    return [ref.move_all(owner, pile, None) for pile in ref.game.piles if owner in ref.state.play.holdings]


def _require_player(ref: AnyReferee, member: str) -> None:
    found = find_member(ref.state, member)
    ref.require(
        found.role != "spectator", None, "spectator", f"{found.name} is a spectator, and cannot play."
    )


def _among_players(seen: AnyState) -> Choice:
    members = seen.record.members.items()
    players = [Option(key, m.name) for key, m in members if m.role == "player" and m.credential]
    return Choice([*players, Option(None, "The GM")])


class AddUnit(Command, kw_only=True):
    """The base of a command that adds one of the GM's own units, which play from the GM's piles."""

    sender: ClassVar[Sender] = "gm"
    needs_session = False

    id: Annotated[Slug, shape("The character's id, which is never used again.")]
    name: Name
    extras: Extras = {}

    def seat(self, ref: AnyReferee, sheet: Struct) -> None:
        """Record the character's joining, with the sheet that the game has made for it."""
        self._seat(ref, sheet, None, GM)

    def _seat(self, ref: AnyReferee, sheet: Struct, player: str | None, owner: str) -> None:
        if self.id == GM:
            raise Invalid({"/id": "The id gm is reserved."})
        ref.require(
            self.id not in ref.state.record.seats, None, "id-taken", f"The id {self.id} has been used before."
        )
        ref.require(
            len(ref.state.play.characters) < limits.CHARACTERS,
            None,
            "too-many-characters",
            f"A table holds at most {limits.CHARACTERS} characters. Retire one first.",
        )
        ref.record(CharacterAdded(self.name, player, owner, self.extras, sheet), self.id)


def unused_id(seen: AnyState, wanted: str) -> str:
    """An id for an offer to suggest."""
    seats = seen.record.seats
    return wanted if wanted not in seats else f"{wanted}-{len(seats) + 1}"


class AddCharacter(AddUnit, kw_only=True):
    """The base of a game's `add-character`."""

    sender = "player"

    player: Annotated[MemberId, shape("Who plays it: by default the sender, or else the GM.")] | None = None

    def draws_for(self, state: AnyState) -> str:
        return self.id

    def seat(self, ref: AnyReferee, sheet: Struct) -> None:
        player = self.player or (None if ref.is_gm else ref.actor)
        if not ref.is_gm and player != ref.actor:
            raise Forbidden("Only the GM may add a character for someone else to play.")
        if player is not None:
            _require_player(ref, player)
        self._seat(ref, sheet, player, self.id)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Iterable[Offer]:
        for ready in ref.game.ready_made:
            if isinstance(ready, cls):
                example = msgspec.structs.replace(ready, id=unused_id(seen, ready.id))
                choices = {"player": _among_players(seen)} if ref.is_gm else {}
                yield Offer(f"Add {ready.name}", example, choices, ["name"])


class AmendCharacter(CharacterCommand, kw_only=True):
    """Change a character's name, sheet or cards from here on. What is left out stays as it is."""

    sender = "gm"
    needs_session = False
    for_gm_piles = True

    reason: Text = ""
    name: Name | UnsetType = UNSET
    extras: Annotated[Extras, shape("These replace all of the old ones.")] | UnsetType = UNSET
    remove_cards: Annotated[CardIds, shape("Cards to take out of the game, wherever they lie.")] = []

    def amend(self, ref: AnyReferee, changes: dict[str, Any], new_cards: Sequence[Card] = ()) -> None:
        """Record the amendment. `changes` are values of the sheet, of which unset ones are passed over."""
        changes = {name: msgspec.to_builtins(value) for name, value in changes.items() if value is not UNSET}
        extras = None if self.extras is UNSET else self.extras
        if self.character == GM and (changes or extras is not None or self.name is not UNSET):
            raise Invalid({"/character": "The GM has cards to amend, but no sheet."})
        if not (changes or new_cards or self.remove_cards or extras is not None or self.name is not UNSET):
            raise Invalid({"": "Name something to amend."})
        if self.name is not UNSET:
            ref.record(CharacterRenamed(self.name, ref.name(self.character)), self.character)
        moves = self._moves(ref, new_cards) if new_cards or self.remove_cards else []
        ref.record(CharacterAmended(self.reason, changes, extras), self.character, *moves)
        if new_cards and ref.game.piles[ref.game.deck] is Visibility.SECRET:
            ref.dealer.shuffle(self.character)
        settle(ref)

    def _moves(self, ref: AnyReferee, new_cards: Sequence[Card]) -> list[Move]:
        holding = ref.state.holding(self.character)
        by_pile: dict[str, list[str]] = {}
        for card in map(ref.game.card_id, self.remove_cards):
            by_pile.setdefault(holding.pile_of(card) or ref.game.deck, []).append(card)
        removed = {pile: ref.take(self.character, pile, cards) for pile, cards in by_pile.items()}
        kept = holding.cards.keys() - {card.id for cards in removed.values() for card in cards}
        if new_cards and not holding.standard and Visibility.SECRET in ref.game.piles.values():
            # A clash of ids would tell the sender of a card in a deck list that they may not read.
            ref.require_sight(ref.state.owner(self.character))
        for new in new_cards:
            ref.require(new.id not in kept, None, "id-taken", f"There is a card {new.id} already.")
            kept.add(new.id)
        ref.require(
            len(kept) <= limits.DECK_CARDS, None, "too-many-cards", f"At most {limits.DECK_CARDS} cards fit."
        )
        moves = [
            move
            for pile, cards in removed.items()
            for move in by_kind(ref, self.character, pile, None, cards)
        ]
        return [*moves, ref.move(self.character, None, ref.game.deck, new_cards)]

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Iterable[Offer]:
        for character in seen.play.characters:
            cards = _removable(ref, seen, character)
            for offer in cls.offers_for(seen, character):
                offer.choices["remove_cards"] = among_cards(seen, character, cards, 0, len(cards))
                yield offer

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Iterable[Offer]:
        example = cls(character=character, reason="Advancement", extras=seen.character(character).extras)
        yield Offer("Amend", example, asks=["reason"])


def _removable(ref: AnyReferee, seen: AnyState, character: str) -> list[Card]:
    """Those of a character's own cards that the sender may name."""
    if character not in seen.play.holdings:
        return []
    if ref.reads_cards(character):
        return list(seen.holding(character).cards.values())
    public = (pile for pile, visibility in ref.game.piles.items() if visibility is Visibility.PUBLIC)
    return [card for pile in public for card in seen.pile(character, pile)]


def by_kind(
    ref: AnyReferee, character: str, source: str, target: str | None, cards: Sequence[Card]
) -> list[Move]:
    """Moves of named cards, in which those of a public kind stay public."""
    return [
        ref.move(character, source, target, [card for card in cards if card.public == public], shown=public)
        for public in (False, True)
    ]


def settle(ref: AnyReferee) -> None:
    """After the GM has changed the game by hand: refuse a state that its rules cannot go on from."""
    ref.game.settle(ref)
    if fault := ref.game.fault(ref.state):
        raise Refusal("unplayable", fault)


class AssignCharacter(CharacterCommand):
    """Hand a character, with its secrets, to another player. With no `player`, the GM runs it."""

    verb = "assign-character"
    sender = "gm"
    needs_session = False

    player: MemberId | None = None
    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        owner = ref.state.character(self.character).owner
        ref.require(owner != GM, None, "gm-unit", "A unit plays from the GM's cards, so only the GM runs it.")
        if self.player is not None:
            _require_player(ref, self.player)
        ref.record(CharacterAssigned(self.player, self.reason), self.character)

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Iterable[Offer]:
        example = cls(character, seen.record.seats[character].player)
        yield Offer("Hand to another player", example, {"player": _among_players(seen)}, ["reason"])


class RetireCharacter(CharacterCommand):
    """Take a character and its cards off the table. Earlier positions still show them."""

    verb = "retire-character"
    sender = "gm"
    needs_session = False

    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        ref.state.character(self.character)
        ref.require(
            not ref.game.pending(ref.state), None, "pending", "Finish or cancel what is pending first."
        )
        ref.game.retiring(ref, self.character)
        ref.record(CharacterRetired(self.reason), self.character, *_every_card_out(ref, self.character))

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Iterable[Offer]:
        yield Offer("Retire", cls(character), asks=["reason"])
