"""Characters join, change hands and leave. Each game subclasses the joining."""

import re
from collections.abc import Collection, Container, Sequence
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Struct

from domain import limits
from domain.campaign.members import find_member
from domain.cards.card import Card
from domain.cards.piles import Move
from domain.engine.commands import CharacterCommand, Choice, Command, Offer, Offers, Option, Sender
from domain.engine.dealers.facts import note_on_deck
from domain.engine.events import Event, Fact, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import cards_of
from domain.engine.state import GM, AnyState, Character
from domain.fields import Extras, MemberId, Name, Slug, Text, shape, slug_of
from domain.refusals import Forbidden, Invalid, Refusal


class CharacterAdded(Fact):
    """A character joined. A game's subclass gives `sheet` its type."""

    stored_as = "CharacterAdded"
    undoable = False

    name: str
    player: str | None
    owner: str
    extras: dict[str, str | int | bool]
    sheet: Any

    def evolve(self, state: AnyState, event: Event) -> None:
        character = event.character or ""
        state.name_seat(character, self.name, self.player)
        state.play.characters[character] = Character(self.sheet, self.owner, event.position, self.extras)


class DeckGiven(Fact):
    """An owner got their cards, in place of any that they had."""

    stored_as = "DeckGiven"
    undoable = False

    standard: bool

    def evolve(self, state: AnyState, event: Event) -> None:
        state.holding(event.character or "").standard = self.standard
        if state.record.dealing == "table":
            note_on_deck(state, event.character or "", shuffled_at=event.position)


class CharacterAssigned(RecordFact):
    """A character, with its secrets, went to another player, or to the GM."""

    stored_as = "CharacterAssigned"
    version = 2
    prose_fields = ("reason",)

    player: str | None
    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character, seats = event.character or "", state.record.seats
        state.record.seats = seats | {
            character: msgspec.structs.replace(seats[character], player=self.player)
        }


class CharacterRetired(Fact):
    """A character left the table, with their cards."""

    stored_as = "CharacterRetired"
    version = 2
    prose_fields = ("reason",)

    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        character, play = event.character or "", state.play
        del play.characters[character]
        play.holdings.pop(character, None)
        play.reported.pop(character, None)
        play.requests = {n: request for n, request in play.requests.items() if request.character != character}


def give_deck(
    ref: AnyReferee, owner: str, cards: Sequence[Card], standard: bool = False, keep_conditions: bool = False
) -> None:
    """Give an owner a deck, in place of any cards that they have. `standard` says that all know its list."""
    if not cards:
        raise Invalid({"/deck": "A deck needs at least one card."})
    old = every_card_out(ref, owner, keep_conditions)
    if keep_conditions:
        kept = [card.id for card in ref.state.holding(owner).cards.values() if card.public]
        cards = numbered_after(kept, cards)
    new = ref.move(owner, None, ref.game.deck, sorted(cards, key=lambda card: card.id))
    ref.record(DeckGiven(standard), owner, *old, new)
    if old and ref.game.secret_deck:
        ref.dealer.shuffle(owner)


def every_card_out(ref: AnyReferee, owner: str, keep_conditions: bool = False) -> list[Move]:
    if owner not in ref.state.play.holdings:
        return []
    if not keep_conditions:
        return [ref.move_all(owner, pile, None) for pile in ref.game.piles]
    # They are sorted, so that the move does not tell a deck's order.
    piles = {pile: sorted(ref.state.pile(owner, pile), key=lambda card: card.id) for pile in ref.game.piles}
    return [ref.move(owner, pile, None, [c for c in cards if not c.public]) for pile, cards in piles.items()]


def numbered_after(held: Collection[str], new: Sequence[Card]) -> list[Card]:
    """New cards, of which any whose id is held already gets the next free number: `cleave-5`."""
    if new and len(held) + len(new) > limits.DECK_CARDS:
        raise Refusal("too-many-cards", f"At most {limits.DECK_CARDS} cards fit.")
    used, taken, cards = set(held), {*held, *(card.id for card in new)}, []
    for card in new:
        if card.id in used:
            stem = re.sub(r"-\d+$", "", card.id)
            taken.add(stem)
            card = msgspec.structs.replace(card, id=free_id(stem, taken))
            taken.add(card.id)
        used.add(card.id)
        cards.append(card)
    return cards


def _require_player(ref: AnyReferee, member: str) -> None:
    found = find_member(ref.state, member)
    if found.role == "spectator":
        raise Refusal("spectator", f"{found.name} is a spectator, and cannot play.")


def _among_players(seen: AnyState) -> Choice:
    members = seen.record.members.items()
    players = [Option(key, m.name) for key, m in members if m.role == "player" and m.credential]
    return Choice([*players, Option(None, "The GM")])


_ID = (
    "The character's id, which is never used again. "
    "If it is left out, it is made from the name, which nobody at the table may then have."
)


class AddUnit(Command, kw_only=True):
    """The base of a command that adds one of the GM's own units, which play from the GM's piles."""

    sender: ClassVar[Sender] = "gm"
    needs_session = False
    public_fields: ClassVar[tuple[str, ...]] = ("id", "name", "extras")

    id: Annotated[Slug, shape(_ID)] | None = None
    name: Name
    extras: Extras = {}

    def new_id(self, state: AnyState) -> str:
        return self.id or free_id(slug_of(self.name), {GM, *state.record.seats})

    def seat(self, ref: AnyReferee, sheet: Struct) -> str:
        """Record the character's joining, with the sheet that the game has made for it. Gives its id."""
        self.require_seat(ref)
        id = self.new_id(ref.state)
        ref.record(CharacterAdded(self.name, None, GM, self.extras, sheet), id)
        return id

    def require_seat(self, ref: AnyReferee) -> None:
        """Refuse as `seat` would."""
        id = self.new_id(ref.state)
        if id == GM:
            raise Invalid({"/id": "The id gm is reserved."})
        if id in ref.state.record.seats:
            raise Refusal("id-taken", f"The id {id} has been used before.")
        names = (ref.state.record.seats[other].name.strip().casefold() for other in ref.state.play.characters)
        if self.id is None and self.name.strip().casefold() in names:
            raise Refusal("name-taken", f"{self.name} is at the table already. Choose another name.")
        if len(ref.state.play.characters) >= limits.CHARACTERS:
            detail = f"A table holds at most {limits.CHARACTERS} characters. Retire one first."
            raise Refusal("too-many-characters", detail)


def free_id(stem: str, taken: Container[str]) -> str:
    """The stem itself, or else the first of `stem-2`, `stem-3` and so on that is not taken."""
    id, number = stem, 1
    while id in taken:
        number += 1
        id = f"{stem}-{number}"
    return id


def unused_id(seen: AnyState, wanted: str) -> str:
    """An id for an offer to suggest."""
    seats = seen.record.seats
    return wanted if wanted not in seats else f"{wanted}-{len(seats) + 1}"


class AddCharacter(AddUnit, kw_only=True):
    """The base of a game's `add-character`."""

    sender = "player"
    public_fields: ClassVar[tuple[str, ...]] = ("player",)

    player: (
        Annotated[MemberId, shape("Who plays it: by default the player who adds it, or else the GM.")] | None
    ) = None

    def draws_for(self, state: AnyState) -> str:
        return self.new_id(state)

    @classmethod
    def audience_for(cls, state: AnyState, actor: str, body: dict[str, Any]) -> str:
        return cards_of(body.get("id") or free_id(slug_of(str(body.get("name"))), {GM, *state.record.seats}))

    def seat(self, ref: AnyReferee, sheet: Struct) -> str:
        self.require_seat(ref)
        id = self.new_id(ref.state)
        ref.record(CharacterAdded(self.name, self._player(ref), id, self.extras, sheet), id)
        return id

    def _player(self, ref: AnyReferee) -> str | None:
        return self.player or (None if ref.is_gm else ref.actor)

    def require_seat(self, ref: AnyReferee) -> None:
        player = self._player(ref)
        if not ref.is_gm and player != ref.actor:
            raise Forbidden("Only the GM may add a character for someone else to play.")
        if player is not None:
            _require_player(ref, player)
        super().require_seat(ref)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for ready in ref.game.ready_made:
            if isinstance(ready, cls):
                example = msgspec.structs.replace(ready, id=unused_id(seen, ready.new_id(seen)))
                choices = {"player": _among_players(seen)} if ref.is_gm else {}
                yield Offer(f"Add {ready.name}", example, choices, ["name"])


class AssignCharacter(CharacterCommand):
    """Hand a character, with its secrets, to another player. With no `player`, the GM runs it."""

    verb = "assign-character"
    offers_last = True
    judged_again = False
    sender = "gm"
    needs_session = False
    public_fields = ("player", "reason")

    player: MemberId | None = None
    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        owner = ref.state.character(self.character).owner
        ref.require(owner != GM, None, "gm-unit", "A unit plays from the GM's cards, so only the GM runs it.")
        if self.player is not None:
            _require_player(ref, self.player)
        ref.checks_passed()
        ref.record(CharacterAssigned(self.player, self.reason), self.character)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        players = _among_players(seen)
        for character in seen.play.characters:
            example = cls(character, seen.record.seats[character].player)
            yield Offer("Hand to another player", example, {"player": players}, ["reason"])


class RetireCharacter(CharacterCommand):
    """Take a character and its cards off the table. Earlier positions still show them."""

    verb = "retire-character"
    sender = "gm"
    needs_session = False
    public_fields = ("reason",)

    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        ref.state.character(self.character)
        if ref.game.pending(ref.state):
            raise Refusal("pending", "Finish or cancel what is pending first.")
        if ref.state.record.dealing == "server":
            ref.checks_passed()
        ref.game.retiring(ref, self.character)
        # With real cards, a dry run gets here only if the game's hook drew and recorded nothing.
        ref.checks_passed()
        ref.record(CharacterRetired(self.reason), self.character, *every_card_out(ref, self.character))

    @classmethod
    def offers_for(cls, seen: AnyState, character: str) -> Offers:
        yield Offer("Retire", cls(character), asks=["reason"])
