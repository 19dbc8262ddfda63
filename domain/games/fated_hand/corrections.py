"""What follows when the GM moves cards off the top of a Deck, not knowing what they are."""

from .commitment import CardsDiscarded
from .state import ACTIVE, DISCARD, Ref


def discard_conditions_turned_up(ref: Ref) -> None:
    """A Condition cannot lie in the active pile. A refusal would tell, unrecorded, what tops the Deck."""
    moves = [move for event in ref.events for move in event.moves]
    for move in moves:
        if move.target == ACTIVE and move.how != "named":
            faces = ref.state.holding(move.owner).cards
            if conditions := [faces[card.id] for card in move.cards or () if faces[card.id].public]:
                clearing = ref.move(move.owner, ACTIVE, DISCARD, conditions)
                ref.record(CardsDiscarded("free", payment=False), move.owner, clearing, rules="FH-31")
