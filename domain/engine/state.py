"""A campaign as it stands: the record, which is never rewound, and play, which is."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Struct

from domain.cards.piles import UNKNOWN, C, Holding
from domain.engine.real_decks import RealDeck
from domain.fields import shape
from domain.refusals import NotFound

GM = "gm"
HOST = "host"
CAUSES_KEPT = 12

Role = Literal["gm", "player", "spectator"]
Dealing = Literal["server", "table"]
# Each allows all that those before it do.
Scope = Literal["public", "read", "play", "full"]


class Settings(Struct, kw_only=True):
    """The settings of every game. A game's house rules are fields of a subclass."""

    gm_sees_hands: Annotated[bool, shape("Whether the GM may read the players' private cards.")] = True
    gm_confirms: Annotated[
        Literal["recovery", "everything", "nothing"],
        shape("What a player must ask the GM for. Recovery is rests and the like."),
    ] = "recovery"


S = TypeVar("S", bound=Struct)
T = TypeVar("T", bound=Struct)
G = TypeVar("G", bound=Settings)


class Member(Struct, frozen=True):
    name: str
    role: Role
    # Names the token in force, and is no secret. None once revoked.
    credential: str | None
    erased: bool = False


class Key(Struct, frozen=True):
    """A further token of a member, made at `position`, perhaps with the key `parent`."""

    member: str
    name: str
    scope: Scope
    expires: str | None
    parent: str | None
    position: int

    def has_expired(self, now: str) -> bool:
        return self.expires is not None and self.expires <= now


class Seat(Struct, frozen=True):
    """A character's name and player. A seat outlives its character, so that no id is used twice."""

    name: str
    player: str | None
    # Above 1 for a character who took this name while another at the table had it.
    namesake: int = 1

    @property
    def label(self) -> str:
        """The name, told apart from its namesakes: `Brigand (2)`."""
        return self.name if self.namesake == 1 else f"{self.name} ({self.namesake})"


class Opening(Struct, frozen=True):
    """What `unseal` has opened to the whole table: these audiences' secrets, in this range."""

    audiences: frozenset[str]
    first: int
    last: int


class UploadedDeck(Struct, frozen=True):
    name: str
    uploader: str
    shared: bool
    position: int


class PreparedThing(Struct, frozen=True):
    """A unit or a character that only GMs know of. The event at `position` has its command's body."""

    name: str
    command: str
    position: int


class Parent(Struct, frozen=True):
    """Where a fork came from."""

    id: str
    position: int


class Closure(Struct, frozen=True):
    """The campaign was closed to play at `position`, with a notice for everyone."""

    position: int
    notice: str


class Seeds(Struct):
    """Each campaign secret is an epoch, in which every owner's shuffles and rolls count from 1."""

    epoch: int = 0
    secret: str | None = None
    # By `owner/kind`, the highest number ever used. The log holds a commitment to the next.
    made: dict[str, int] = {}
    cuts: dict[str, str] = {}
    # By owner, the epoch and number up to which its orders may be known.
    disclosed: dict[str, tuple[int, int]] = {}


class Record(Struct, Generic[G]):
    """Its collections, apart from those of `seeds`, are replaced and never changed, as copies share them."""

    settings: G
    seeds: Seeds
    name: str = ""
    dealing: Dealing = "server"
    members: dict[str, Member] = {}
    # Those that have not been revoked, by id.
    keys: dict[str, Key] = {}
    seats: dict[str, Seat] = {}
    sessions: int = 0
    session: int | None = None
    openings: tuple[Opening, ...] = ()
    decks: tuple[UploadedDeck, ...] = ()
    prepared: tuple[PreparedThing, ...] = ()
    disputes: int = 0
    # The opener of each dispute that is not yet settled.
    open_disputes: dict[int, str] = {}
    # How many pages the journal has. The index finds each one's revisions.
    pages: int = 0
    closed: Closure | None = None
    parent: Parent | None = None
    # The last position that a fork took over from its parent.
    inherited: int = 0
    # The version of the rules that judged the latest stored command, and the first that they judged.
    rules: int = 0
    rules_since: int = 0
    # The position of the latest erasure. A state that was evolved across one may hold what it erased.
    erased: int = 0


class CountChange(Struct, frozen=True, gc=False):
    position: int
    amount: int


class Item(Struct, frozen=True, gc=False):
    """Something counted that a character or the stash holds."""

    name: str
    count: int = 0
    # The position of the event that has its text, or 0.
    described_at: int = 0
    # The latest changes of its count.
    changes: tuple[CountChange, ...] = ()


class Character(Struct, Generic[S]):
    sheet: S
    # Whose piles it plays from: its own id, or the GM's.
    owner: str
    added: int
    extras: dict[str, str | int | bool] = {}
    # By sheet value, the positions of the latest events behind it.
    causes: dict[str, list[int]] = {}
    # How many of each Condition it has gained.
    gained: dict[str, int] = {}
    items: tuple[Item, ...] = ()
    benched: bool = False

    def caused(self, value: str, position: int, *, afresh: bool = False) -> None:
        """Note an event behind a sheet value. With `afresh`, earlier events no longer bear on it."""
        earlier = [] if afresh else self.causes_of(value)
        self.causes[value] = [*earlier, position][-CAUSES_KEPT:]

    def causes_of(self, value: str) -> list[int]:
        return self.causes.get(value, [self.added])


class Request(Struct, frozen=True):
    """A player's command that waits for the GM's say. `private` holds the fields that name cards."""

    member: str
    character: str
    command: str
    body: dict[str, Any]
    private: dict[str, Any] | None


class Play(Struct, Generic[C, S, T]):
    table: T
    characters: dict[str, Character[S]] = {}
    holdings: dict[str, Holding[C]] = {}
    # Real cards that have been reported and not yet used, by owner.
    reported: dict[str, list[str]] = {}
    # By owner. It is replaced and never changed, as copies share it.
    real_decks: dict[str, RealDeck] = {}
    requests: dict[int, Request] = {}
    stash: tuple[Item, ...] = ()
    # By `owner/kind`, how many seeds of this epoch have been used.
    epoch: int = 0
    used: dict[str, int] = {}
    # Where the latest command of play began, or 0 if it is beyond `undo`.
    latest: int = 0
    # The latest session whose opening deal has been made, and not taken back.
    dealt_for: int = 0


class State(Struct, Generic[C, S, T, G]):
    record: Record[G]
    play: Play[C, S, T]
    position: int = 0
    time: str = ""

    @property
    def table(self) -> T:
        return self.play.table

    @property
    def settings(self) -> G:
        return self.record.settings

    def character(self, character: str | None) -> Character[S]:
        if character not in self.play.characters:
            seat = self.record.seats.get(character or "")
            raise NotFound(
                "character", f"There is no character {seat.name if seat else character} at this table."
            )
        return self.play.characters[character]

    def is_benched(self, character: str) -> bool:
        """The GM's piles never are."""
        found = self.play.characters.get(character)
        return found is not None and found.benched

    @property
    def in_play(self) -> list[str]:
        """The characters who take turns, are dealt to and can be aimed at: all who are not benched."""
        return [id for id, character in self.play.characters.items() if not character.benched]

    def sheet(self, character: str | None) -> S:
        return (self.play.characters.get(character or "") or self.character(character)).sheet

    def name(self, character: str) -> str:
        return "The GM" if character == GM else self.record.seats[character].label

    def name_seat(self, character: str, name: str, player: str | None) -> None:
        """Give a character a seat under a name, with the lowest number that no namesake at the table has."""
        seats = self.record.seats
        others = (seats[other] for other in self.play.characters if other != character)
        taken = {seat.namesake for seat in others if seat.name == name}
        namesake = min(set(range(1, len(taken) + 2)) - taken)
        self.record.seats = seats | {character: Seat(name, player, namesake)}

    def owner(self, character: str) -> str:
        return GM if character == GM else self.character(character).owner

    def holding(self, character: str) -> Holding[C]:
        """The cards that a character plays from, which for the GM's units are the GM's."""
        holdings = self.play.holdings
        holding = holdings.get(character) or holdings.get(self.owner(character))
        if holding is None:
            raise NotFound("piles", "The GM has no piles in this campaign.")
        return holding

    def pile(self, character: str, pile: str) -> list[C]:
        """The cards of a pile, less any that this state's reader may not know."""
        holding = self.holding(character)
        faces = holding.cards
        return [faces[card] for card in holding.piles[pile] if card in faces]

    def count(self, character: str, pile: str) -> int:
        return len(self.holding(character).piles[pile])

    def unplaced(self, character: str) -> list[C] | None:
        """The cards behind the reader's unknown places, or None if they do not know the deck list."""
        holding = self.holding(character)
        places = [card for pile in holding.piles.values() for card in pile]
        cards = [holding.cards[card] for card in sorted(holding.cards.keys() - places)]
        return cards if len(cards) == places.count(UNKNOWN) else None


AnyState = State[Any, Any, Any, Any]
