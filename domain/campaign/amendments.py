"""The GM changes a character for good. Each game subclasses the command, with its sheet's fields."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from domain import limits
from domain.campaign.changes import real_changes
from domain.campaign.characters import numbered_after
from domain.cards.card import Card
from domain.cards.piles import Move, Visibility
from domain.engine.commands import CharacterCommand, Offer, Offers, among_cards
from domain.engine.events import Event, Fact, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.state import GM, AnyState, Character
from domain.fields import CardId, CardIds, Extras, Name, Text, lying_in, merged, shape
from domain.refusals import Invalid, Refusal


class CharacterRenamed(RecordFact):
    """A character goes by another name."""

    stored_as = "CharacterRenamed"

    name: str
    formerly: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character = event.character or ""
        state.name_seat(character, self.name, state.record.seats[character].player)


class CharacterAmended(Fact):
    """A character's sheet or cards changed for good."""

    stored_as = "CharacterAmended"
    version = 2
    prose_fields = ("reason",)

    reason: str
    changes: dict[str, Any]
    extras: dict[str, str | int | bool] | None

    def evolve(self, state: AnyState, event: Event) -> None:
        if event.character != GM:
            character = state.character(event.character)
            set_values(character, self.changes, event.position)
            if self.extras is not None:
                character.extras = self.extras


class ExtrasChanged(Fact):
    """Some of a character's free named values were set or, where null, removed. The others stayed."""

    stored_as = "ExtrasChanged"

    changes: dict[str, str | int | bool | None]

    def evolve(self, state: AnyState, event: Event) -> None:
        character = state.character(event.character)
        extras = {**character.extras, **self.changes}
        character.extras = {name: value for name, value in extras.items() if value is not None}


def set_values(character: Character[Any], values: dict[str, Any], position: int) -> None:
    character.sheet = merged(character.sheet, values)
    for name, value in values.items():
        character.caused(name, position, afresh=True)
        for part in value if isinstance(value, dict) else ():
            character.caused(f"{name}.{part}", position, afresh=True)


class MoreCopies(Struct):
    """Further copies of a card that the character has."""

    card: Annotated[CardId, lying_in(lambda ref: ref.game.piles)]
    copies: Annotated[int, shape(minimum=1, maximum=limits.DECK_CARDS)] = 1


class AmendCharacter(CharacterCommand, kw_only=True):
    """Change a character's name, sheet or cards from here on. What is left out stays as it is."""

    sender = "gm"
    needs_session = False
    for_gm_piles = True
    prefixed = False
    public_fields: ClassVar[tuple[str, ...]] = ("reason", "name", "extras", "change_extras")

    reason: Text = ""
    name: Name | UnsetType = UNSET
    extras: Annotated[Extras, shape("These replace all of the old ones.")] | UnsetType = UNSET
    change_extras: Annotated[
        dict[Name, Text | int | bool | None],
        shape("Extras to set, or with no value to remove. The others stay."),
    ] = {}
    remove_cards: Annotated[CardIds, shape("Cards to take out of the game, wherever they lie.")] = []

    def copies_wanted(self, ref: AnyReferee, wanted: Sequence[MoreCopies]) -> list[Card]:
        """New cards for `amend`, which gives each an id of its own."""
        if not wanted:
            return []
        if sum(more.copies for more in wanted) > limits.DECK_CARDS:
            raise Refusal("too-many-cards", f"At most {limits.DECK_CARDS} cards fit.")
        if ref.game.secret_deck:
            ref.require_sight(ref.state.owner(self.character))
        held = ref.state.holding(self.character).cards
        for index, more in enumerate(wanted):
            if more.card not in held or held[more.card].public:
                fault = f"{ref.name(self.character)} has no such card, Conditions aside."
                raise Invalid({f"/more_copies/{index}/card": fault})
        return [held[more.card] for more in wanted for _ in range(more.copies)]

    def amend(
        self, ref: AnyReferee, changes: dict[str, Any], new_cards: Sequence[Card] = (), new_deck: bool = False
    ) -> None:
        """Record the amendment. `changes` are values of the sheet, of which unset ones are passed over.

        `new_deck` says that the game has just given the character one, which is amendment enough.
        """
        changes = {name: msgspec.to_builtins(value) for name, value in changes.items() if value is not UNSET}
        extras = None if self.extras is UNSET else self.extras
        sheet_changes = changes or extras is not None or self.change_extras or self.name is not UNSET
        if self.character == GM and sheet_changes:
            raise Invalid({"/character": "The GM has cards to amend, but no sheet."})
        cards_change = new_deck or new_cards or self.remove_cards
        if not (sheet_changes or cards_change):
            raise Invalid({"": "Name something to amend."})
        if self.character != GM:
            character = ref.state.character(self.character)
            changes = real_changes(character.sheet, changes)
            extras = None if _same(extras, character.extras) else extras
        if self.name is not UNSET and self.name != ref.name(self.character):
            formerly = ref.state.record.seats[self.character].name
            ref.record(CharacterRenamed(self.name, formerly), self.character)
        if not (changes or cards_change or self.change_extras):
            ref.checks_passed(draws=ref.game.settle_draws)
        moves = self._moves(ref, new_cards) if new_cards or self.remove_cards else []
        ref.record(CharacterAmended(self.reason, changes, extras), self.character, *moves)
        if self.change_extras:
            self._change_extras(ref)
        if new_cards and ref.game.secret_deck:
            ref.dealer.shuffle(self.character)
        settle(ref)

    def _change_extras(self, ref: AnyReferee) -> None:
        old = ref.state.character(self.character).extras
        if changes := {
            name: new for name, new in self.change_extras.items() if not _same(new, old.get(name))
        }:
            ref.record(ExtrasChanged(changes), self.character)
        if len(ref.state.character(self.character).extras) > max(len(old), limits.LIST_ITEMS):
            raise Refusal("too-many-extras", f"A character has at most {limits.LIST_ITEMS} extras.")

    def _moves(self, ref: AnyReferee, new_cards: Sequence[Card]) -> list[Move]:
        holding = ref.state.holding(self.character)
        by_pile: dict[str, list[str]] = {}
        for card in map(ref.game.card_id, self.remove_cards):
            by_pile.setdefault(holding.pile_of(card) or ref.game.deck, []).append(card)
        removed = {pile: ref.take(self.character, pile, cards) for pile, cards in by_pile.items()}
        kept = holding.cards.keys() - {card.id for cards in removed.values() for card in cards}
        if ref.game.design is None:
            if new_cards and not holding.standard and ref.game.secret_deck:
                # A clash would tell the sender of a card in a deck list that they may not read.
                ref.require_sight(ref.state.owner(self.character))
            for new in new_cards:
                ref.require(new.id not in kept, None, "id-taken", f"The deck has {new.name} already.")
                kept.add(new.id)
        else:
            # A deck may hold any number of a designed card, so a clash of ids is no fault.
            new_cards = numbered_after(kept, new_cards)
        moves = [
            move
            for pile, cards in removed.items()
            for move in by_kind(ref, self.character, pile, None, cards)
        ]
        return [*moves, ref.move(self.character, None, ref.game.deck, new_cards)]

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for character in seen.play.characters:
            cards = _removable(ref, seen, character)
            for offer in cls.offers_for(seen, character):
                offer.choices["remove_cards"] = among_cards(seen, character, cards, 0, len(cards))
                designs = {card.name: card for card in cards if not card.public}
                if ref.game.design and designs and (ref.reads_cards(character) or not ref.game.secret_deck):
                    offer.choices["more_copies.card"] = among_cards(seen, character, designs.values())
                yield offer

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Offers:
        example = cls(character=character, reason="Advancement", extras=seen.character(character).extras)
        yield Offer("Amend", example, asks=["reason"])


def _same(one: object, other: object) -> bool:
    """As JSON, in which true is not 1."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


def _removable(ref: AnyReferee, seen: AnyState, character: str) -> list[Card]:
    """Those of a character's own cards that the sender may name."""
    if character not in seen.play.holdings:
        return []
    if ref.reads_cards(character):
        return list(seen.holding(character).cards.values())
    public = (pile for pile, visibility in ref.game.piles.items() if visibility is Visibility.PUBLIC)
    return [card for pile in public for card in seen.pile(character, pile)]


def by_kind(
    ref: AnyReferee, character: str, source: str | None, target: str | None, cards: Sequence[Card]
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
