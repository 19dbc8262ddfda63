"""High Card: a whole game that the source knows nothing of. Draw up to two cards, and play one to score."""

import sys
from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from domain.campaign import amendments, characters
from domain.campaign.commands import CharacterCommand, Judgement, Offer, among_cards
from domain.campaign.game import Game, Rule
from domain.campaign.state import Settings
from domain.cards.piles import Visibility
from domain.cards.playing_cards import STANDARD_DECK, PlayingCard, playing_card_id
from domain.fields import CardId, CardIds, Count, shape
from domain.mechanics import commitments, rests
from projections.narration import Telling, narrate
from projections.presentation import Cause, Explanation, Presentation, SheetView


class Sheet(Struct):
    score: Count = 0


class Board(Struct):
    plays: Count = 0


class HouseRules(Settings, kw_only=True):
    hand_size: Annotated[int, shape("How many cards a draw fills the hand to.", minimum=1, maximum=9)] = 2


class CharacterAdded(characters.CharacterAdded):
    """A character joined."""

    sheet: Sheet


class CardPlayed(commitments.CardPlayed):
    """A card was played, and scored."""

    points: int

    def evolve(self, state, event):
        state.sheet(event.character).score += self.points
        state.character(event.character).caused("score", event.position)
        state.table.plays += 1


class AddCharacter(characters.AddCharacter, kw_only=True):
    """Add a character."""

    verb = "add-character"

    deck: CardIds = []

    def decide(self, ref):
        self.seat(ref, Sheet())
        cards = [STANDARD_DECK[card] for card in self.deck or STANDARD_DECK if card in STANDARD_DECK]
        characters.give_deck(ref, self.id, list(dict.fromkeys(cards)), standard=not self.deck)


class AmendCharacter(amendments.AmendCharacter, kw_only=True):
    """Amend a character."""

    verb = "amend-character"

    score: Count | UnsetType = UNSET
    add_cards: CardIds = []

    def decide(self, ref):
        self.amend(
            ref, {"score": self.score}, [STANDARD_DECK[c] for c in self.add_cards if c in STANDARD_DECK]
        )


class Draw(CharacterCommand):
    """Fill the hand."""

    verb = "draw"

    def decide(self, ref):
        room = ref.settings.hand_size - ref.state.count(self.character, "hand")
        ref.require(room > 0, "HC-1", "hand-full", "The hand is full.")
        ref.require(ref.state.count(self.character, "deck"), "HC-1", "deck-empty", "The deck is empty.")
        ref.dealer.draw(self.character, room, "hand", "refill", "HC-1")

    @classmethod
    def offers_for(cls, seen, character):
        yield Offer("Draw", cls(character))


class Play(CharacterCommand):
    """Play a card: a red one scores 1, and a black one a d6."""

    verb = "play"

    card: CardId

    def decide(self, ref):
        (card,) = ref.take(self.character, "hand", [self.card], "HC-2")
        points = 1 if card.colour == "red" else ref.dealer.roll(self.character, [6], "score", "HC-2")[0]
        move = ref.move(self.character, "hand", "discard", [card])
        ref.record(CardPlayed(card.named, points), self.character, move, rules="HC-2")

    @classmethod
    def offers_for(cls, seen, character):
        if hand := seen.pile(character, "hand"):
            yield Offer("Play", cls(character, hand[0].id), {"card": among_cards(seen, character, hand)})


class Rest(CharacterCommand):
    """Shuffle the discards, and any cards named from the hand, back into the deck."""

    verb = "rest"

    cards: CardIds = []

    def judgement(self):
        return Judgement.RECOVERY

    def decide(self, ref):
        held = ref.move(self.character, "hand", "deck", ref.take(self.character, "hand", self.cards))
        discards = ref.move_all(self.character, "discard", "deck")
        ref.record(rests.RestTaken("full", 0, []), self.character, held, discards, rules="HC-3")
        ref.dealer.shuffle(self.character, rules="HC-3")

    @classmethod
    def offers_for(cls, seen, character):
        hand = seen.pile(character, "hand")
        yield Offer("Rest", cls(character), {"cards": among_cards(seen, character, hand, 0, len(hand))})


class HighCard(Game):
    id = "high-card"
    name = "High Card"
    summary = "Draw, play and rest."
    rules = (
        Rule("HC-1", "house", "A draw fills the hand.", settings=("hand_size",)),
        Rule("HC-2", "house", "A red card scores 1, and a black card a d6."),
        Rule("HC-3", "house", "A rest shuffles the discards back."),
    )
    piles = {"deck": Visibility.SECRET, "hand": Visibility.PRIVATE, "discard": Visibility.PUBLIC}
    card, sheet, table, settings = PlayingCard, Sheet, Board, HouseRules
    sheet_values, table_values = Sheet, Board
    chapters = (sys.modules[__name__], rests)
    ready_made = (AddCharacter(id="ace", name="Ace"),)

    def card_id(self, typed):
        return playing_card_id(typed)


class ScoreSheet(SheetView):
    score: int


class HighCardPresentation(Presentation):
    game = HighCard()
    sheet_view, table_view = ScoreSheet, Board

    def sheet(self, seen, character):
        return ScoreSheet(seen.sheet(character).score)

    def table(self, seen):
        return seen.table

    def explain(self, seen, character):
        score, positions = seen.sheet(character).score, seen.character(character).causes_of("score")
        return [
            Explanation("score", "Score", score, "HC-2", [Cause("Cards played", score, "HC-2", positions)])
        ]


@narrate.register
def _(fact: CardPlayed, telling: Telling):
    return f"{telling.who} plays {fact.card.name} for {fact.points}."


PRESENTATION = HighCardPresentation()
