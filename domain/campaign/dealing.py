"""The facts of dealing, and the commands by which members take part in it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from domain.campaign.commands import CharacterCommand, Command, Offer, among_cards
from domain.campaign.events import Event, Fact, RecordFact
from domain.campaign.secrecy import cards_of
from domain.campaign.state import GM, AnyState, Seeds
from domain.cards.chance import SeedKind, cut_with
from domain.cards.piles import UNKNOWN, Visibility
from domain.fields import CardIds, CharacterId, Name, shape

if TYPE_CHECKING:
    from domain.campaign.referee import AnyReferee


class CardsDrawn(Fact):
    """Cards came off a deck, or out of a pile at random."""

    purpose: str


class DeckShuffled(Fact):
    """A deck was shuffled, after any cards that the moves put into it."""


class Die(Struct, frozen=True):
    sides: int
    result: int


class DiceRolled(Fact):
    """Dice were rolled, by the server or, if `reported`, at the table."""

    undoable = False

    purpose: str
    dice: list[Die]
    reported: bool


class SecretRenewed(RecordFact):
    """A fresh campaign secret began a new epoch of seeds."""

    sealed_fields = ("secret",)

    epoch: int
    secret: str | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        old = state.record.seeds
        state.record.seeds = Seeds(self.epoch, self.secret, {}, old.cuts, old.disclosed)


class Commitment(Struct, frozen=True):
    owner: str
    kind: SeedKind
    digest: str


class SeedsCommitted(RecordFact):
    """The server bound itself to these owners' first seeds of an epoch."""

    epoch: int
    commitments: list[Commitment]

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.seeds.made.update({f"{c.owner}/{c.kind}": 0 for c in self.commitments})


class DeckCut(RecordFact):
    """A member mixed words of their own into a deck's next shuffle."""

    entropy: str

    def evolve(self, state: AnyState, event: Event) -> None:
        cuts, owner = state.record.seeds.cuts, event.character or ""
        cuts[owner] = cut_with(cuts.get(owner, ""), self.entropy)


class CardsReported(Fact):
    """Someone named the next real cards off a deck."""

    sealed_fields = ("cards",)

    count: int
    cards: list[str] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        state.play.reported[event.character or ""] = self.cards or [UNKNOWN] * self.count


class CardsShown(Fact):
    """Private cards were shown to everyone, and stayed where they were."""


def report(ref: "AnyReferee", owner: str, named: Iterable[str]) -> None:
    cards = [ref.game.card_id(card) for card in named]
    ref.record(CardsReported(len(cards), cards), owner, audience=cards_of(owner))


def require_real_cards(ref: "AnyReferee") -> None:
    ref.require(
        ref.state.record.dealing == "table",
        None,
        "server-deals",
        "The server deals and rolls in this campaign, so cards and dice cannot be reported.",
    )


class CutDeck(Command):
    """Mix words of your own into a deck's next shuffle, so that the host cannot have chosen its order."""

    verb = "cut-deck"
    sender = "anyone"
    needs_session = False

    character: CharacterId
    entropy: Annotated[Name, shape("Anything that the host could not have guessed.")]

    def decide(self, ref: "AnyReferee") -> None:
        ref.state.holding(self.character)
        ref.require(
            ref.state.record.dealing == "server",
            None,
            "table-deals",
            "This campaign plays with real cards: cut the deck on the table.",
        )
        ref.record(DeckCut(self.entropy), ref.state.owner(self.character))

    @classmethod
    def offers(cls, ref: "AnyReferee", seen: AnyState) -> Iterable[Offer]:
        for owner in seen.play.holdings:
            whose = "the GM" if owner == GM else seen.name(owner)
            yield Offer(f"Cut {whose}'s deck", cls(owner, "any words of your own"), asks=["entropy"])


class _PilesCommand(CharacterCommand):
    """A command about an owner's piles, the GM's included."""

    needs_session = False
    for_gm_piles = True

    cards: CardIds

    @classmethod
    def offers(cls, ref: "AnyReferee", seen: AnyState) -> Iterable[Offer]:
        for owner in seen.play.holdings:
            if ref.commands(owner) and ref.reads_cards(owner):
                yield from cls.offers_of(ref, seen, owner)

    @classmethod
    def offers_of(cls, ref: "AnyReferee", seen: AnyState, owner: str) -> Iterable[Offer]:
        raise NotImplementedError


class ReportCards(_PilesCommand):
    """Name the next real cards off a deck, in place of any that were reported and not yet used."""

    verb = "report-cards"

    def decide(self, ref: "AnyReferee") -> None:
        require_real_cards(ref)
        ref.state.holding(self.character)
        owner = ref.state.owner(self.character)
        ref.require_sight(owner)
        report(ref, owner, self.cards)

    @classmethod
    def offers_of(cls, ref: "AnyReferee", seen: AnyState, owner: str) -> Iterable[Offer]:
        if deck := seen.unplaced(owner) or seen.pile(owner, ref.game.deck):
            choice = among_cards(seen, owner, deck, 0, len(deck))
            yield Offer("Report the next cards", cls(owner, [deck[0].id]), {"cards": choice})


class ShowCards(_PilesCommand):
    """Show private cards to the whole table."""

    verb = "show-cards"

    def decide(self, ref: "AnyReferee") -> None:
        ref.require(self.cards, None, "wrong-card-count", "Name at least one card to show.")
        pile = next(iter(_private_piles(ref)), None)
        ref.require(pile, None, "nothing-hidden", "Every card is already public in this game.")
        cards = ref.take(self.character, pile or "", self.cards)
        ref.record(CardsShown(), self.character, ref.move(self.character, pile, pile, cards, shown=True))

    @classmethod
    def offers_of(cls, ref: "AnyReferee", seen: AnyState, owner: str) -> Iterable[Offer]:
        if cards := [card for pile in _private_piles(ref) for card in seen.pile(owner, pile)]:
            choice = among_cards(seen, owner, cards, 1, len(cards))
            yield Offer("Show cards", cls(owner, [cards[0].id]), {"cards": choice})


def _private_piles(ref: "AnyReferee") -> list[str]:
    return [pile for pile, visibility in ref.game.piles.items() if visibility is Visibility.PRIVATE]
