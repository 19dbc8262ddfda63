"""How this game's events count in a report."""

from domain.engine.events import Fact
from domain.games.halcyon_aces.outcomes import CheckResolved
from projections.counting import Attempt, Counting


def _attempt(fact: Fact) -> Attempt | None:
    return Attempt(fact.card, fact.success) if isinstance(fact, CheckResolved) else None


COUNTING = Counting(attempt=_attempt)
