"""Opening secrets to the whole table."""

from typing import Annotated

from msgspec import field

from domain import limits
from domain.campaign.repairs import Rewound
from domain.engine.commands import Choice, Command, Offer, Offers, Option
from domain.engine.draft import Past
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import cards_of, seeds_of
from domain.engine.state import GM, AnyState, Opening
from domain.fields import CharacterId, Position, Text, shape
from domain.refusals import Forbidden, Invalid, NotFound, Refusal

# At its first position a campaign has no secret, and no card on its table.
_NO_SECRET_YET = 1


class SecretsUnsealed(RecordFact):
    """These owners' cards in a range of positions, and with `seeds` their spent seeds, became public.

    `disclosed` has, by owner, the epoch and number of the latest shuffle whose order this gave away.
    """

    stored_as = "SecretsUnsealed"
    version = 2
    prose_fields = ("reason",)

    first: int = field(name="from")
    through: int
    owners: list[str]
    seeds: bool
    disclosed: dict[str, tuple[int, int]]
    reason: str

    @property
    def opening(self) -> Opening:
        kinds = (cards_of, seeds_of) if self.seeds else (cards_of,)
        audiences = frozenset(kind(owner) for kind in kinds for owner in self.owners)
        return Opening(audiences, self.first, self.through)

    def evolve(self, state: AnyState, event: Event) -> None:
        record = state.record
        record.openings = _joined(record.openings, self.opening)
        for owner, shuffle in self.disclosed.items():
            record.seeds.disclosed[owner] = max(shuffle, record.seeds.disclosed.get(owner, shuffle))


def _joined(openings: tuple[Opening, ...], new: Opening) -> tuple[Opening, ...]:
    """The openings with one more, in as few ranges as say the same."""
    for old in openings:
        if old.audiences == new.audiences and old.first <= new.last + 1 and new.first <= old.last + 1:
            new = Opening(new.audiences, min(old.first, new.first), max(old.last, new.last))
    if any(_covers(old, new) for old in openings):
        return openings
    return (*(old for old in openings if not _covers(new, old)), new)


def _covers(wide: Opening, narrow: Opening) -> bool:
    return wide.audiences >= narrow.audiences and wide.first <= narrow.first and narrow.last <= wide.last


class Unseal(Command, kw_only=True):
    """Open the hidden cards in a range of events to the whole table, for good.

    The GM opens anyone's, with the spent seeds, and any deck whose order that gives away is reshuffled.
    A player opens only their own cards.
    """

    verb = "unseal"
    offers_last = True
    judged_again = False
    needs_session = False
    public_fields = ("from", "through", "character", "reason")

    first: Annotated[Position, shape("The first event to open.")] = field(name="from")
    through: Annotated[Position, shape("The last event to open. By default, the latest.")] | None = None
    character: Annotated[CharacterId, shape("Whose. By default, all that you may open.")] | None = None
    reason: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        record, head = ref.state.record, ref.state.position
        owners, through = self._owners(ref), self.through or head
        if (last := max(self.first, through)) > head:
            raise NotFound("position", f"There is no event {last}. The latest is {head}.")
        if through < self.first:
            raise Invalid({"/through": "The last event must not come before the first."})
        if self.first <= record.inherited and through > _NO_SECRET_YET:
            detail = (
                f"A fork cannot unseal what it inherited. Its own events begin at {record.inherited + 1}."
            )
            raise Refusal("inherited", detail)
        seeds = ref.is_gm and record.dealing == "server"
        fact = SecretsUnsealed(self.first, through, owners, seeds, {}, self.reason)
        # Every read of a secret goes through the openings, so they are bounded. Players may use only half.
        most = max(_share_of_limit(record.openings), 1 if ref.is_gm else 0.5)
        if _share_of_limit(_joined(record.openings, fact.opening)) > most:
            detail = "Too many separate ranges are open. Unseal one that takes in some of the earlier ones."
            raise Refusal("too-many-openings", detail)
        ref.checks_passed()
        if seeds:
            fact.disclosed = _disclosed(ref.context.past, owners, self.first, through)
        ref.record(fact)
        if seeds:
            ref.dealer.renew_secret()
            ref.dealer.shuffle_disclosed()

    def _owners(self, ref: AnyReferee) -> list[str]:
        owners = _openable(ref)
        if self.character is None:
            if not owners:
                raise Forbidden("You play no character, so you have no cards to open.", "not-your-character")
            return owners
        # A character who has left the table still has a past.
        left = self.character in ref.state.record.seats.keys() - ref.state.play.characters.keys()
        owner = self.character if left else ref.state.owner(self.character)
        if owner not in owners:
            raise Forbidden(f"{ref.name(self.character)} is not your character.", "not-your-character")
        return [owner]

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        if owners := _openable(ref):
            # It cannot be taken back, so the example opens nothing. Any later position could show a hand.
            choices = {"character": Choice([Option(owner, seen.name(owner)) for owner in owners])}
            example = cls(first=_NO_SECRET_YET, through=_NO_SECRET_YET)
            yield Offer("Open secrets to the table", example, choices, ["from", "through", "reason"])


def _openable(ref: AnyReferee) -> list[str]:
    characters = ref.state.play.characters
    units = {key for key, character in characters.items() if character.owner != key}
    return [owner for owner in [*ref.state.record.seats, GM] if ref.controls(owner) and owner not in units]


def _share_of_limit(openings: tuple[Opening, ...]) -> float:
    """How much of the limit on openings these use, where 1 is all of it."""
    audiences = sum(len(opening.audiences) for opening in openings)
    return max(len(openings) / limits.OPENINGS, audiences / limits.OPENED_AUDIENCES)


def _disclosed(past: Past, owners: list[str], first: int, through: int) -> dict[str, tuple[int, int]]:
    """By owner, the latest order of which a range tells something that no member knew."""
    latest: dict[str, tuple[int, int]] = {}
    counted: set[str] = set()

    def disclose(owner: str, shuffle: tuple[int, int]) -> None:
        latest[owner] = max(shuffle, latest.get(owner, shuffle))

    for event in past.events(first - 1, through):
        if isinstance(event.fact, Rewound):
            counted.clear()
        for move in event.moves:
            if move.audience == seeds_of(move.owner) and move.owner not in counted:
                disclose(move.owner, past.play_at(event.position).holdings[move.owner].shuffle)
                counted.add(move.owner)
        if (chance := event.chance) and chance.kind == "shuffle":
            disclose(chance.owner, (chance.epoch, chance.number))
    return {owner: latest[owner] for owner in owners if owner in latest}
