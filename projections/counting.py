"""What a game tells the reports about its events."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.cards.card import CardName
from domain.engine.dealers.facts import CardsDrawn
from domain.engine.events import Fact
from domain.mechanics.health import DamageTaken


class Attempt(NamedTuple):
    """A check, a test or an action that came to an outcome, and the card that decided it."""

    card: CardName | None
    succeeded: bool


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
    # The attempt that a fact settles, if any.
    attempt: Callable[[Fact], Attempt | None] = lambda fact: None
    # How much damage a fact does to its character, and what the game calls that.
    damage: Callable[[Fact], int] = lambda fact: fact.amount if isinstance(fact, DamageTaken) else 0
    damage_name: str = "Damage"
