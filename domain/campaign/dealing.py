"""How members take part in dealing: they cut a deck, and show their own cards."""

from typing import Annotated

from domain.cards.chance import cut_with
from domain.cards.piles import Visibility
from domain.engine.commands import CharacterCommand, Command, Offer, Offers, among_cards
from domain.engine.events import Event, Fact, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.state import GM, AnyState
from domain.fields import CardIds, CharacterId, Name, lying_in, shape
from domain.refusals import Refusal


class DeckCut(RecordFact):
    """A member mixed words of their own into a deck's next shuffle."""

    stored_as = "DeckCut"

    entropy: str

    def evolve(self, state: AnyState, event: Event) -> None:
        cuts, owner = state.record.seeds.cuts, event.character or ""
        cuts[owner] = cut_with(cuts.get(owner, ""), self.entropy)


class CardsShown(Fact):
    """Private cards were shown to everyone, and stayed where they were."""

    stored_as = "CardsShown"


class CutDeck(Command):
    """Mix words of your own into a deck's next shuffle, so that the host cannot have chosen its order."""

    verb = "cut-deck"
    offers_last = True
    judged_again = False
    sender = "anyone"
    needs_session = False
    public_fields = ("character", "entropy")

    character: CharacterId
    entropy: Annotated[Name, shape("Anything that the host could not have guessed.")]

    def decide(self, ref: AnyReferee) -> None:
        ref.state.holding(self.character)
        if ref.state.record.dealing != "server":
            raise Refusal("table-deals", "This campaign plays with real cards: cut the deck on the table.")
        ref.checks_passed()
        ref.record(DeckCut(self.entropy), ref.state.owner(self.character))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for owner in seen.play.holdings:
            whose = "the GM" if owner == GM else seen.name(owner)
            yield Offer(f"Cut {whose}'s deck", cls(owner, "any words of your own"), asks=["entropy"])


class PilesCommand(CharacterCommand):
    """A command about an owner's piles, the GM's included."""

    needs_session = False
    for_gm_piles = True

    @staticmethod
    def owners(ref: AnyReferee, seen: AnyState) -> list[str]:
        """Those whose piles the member commands, and may read."""
        return [owner for owner in seen.play.holdings if ref.controls(owner) and ref.reads_cards(owner)]


def _private_piles(ref: AnyReferee) -> list[str]:
    return [pile for pile, visibility in ref.game.piles.items() if visibility is Visibility.PRIVATE]


class ShowCards(PilesCommand):
    """Show private cards to the whole table."""

    verb = "show-cards"

    cards: Annotated[CardIds, lying_in(_private_piles)]

    def decide(self, ref: AnyReferee) -> None:
        ref.require(self.cards, None, "wrong-card-count", "Name at least one card to show.")
        pile = next(iter(_private_piles(ref)), None)
        ref.require(pile, None, "nothing-hidden", "Every card is already public in this game.")
        cards = ref.take(self.character, pile or "", self.cards)
        ref.checks_passed()
        ref.record(CardsShown(), self.character, ref.move(self.character, pile, pile, cards, shown=True))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for owner in cls.owners(ref, seen):
            if cards := [card for pile in _private_piles(ref) for card in seen.pile(owner, pile)]:
                choice = among_cards(seen, owner, cards, 1, len(cards))
                yield Offer("Show cards", cls(owner, [cards[0].id]), {"cards": choice})
