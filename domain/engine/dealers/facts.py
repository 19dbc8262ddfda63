"""What dealers record."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.chance import SeedKind
from domain.cards.piles import UNKNOWN
from domain.engine.draft import AnyDraft
from domain.engine.events import Event, Fact, RecordFact
from domain.engine.real_decks import RealDeck
from domain.engine.secrecy import cards_of
from domain.engine.state import GM, AnyState, Seeds
from domain.refusals import Refusal


class CardsDrawn(Fact):
    """Cards came off a deck, or out of a pile at random."""

    stored_as = "CardsDrawn"

    purpose: str


class DeckShuffled(Fact):
    """A deck was shuffled, after any cards that the moves put into it."""

    stored_as = "DeckShuffled"

    def evolve(self, state: AnyState, event: Event) -> None:
        if state.record.dealing == "table":
            note_on_deck(state, state.owner(event.character or GM), shuffled_at=event.position)


class Die(Struct, frozen=True):
    sides: int
    result: int


class DiceRolled(Fact):
    """Dice were rolled, by the server or, if `reported`, at the table."""

    stored_as = "DiceRolled"
    undoable = False

    purpose: str
    dice: list[Die]
    reported: bool


class SecretRenewed(RecordFact):
    """A fresh campaign secret began a new epoch of seeds."""

    stored_as = "SecretRenewed"
    sealed_fields = ("secret",)

    epoch: int
    secret: str | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        old = state.record.seeds
        state.record.seeds = Seeds(self.epoch, self.secret, {}, old.cuts, old.disclosed)


class SeedCommitment(Struct, frozen=True):
    owner: str
    kind: SeedKind
    digest: str


class SeedsCommitted(RecordFact):
    """The server bound itself to these owners' first seeds of an epoch."""

    stored_as = "SeedsCommitted"

    epoch: int
    commitments: list[SeedCommitment]

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.seeds.made.update({f"{c.owner}/{c.kind}": 0 for c in self.commitments})


class CardsReported(Fact):
    """Someone named the next real cards off a deck."""

    stored_as = "CardsReported"
    sealed_fields = ("cards",)

    count: int
    cards: list[str] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        state.play.reported[event.character or ""] = self.cards or [UNKNOWN] * self.count
        note_on_deck(state, event.character or "", reported_in=state.record.session, wanted=None)


def note_on_deck(state: AnyState, owner: str, **changes: Any) -> None:
    decks = state.play.real_decks
    state.play.real_decks = decks | {owner: replace(decks.get(owner, RealDeck()), **changes)}


def report_cards(ref: AnyDraft, owner: str, named: Iterable[str]) -> None:
    cards = [ref.game.card_id(card) for card in named]
    ref.record(CardsReported(len(cards), cards), owner, audience=cards_of(owner))


def require_real_cards(ref: AnyDraft) -> None:
    if ref.state.record.dealing != "table":
        detail = "The server deals and rolls in this campaign, so cards and dice cannot be reported."
        raise Refusal("server-deals", detail)
