"""The sheet and the table."""

from msgspec import Struct
from msgspec.structs import asdict

from domain.cards.card import CardName
from domain.games.fated_hand.active_pile import ongoing
from domain.games.fated_hand.attributes import all_current
from domain.games.fated_hand.cards import Ability, ConditionDefinition, Destination
from domain.games.fated_hand.drawing import hand_size
from domain.games.fated_hand.rounds import next_to_activate
from domain.games.fated_hand.state import Action, ActiveBurn, Attributes, Band, FatedState, Mode
from domain.games.fated_hand.timing import is_unit
from projections.mechanics.conditions import ConditionHeld, conditions_held
from projections.presentation import SheetView


class FatedHandSheet(SheetView, kw_only=True):
    """A character's sheet. A `unit` plays from the GM's piles, and shares their ongoing cards."""

    base: Attributes
    current: Attributes
    burns: list[ActiveBurn]
    health: int
    max_health: int
    incapacitated: bool
    band: Band
    conditions: list[ConditionHeld]
    ongoing: list[CardName]
    abilities: list[Ability]
    hand_size: int
    reactive_burn: bool | Destination
    unit: bool


class OpenActionView(Action, frozen=True, kw_only=True):
    """An action declared at `position`. What is `demanded` is still due, unless it is a `complication`."""

    position: int
    character: str
    demanded: int
    demanded_health: int
    complication: bool


class FatedHandTable(Struct):
    """Where play stands. `open_actions` are oldest first, and the last resolves next."""

    mode: Mode
    round: int
    active: str | None
    open_actions: list[OpenActionView]
    activated: list[str]
    may_activate: list[str]
    defined_conditions: dict[str, ConditionDefinition]


def sheet_of(seen: FatedState, character: str) -> FatedHandSheet:
    sheet = seen.sheet(character)
    return FatedHandSheet(
        base=sheet.base,
        current=all_current(seen, character),
        burns=sheet.burns,
        health=sheet.health,
        max_health=sheet.max_health,
        incapacitated=sheet.incapacitated,
        band=sheet.band,
        conditions=conditions_held(seen, character),
        ongoing=[card.named for card in ongoing(seen, character)],
        abilities=sheet.abilities,
        hand_size=hand_size(seen, character),
        reactive_burn=sheet.reactive_burn,
        unit=is_unit(seen, character),
    )


def table_of(seen: FatedState) -> FatedHandTable:
    table = seen.table
    actions = [
        OpenActionView(
            **asdict(opened.action),
            position=opened.position,
            character=opened.character,
            demanded=opened.demanded,
            demanded_health=opened.demanded_health,
            complication=opened.complication,
        )
        for opened in table.open_actions
    ]
    return FatedHandTable(
        mode=table.mode,
        round=table.round if table.mode == "rounds" else 0,
        active=table.active,
        open_actions=actions,
        activated=table.activated,
        may_activate=next_to_activate(seen),
        defined_conditions=table.defined_conditions,
    )
