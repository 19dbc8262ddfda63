"""How this game's events count in a session's report."""

from domain.engine.dealers.facts import CardsDrawn
from domain.games.hand_of_exhaustion.consequences import ConditionGained
from domain.games.hand_of_exhaustion.flips import CardsFlipped
from domain.games.hand_of_exhaustion.recovery import RestTaken
from projections.counting import Counting


def _condition_name(gained: ConditionGained) -> str:
    return gained.description.strip() or f"A {gained.condition} condition ({gained.card.name})"


COUNTING = Counting(
    draws=(CardsDrawn, CardsFlipped),
    discards=(RestTaken,),
    condition_name=_condition_name,
    condition_pile="hand",
)
