"""Real cards: their holders report them, the GM calls for them, and a misnamed one is mended."""

from typing import Annotated, Any

from msgspec.structs import replace

from domain.campaign.amendments import settle
from domain.campaign.dealing import PilesCommand
from domain.campaign.requests import submit
from domain.cards.card import CardName
from domain.cards.piles import Visibility
from domain.engine.commands import Choice, Command, Judgement, Offer, Offers, Option, among_cards
from domain.engine.dealers.facts import note_on_deck, report_cards, require_real_cards
from domain.engine.dealers.table import TableDealer
from domain.engine.events import Event, Fact
from domain.engine.real_decks import CardsNeeded
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import cards_of
from domain.engine.state import AnyState
from domain.fields import HOLDS_BODY, CardId, Name, ReportedCards, lying_in, shape
from domain.refusals import Invalid, Refusal


class CardsCalled(Fact):
    """The GM asked the holder of a deck for real cards. With no `wanted`, the call was withdrawn."""

    stored_as = "CardsCalled"
    sealed_fields = ("earlier", "options")

    wanted: CardsNeeded | None
    earlier: list[str] | None = None
    options: list[CardName] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        wanted = self.wanted and replace(self.wanted, earlier=self.earlier, options=self.options)
        note_on_deck(state, event.character or "", wanted=wanted, called_at=event.position)


class CardMended(Fact):
    """A real card had been misnamed. It went back to the deck, and the right one took its place."""

    stored_as = "CardMended"


def called_for(state: AnyState, owner: str) -> CardsNeeded | None:
    """The GM's call for an owner's cards. It lapses when they are reported, or when any of them moves."""
    deck = state.play.real_decks.get(owner)
    return deck.wanted if deck and deck.called_at > max(state.holding(owner).changed.values()) else None


def shuffle_due(state: AnyState, owner: str, pile: str) -> int | None:
    """The position at which a deck was to be shuffled, if none of its cards has moved since."""
    deck = state.play.real_decks.get(owner)
    return (
        deck.shuffled_at if deck and deck.shuffled_at >= state.holding(owner).changed.get(pile, 1) else None
    )


def _needs_of(trial: AnyReferee) -> dict[str, CardsNeeded]:
    assert isinstance(trial.dealer, TableDealer)
    return trial.dealer.needed


class ReportCards(PilesCommand):
    """Name the next real cards off a deck, in place of any that were reported and not yet used."""

    verb = "report-cards"

    cards: ReportedCards

    def decide(self, ref: AnyReferee) -> None:
        require_real_cards(ref)
        ref.state.holding(self.character)
        owner = ref.state.owner(self.character)
        ref.require_sight(owner)
        report_cards(ref, owner, self.cards)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        if seen.record.dealing != "table":
            return
        # The next session's deal may first gather other piles into the deck.
        dealt = ref.trial()
        if not ref.in_session:
            dealt.state.play.reported = {}
            ref.game.session_started(dealt)
        for owner in cls.owners(ref, seen):
            need = called_for(seen, owner) or _needs_of(dealt).get(owner)
            deck = seen.unplaced(owner) or seen.pile(owner, ref.game.deck)
            if cards := (need and need.options) or [card.named for card in deck]:
                choice = Choice([Option(card.id, card.name, owner) for card in cards], 0, len(cards))
                yield Offer("Report the next cards", cls(owner, [cards[0].id]), {"cards": choice})


class CallForCards(Command):
    """Tell the holders of real decks what to shuffle and draw for a command that you are about to send."""

    verb = "call-for-cards"
    judged_again = False
    sender = "gm"
    needs_session = False

    command: Annotated[Name, shape("Leave it out to withdraw every call.")] | None = None
    body: Annotated[dict[str, Any], shape("That command's fields."), HOLDS_BODY] = {}

    def decide(self, ref: AnyReferee) -> None:
        require_real_cards(ref)
        if self.body and not self.command:
            raise Invalid({"/command": "Say which command the body is for."})
        needs = self._needs(ref, self.command) if self.command else {}
        withdrawn = [o for o in ref.state.play.holdings if o not in needs and called_for(ref.state, o)]
        ref.require(needs or withdrawn, None, "no-cards-needed", "No real cards are wanted from anyone.")
        for owner in withdrawn:
            ref.record(CardsCalled(None), owner, audience=cards_of(owner))
        for owner, need in needs.items():
            fact = CardsCalled(need.without_cards(), need.earlier, need.options)
            ref.record(fact, owner, audience=cards_of(owner))

    def _needs(self, ref: AnyReferee, name: str) -> dict[str, CardsNeeded]:
        if name == self.verb or name not in ref.rulebook.commands:
            raise Invalid({"/command": "Name a command of this campaign that draws cards."})
        try:
            command = ref.context.parse(self.body, ref.rulebook.commands[name])
        except Invalid as invalid:
            raise invalid.within("/body") from None
        trial = ref.trial()
        try:
            submit(trial, command)
        except Refusal as refusal:
            if refusal.code != "cards-needed":
                raise
        # A character whom that command would add has no deck yet.
        return {owner: need for owner, need in _needs_of(trial).items() if owner in ref.state.play.holdings}


def _held_pile(ref: AnyReferee) -> str:
    """The pile that drawn cards are held in: the private one, or else the first."""
    piles = [pile for pile in ref.game.piles if pile != ref.game.deck]
    return next((pile for pile in piles if ref.game.piles[pile] is Visibility.PRIVATE), piles[0])


class MendCard(PilesCommand):
    """Put right a real card that was misnamed and is still held: it changes places with the actual one."""

    verb = "mend-card"
    is_repair = True

    card: Annotated[CardId, lying_in(lambda ref: [_held_pile(ref)]), shape("The card as it was named.")]
    actual: Annotated[CardId, lying_in(lambda ref: [ref.game.deck]), shape("The card that was really drawn.")]

    def judgement(self) -> Judgement:
        return Judgement.ALWAYS

    def decide(self, ref: AnyReferee) -> None:
        require_real_cards(ref)
        owner, held, deck = ref.state.owner(self.character), _held_pile(ref), ref.game.deck
        wrong, right = ref.take(owner, held, [self.card]), ref.take(owner, deck, [self.actual])
        if any(card.public for card in wrong + right):
            raise Refusal("not-mendable", "A Condition takes effect as it is drawn. Ask the GM to rewind.")
        ref.record(
            CardMended(), owner, ref.move(owner, held, deck, wrong), ref.move(owner, deck, held, right)
        )
        settle(ref)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for owner in cls.owners(ref, seen) if seen.record.dealing == "table" else ():
            held = [card for card in seen.pile(owner, _held_pile(ref)) if not card.public]
            deck = [
                card for card in seen.unplaced(owner) or seen.pile(owner, ref.game.deck) if not card.public
            ]
            if held and deck:
                choices = {"card": among_cards(seen, owner, held), "actual": among_cards(seen, owner, deck)}
                yield Offer("Mend a misnamed card", cls(owner, held[0].id, deck[0].id), choices)
