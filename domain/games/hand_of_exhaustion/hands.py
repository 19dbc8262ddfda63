"""Drawing, and the hand."""

from domain import kit
from .state import Ref

HAND_SIZE = 3


def draw(ref: Ref, character: str, count: int, to: str, rule: str, fact: kit.Fact | None = None) -> None:
    """Take cards off the deck, rebuilding it if it runs out on the way."""
    purpose = "a flip" if to == "flip" else "a new hand"
    count -= len(ref.dealer.draw(character, count, to, purpose, rule, fact))
    if count and ref.state.count(character, "discard"):
        ref.dealer.shuffle(character, ref.move_all(character, "discard", "deck"), rules="HE-9")
        ref.dealer.draw(character, count, to, purpose, rule, fact)


def refill(ref: Ref, character: str, rule: str = "HE-8") -> None:
    """Deal to a hand, if it is empty and its holder is in play."""
    if not ref.state.count(character, "hand") and not ref.state.is_benched(character):
        draw(ref, character, HAND_SIZE, "hand", rule)


def deal_afresh(ref: Ref, character: str) -> None:
    gathered = [ref.move_all(character, pile, "deck") for pile in ("hand", "discard")]
    ref.dealer.shuffle(character, *gathered, rules="HE-3")
    refill(ref, character, "HE-3")
