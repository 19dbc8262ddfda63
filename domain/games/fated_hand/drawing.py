"""Drawing, and the recycling of Discard when the Deck runs out."""

from domain import kit
from .cards import FatedCard, Skill
from .state import DECK, DISCARD, EXHAUST, HAND, FatedState, Ref


class CardsDrawn(kit.CardsDrawn):
    """Cards came off a Deck into a Hand."""

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        if (owner := event.moves[0].owner) not in state.table.dealt:
            state.table.dealt.append(owner)


class CardsExhausted(kit.Fact):
    """Recycling Discard into the Deck sent Skill cards, picked at random, to Exhaust."""

    stored_as = "CardsExhausted"


class DrawFellShort(kit.Fact):
    """Deck and Discard were both empty, with `missing` cards still to draw."""

    stored_as = "DrawFellShort"

    missing: int


def draw(ref: Ref, character: str, count: int, purpose: str, rule: str) -> list[FatedCard]:
    """Draw into the Hand. The caller triggers the Conditions among the cards."""
    cards = ref.dealer.draw(character, count, HAND, purpose, rule)
    if len(cards) < count and ref.state.count(character, DISCARD):
        _recycle(ref, character)
        cards += ref.dealer.draw(character, count - len(cards), HAND, purpose, (rule, "FH-28"))
    if len(cards) < count:
        ref.record(DrawFellShort(count - len(cards)), character, rules="FH-28")
    return cards


def _recycle(ref: Ref, character: str) -> None:
    ref.dealer.shuffle(character, ref.move_all(character, DISCARD, DECK), rules="FH-28")
    ref.dealer.pick(
        character,
        ref.settings.recycle_exhausts,
        DECK,
        EXHAUST,
        "a random Skill card to Exhaust",
        "FH-28",
        CardsExhausted(),
        among=lambda card: isinstance(card, Skill),
    )


def hand_size(state: FatedState, character: str) -> int:
    owner = state.play.characters.get(state.owner(character))
    return (owner and owner.sheet.hand_size) or state.table.gm_hand_size


def room_in_hand(state: FatedState, character: str) -> int:
    return max(0, hand_size(state, character) - state.count(character, HAND))
