"""The Conditions that a table defines, beside those that its game has built in."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from domain import limits
from domain.engine.commands import Choice, Option
from domain.engine.events import Event, Fact
from domain.engine.game import AnyGame
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.refusals import NotFound, Refusal


class Definition(Protocol):
    """What a game says of one Condition."""

    @property
    def name(self) -> str: ...


class DefiningTable(Protocol):
    """A game's table, if it lets Conditions be defined."""

    defined_conditions: dict[str, Any]


class ConditionDefined(Fact):
    """The table has a Condition of its own. A game's subclass gives `definition` its type."""

    stored_as = "ConditionDefined"

    condition: str
    definition: Any

    def evolve(self, state: AnyState, event: Event) -> None:
        table: DefiningTable = state.table
        table.defined_conditions[self.condition] = self.definition


def condition_names(game: AnyGame, table: DefiningTable) -> dict[str, str]:
    """The names of all the Conditions that a table has, by id."""
    return {**game.conditions, **{id: each.name for id, each in table.defined_conditions.items()}}


def define_condition(
    ref: AnyReferee, condition: str, definition: Definition, built_in: Collection[str], rule: str
) -> None:
    table: DefiningTable = ref.table
    if condition in built_in:
        detail = f"The Condition {definition.name} is built in. Give yours another name."
        raise Refusal("id-taken", detail, rule)
    most = limits.DEFINED_CONDITIONS + (limits.GM_DEFINED_CONDITIONS if ref.is_gm else 0)
    if len(table.defined_conditions.keys() | {condition}) > most:
        detail = f"The table has {most} Conditions of its own, and you can define no more."
        raise Refusal("too-many-conditions", detail)
    ref.record(ConditionDefined(condition, definition), rules=rule)


def unknown_condition(condition: str, known: Collection[str]) -> NotFound:
    return NotFound("condition", f"There is no Condition {condition}. This table has: {', '.join(known)}.")


def among_conditions(known: Mapping[str, Definition]) -> Choice:
    return Choice([Option(condition, definition.name) for condition, definition in known.items()])
