"""How this game's events count in a report."""

from domain.engine.events import Fact
from domain.games.fated_hand.resolution import ActionResolved
from projections.counting import Attempt, Counting


def _attempt(fact: Fact) -> Attempt | None:
    return (
        Attempt(fact.action.card, fact.outcome == "succeeded") if isinstance(fact, ActionResolved) else None
    )


COUNTING = Counting(attempt=_attempt)
