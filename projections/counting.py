"""What a game tells the session report about its events."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.engine.dealers.facts import CardsDrawn
from domain.engine.events import Fact


@dataclass(frozen=True, kw_only=True)
class Counting:
    """The defaults suit a game that uses the shared facts for their usual purposes."""

    # The facts whose moves are draws. A card can leave a deck in other ways, which are not.
    draws: tuple[type[Fact], ...] = (CardsDrawn,)
    # The facts, beside `CardsDiscarded`, whose moves are discards from the hand.
    discards: tuple[type[Fact], ...] = ()
    # What a Condition is called, from the game's `ConditionGained`.
    condition_name: Callable[[Any], str] = lambda gained: gained.card.name
    # Where a Condition is an ordinary card and not one of its own: the pile that it lasts in.
    condition_pile: str | None = None
