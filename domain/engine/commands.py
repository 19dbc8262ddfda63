"""A command: its fields, who may send it, how it is decided, and how it is offered."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Struct

from domain.cards.card import Card
from domain.engine.prose import PROSE_FIELDS
from domain.engine.secrecy import cards_of, notes_of
from domain.engine.state import GM, AnyState
from domain.fields import CharacterId, Position, ReportedCards, shape

if TYPE_CHECKING:
    from domain.engine.game import AnyGame
    from domain.engine.referee import AnyReferee

Sender = Literal["gm", "player", "anyone"]
DieResult = Annotated[int, shape(minimum=1, maximum=100)]
Drawn = ReportedCards | dict[CharacterId, ReportedCards]
# `trauma` is the key of one game's die. The released API accepts it in every game.
Rolled = dict[Annotated[str, shape(pattern="^(d[1-9][0-9]?|trauma)$")], list[DieResult] | DieResult]


class Judgement(Enum):
    """Why a player's command may need approval. Each lists the values of `gm_confirms` at which it does."""

    ALWAYS = ("nothing", "recovery", "everything")
    RECOVERY = ("recovery", "everything")
    STATED = ("everything",)


class Option(Struct, omit_defaults=True, gc=False):
    """One value that a field may take. For a card, `value` is its id and `owner` says whose it is."""

    value: str | int | bool | None
    label: str
    owner: str | None = None


class Choice(Struct, omit_defaults=True):
    """The values that a field may take. For a list, `min` and `max` say how many."""

    options: list[Option]
    min: int | None = None
    max: int | None = None


def among_cards(
    state: AnyState, character: str, cards: Iterable[Card], min: int | None = None, max: int | None = None
) -> Choice:
    owner = state.owner(character)
    return Choice([Option(card.id, card.name, owner) for card in cards], min, max)


def among_characters(
    state: AnyState, characters: Iterable[str], min: int | None = None, max: int | None = None
) -> Choice:
    return Choice([Option(character, state.name(character)) for character in characters], min, max)


class Offer(Struct, frozen=True):
    """Something that a member might do. It is shown only if a trial of `example` is accepted.

    `asks` names the fields, beyond those with `choices`, that a person should fill in.
    """

    label: str
    example: "Command"
    choices: dict[str, Choice] = {}
    asks: Sequence[str] = ()
    # It cannot be refused, so it needs no trial.
    certain: bool = False


Offers = Iterable[Offer]


def cards_played_by(state: AnyState, character: str) -> str:
    """The audience of the cards that a character plays from, if there is such a character."""
    found = state.play.characters.get(character)
    return cards_of(found.owner if found else character)


class Command(Struct, kw_only=True, omit_defaults=True):
    """Its docstring is its description in the API. A subclass with no `verb` is only a base."""

    expected_position: Annotated[Position, shape("Refuse the command if the head is elsewhere.")] | None = (
        None
    )
    drawn: Annotated[
        Drawn, shape("With real cards: the next cards off the deck, or those by character.")
    ] = []
    rolled: Annotated[Rolled, shape("With real dice: the results, by die.")] = {}

    verb: ClassVar[str]
    sender: ClassVar[Sender] = "player"
    needs_session: ClassVar[bool] = True
    # Healing, rests and the like, which the GM may also send between sessions, and for the benched.
    is_upkeep: ClassVar[bool] = False
    # Whether its `character` may be `gm`, which has piles but no sheet.
    for_gm_piles: ClassVar[bool] = False
    # False if it is sent without the game's id in front, because every game has one.
    prefixed: ClassVar[bool] = True
    # The fields that everyone may read when the command is stored, beside those that its bases name.
    # Any other field is sealed, for `audience_for`.
    public_fields: ClassVar[tuple[str, ...]] = ("expected_position",)
    # The field in which the sender describes the action, if any. A request's sentence quotes it.
    own_words: ClassVar[str | None] = None
    # Its fields of prose, beyond those with the usual names in `engine/prose.py`.
    prose_fields: ClassVar[tuple[str, ...]] = ()
    # False if its events stand as they are in a retcon, as they are not play. It cannot be edited.
    judged_again: ClassVar[bool] = True
    # A repair is judged again, but can be edited only where it conflicts.
    is_repair: ClassVar[bool] = False
    # Whether, as a request, it can be approved only until play goes on.
    goes_stale: ClassVar[bool] = False
    # Whether it can be sent to a campaign that is closed to play.
    while_closed: ClassVar[bool] = False
    # Whether its offers stay the same from move to move, so that a stream may keep them. They and their dry
    # runs must then read only what `arrangement_of` covers, and so no pile, sheet or table.
    offers_last: ClassVar[bool] = False

    def decide(self, ref: "AnyReferee") -> None:
        """Refuse, or record what happens."""
        raise NotImplementedError

    def judgement(self) -> Judgement | None:
        """Why it may have to wait for the GM's approval, if a player sends it."""
        return None

    def subject(self) -> str | None:
        """The character that it is about, which only its player or the GM may command."""
        return None

    def as_request(self, ref: "AnyReferee") -> tuple["Command", str]:
        """What the GM is asked to approve, and the character for whom."""
        return self, self.subject() or GM

    def draws_for(self, state: AnyState) -> str:
        """The owner whose cards a plain list in `drawn` names."""
        return state.owner(self.subject() or GM)

    def adds(self, state: AnyState, character: str) -> bool:
        """Whether `drawn` may name a character who is not at the table, because this adds them."""
        return character == self.draws_for(state)

    @classmethod
    def secret_fields(cls) -> set[str]:
        """The fields that no class has declared public, under their JSON names."""
        public = {field for base in cls.__mro__ for field in vars(base).get("public_fields", ())}
        return set(cls.__struct_encode_fields__) - public

    @classmethod
    def takes_prose(cls) -> bool:
        return bool(cls.prose_fields) or not PROSE_FIELDS.isdisjoint(cls.__struct_encode_fields__)

    def withheld_fields(self) -> set[str]:
        """Those of this command's fields that are sealed when it is stored."""
        return self.secret_fields()

    @classmethod
    def audience_for(cls, state: AnyState, actor: str, body: dict[str, Any]) -> str:
        """Who may read its secret fields: its sender and the GM. It goes by the public fields alone."""
        return notes_of(actor)

    @classmethod
    def typed_for(cls, game: "AnyGame") -> type["Command"]:
        """For a command of every game: this one, with its fields typed as that game needs. See `retyped`."""
        return cls

    @classmethod
    def offers(cls, ref: "AnyReferee", seen: AnyState) -> Offers:
        """What to offer `ref`'s member, from the state as they may see it."""
        return ()


class CharacterCommand(Command):
    """A command about one character."""

    public_fields: ClassVar[tuple[str, ...]] = ("character",)

    character: CharacterId

    def subject(self) -> str:
        return self.character

    @classmethod
    def audience_for(cls, state: AnyState, actor: str, body: dict[str, Any]) -> str:
        return cards_played_by(state, str(body.get("character")))

    @classmethod
    def offers(cls, ref: "AnyReferee", seen: AnyState) -> Offers:
        for character in seen.play.characters:
            if ref.controls(character):
                yield from cls.offers_for(seen, character)

    @classmethod
    def offers_for(cls, seen: Any, character: str) -> Offers:
        """What to offer for one character that the member commands."""
        return ()


def retyped(base: type[Struct], game: "AnyGame", **types: Any) -> Any:
    """A game's subclass of a keyword-only struct, in which some `Any` fields have their real types."""
    defaults = {field.name: field.default for field in msgspec.structs.fields(base)}
    return msgspec.defstruct(
        base.__name__,
        [(name, kind, defaults[name]) for name, kind in types.items()],
        bases=(base,),
        module=type(game).__module__,
        namespace={"__doc__": base.__doc__},
        kw_only=True,
    )
