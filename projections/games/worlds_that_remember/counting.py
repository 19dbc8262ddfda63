"""How this game's events count in a report."""

from domain.engine.events import Fact
from domain.games.worlds_that_remember.rolls import ActionRolled
from domain.games.worlds_that_remember.tracks import FatigueChanged
from projections.counting import Attempt, Counting


def _attempt(fact: Fact) -> Attempt | None:
    return Attempt(fact.card, fact.achieved) if isinstance(fact, ActionRolled) else None


def _fatigue_taken(fact: Fact) -> int:
    return max(0, fact.amount) if isinstance(fact, FatigueChanged) else 0


COUNTING = Counting(attempt=_attempt, damage=_fatigue_taken, damage_name="Fatigue")
