"""High Card: a whole game that the source knows nothing of. Draw up to two cards, and play one to score."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from domain import kit
from domain.cards.playing_cards import STANDARD_DECK
from projections.presentation import Cause, Explanation, Presentation, SheetView
from projections.sentences.narrator import sentence


class Sheet(Struct):
    score: kit.Count = 0


class Board(Struct):
    plays: kit.Count = 0


class HouseRules(kit.Settings, kw_only=True):
    hand_size: Annotated[int, kit.shape("How many cards a draw fills the hand to.", minimum=1, maximum=9)] = 2


class CharacterAdded(kit.CharacterAdded):
    """A character joined."""

    sheet: Sheet


class CardPlayed(kit.CardPlayed):
    """A card was played, and scored."""

    points: int

    def evolve(self, state, event):
        state.sheet(event.character).score += self.points
        state.character(event.character).caused("score", event.position)
        state.table.plays += 1


class AddCharacter(kit.AddCharacter, kw_only=True):
    """Add a character."""

    verb = "add-character"

    deck: kit.CardIds = []

    def decide(self, ref):
        self.seat(ref, Sheet())
        cards = [STANDARD_DECK[card] for card in self.deck or STANDARD_DECK if card in STANDARD_DECK]
        kit.give_deck(ref, self.id, list(dict.fromkeys(cards)), standard=not self.deck)


class AmendCharacter(kit.AmendCharacter, kw_only=True):
    """Amend a character."""

    verb = "amend-character"

    score: kit.Count | UnsetType = UNSET
    add_cards: kit.CardIds = []

    def decide(self, ref):
        self.amend(
            ref, {"score": self.score}, [STANDARD_DECK[c] for c in self.add_cards if c in STANDARD_DECK]
        )


class Draw(kit.CharacterCommand):
    """Fill the hand."""

    verb = "draw"

    def decide(self, ref):
        room = ref.settings.hand_size - ref.state.count(self.character, "hand")
        ref.require(room > 0, "HC-1", "hand-full", "The hand is full.")
        ref.require(ref.state.count(self.character, "deck"), "HC-1", "deck-empty", "The deck is empty.")
        ref.dealer.draw(self.character, room, "hand", "refill", "HC-1")

    @classmethod
    def offers_for(cls, seen, character):
        yield kit.Offer("Draw", cls(character))


class Play(kit.CharacterCommand):
    """Play a card: a red one scores 1, and a black one a d6."""

    verb = "play"

    card: kit.CardId

    def decide(self, ref):
        (card,) = ref.take(self.character, "hand", [self.card], "HC-2")
        points = 1 if card.colour == "red" else ref.dealer.roll(self.character, [6], "score", "HC-2")[0]
        move = ref.move(self.character, "hand", "discard", [card])
        ref.record(CardPlayed(card.named, points), self.character, move, rules="HC-2")

    @classmethod
    def offers_for(cls, seen, character):
        if hand := seen.pile(character, "hand"):
            yield kit.Offer(
                "Play", cls(character, hand[0].id), {"card": kit.among_cards(seen, character, hand)}
            )


class Rest(kit.CharacterCommand):
    """Shuffle the discards, and any cards named from the hand, back into the deck."""

    verb = "rest"

    cards: kit.CardIds = []

    def judgement(self):
        return kit.Judgement.RECOVERY

    def decide(self, ref):
        held = ref.move(self.character, "hand", "deck", ref.take(self.character, "hand", self.cards))
        discards = ref.move_all(self.character, "discard", "deck")
        ref.record(kit.RestTaken("full", 0, []), self.character, held, discards, rules="HC-3")
        ref.dealer.shuffle(self.character, rules="HC-3")

    @classmethod
    def offers_for(cls, seen, character):
        hand = seen.pile(character, "hand")
        yield kit.Offer(
            "Rest", cls(character), {"cards": kit.among_cards(seen, character, hand, 0, len(hand))}
        )


class HighCard(kit.Game):
    id = "high-card"
    name = "High Card"
    summary = "Draw, play and rest."
    rules = (
        kit.Rule("HC-1", "house", "A draw fills the hand.", settings=("hand_size",)),
        kit.Rule("HC-2", "house", "A red card scores 1, and a black card a d6."),
        kit.Rule("HC-3", "house", "A rest shuffles the discards back."),
    )
    piles = {"deck": kit.Visibility.SECRET, "hand": kit.Visibility.PRIVATE, "discard": kit.Visibility.PUBLIC}
    card, sheet, table, settings = kit.PlayingCard, Sheet, Board, HouseRules
    sheet_values, table_values = Sheet, Board
    package = __name__
    facts = (CharacterAdded, CardPlayed, kit.RestTaken)
    commands = (AddCharacter, AmendCharacter, Draw, Play, Rest)
    ready_made = (AddCharacter(id="ace", name="Ace"),)

    def card_id(self, typed):
        return kit.playing_card_id(typed)


class ScoreSheet(SheetView):
    score: int


def explain(seen, character):
    score, positions = seen.sheet(character).score, seen.character(character).causes_of("score")
    return [Explanation("score", "Score", score, "HC-2", [Cause("Cards played", score, "HC-2", positions)])]


PRESENTATION = Presentation(
    game=HighCard(),
    sentences=[
        sentence(CardPlayed, lambda fact, event: f"{event.who} plays {fact.card.name} for {fact.points}.")
    ],
    sheet=lambda seen, character: ScoreSheet(seen.sheet(character).score),
    sheet_view=ScoreSheet,
    table=lambda seen: seen.table,
    table_view=Board,
    explain=explain,
)
