"""The Conditions that a table defines, beside those that its game has built in."""

from collections.abc import Collection, Mapping
from typing import Any

from domain import limits
from domain.campaign.commands import Choice, Option
from domain.campaign.events import Event, Fact
from domain.campaign.referee import AnyReferee
from domain.campaign.state import AnyState
from domain.refusals import NotFound


class ConditionDefined(Fact):
    """The table has a Condition of its own. A game's subclass gives `definition` its type."""

    condition: str
    definition: Any

    def evolve(self, state: AnyState, event: Event) -> None:
        state.table.defined_conditions[self.condition] = self.definition


def define(ref: AnyReferee, condition: str, definition: Any, built_in: Collection[str], rule: str) -> None:
    ref.require(
        condition not in built_in,
        rule,
        "id-taken",
        f"The Condition {condition} is built in. Give yours another name or id.",
    )
    ref.require(
        len(ref.table.defined_conditions.keys() | {condition}) <= limits.DEFINED_CONDITIONS,
        None,
        "too-many-conditions",
        f"A table defines at most {limits.DEFINED_CONDITIONS} Conditions.",
    )
    ref.record(ConditionDefined(condition, definition), rules=rule)


def undefined(condition: str, known: Collection[str]) -> NotFound:
    return NotFound("condition", f"There is no Condition {condition}. This table has: {', '.join(known)}.")


def among_conditions(known: Mapping[str, Any]) -> Choice:
    return Choice([Option(condition, definition.name) for condition, definition in known.items()])
