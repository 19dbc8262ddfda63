"""How this game's events count in a report."""

from domain.engine.dealers.facts import CardsDrawn
from domain.engine.events import Fact
from domain.games.hand_of_exhaustion.consequences import ConditionGained
from domain.games.hand_of_exhaustion.flips import CardsFlipped, TestResolved
from domain.games.hand_of_exhaustion.recovery import RestTaken
from projections.counting import Attempt, Counting


def _condition_name(gained: ConditionGained) -> str:
    return gained.description.strip() or f"A {gained.condition} condition ({gained.card.name})"


def _attempt(fact: Fact) -> Attempt | None:
    return Attempt(fact.highest, fact.outcome != "failure") if isinstance(fact, TestResolved) else None


COUNTING = Counting(
    attempt=_attempt,
    draws=(CardsDrawn, CardsFlipped),
    discards=(RestTaken,),
    condition_name=_condition_name,
    condition_pile="hand",
)
