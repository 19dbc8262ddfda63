"""The sheet, the table, and how the sheet's values come about."""

from msgspec import Struct
from msgspec.structs import asdict

from domain.cards.card import CardName
from domain.games.fated_hand.attributes import current, traced
from domain.games.fated_hand.cards import ATTRIBUTES, Ability, ConditionCard, ConditionKind, Destination
from domain.games.fated_hand.commitment import ongoing
from domain.games.fated_hand.drawing import hand_size
from domain.games.fated_hand.rounds import next_to_activate
from domain.games.fated_hand.state import DECK, Action, ActiveBurn, Attributes, Band, FatedState, Mode
from domain.games.fated_hand.timing import is_unit
from domain.mechanics.conditions import conditions_of
from projections.presentation import Cause, Explanation, SheetView


class ConditionHeld(Struct):
    """One of a character's Condition cards, and the pile that it is in."""

    id: str
    name: str
    condition: str
    text: str
    pile: str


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
    """An action declared at `position`. `demanded` cards are still due, unless it is a `complication`."""

    position: int
    character: str
    demanded: int
    complication: bool


class FatedHandTable(Struct):
    """Where play stands. `open_actions` are oldest first, and the last resolves next."""

    mode: Mode
    round: int | None
    active: str | None
    open_actions: list[OpenActionView]
    activated: list[str]
    may_activate: list[str]
    defined_conditions: dict[str, ConditionKind]


def sheet_of(seen: FatedState, character: str) -> FatedHandSheet:
    sheet = seen.sheet(character)
    return FatedHandSheet(
        base=sheet.base,
        current=Attributes(*(current(seen, character, attribute) for attribute in ATTRIBUTES)),
        burns=sheet.burns,
        health=sheet.health,
        max_health=sheet.max_health,
        incapacitated=sheet.incapacitated,
        band=sheet.band,
        conditions=_conditions(seen, character),
        ongoing=[card.named for card in ongoing(seen, character)],
        abilities=sheet.abilities,
        hand_size=hand_size(seen, character),
        reactive_burn=sheet.reactive_burn,
        unit=is_unit(seen, character),
    )


def _conditions(seen: FatedState, character: str) -> list[ConditionHeld]:
    return [
        ConditionHeld(
            card.id, card.name, card.condition, card.text, seen.holding(character).pile_of(card.id) or DECK
        )
        for card in conditions_of(seen, character, ConditionCard)
    ]


def table_of(seen: FatedState) -> FatedHandTable:
    table = seen.table
    actions = [
        OpenActionView(
            **asdict(opened.action),
            position=opened.position,
            character=opened.character,
            demanded=opened.demanded,
            complication=opened.complication,
        )
        for opened in table.open_actions
    ]
    return FatedHandTable(
        mode=table.mode,
        round=table.round if table.mode == "rounds" else None,
        active=table.active,
        open_actions=actions,
        activated=table.activated,
        may_activate=next_to_activate(seen),
        defined_conditions=table.defined_conditions,
    )


def explain(seen: FatedState, character: str) -> list[Explanation]:
    who = seen.character(character)
    sheet = who.sheet
    attributes = [
        Explanation(
            f"current.{attribute}",
            f"Current {attribute.title()}",
            current(seen, character, attribute),
            "FH-19",
            [
                Cause(part.label, part.amount, part.rule, at)
                for part, at in traced(seen, character, attribute)
            ],
        )
        for attribute in ATTRIBUTES
    ]
    health = [Cause("Maximum", sheet.max_health, "FH-27", who.causes_of("max_health"))]
    if lost := sheet.max_health - sheet.health:
        health.append(Cause("Damage not yet healed", -lost, "FH-27", who.causes_of("health")))
    left = Cause("Health", sheet.health, "FH-27", who.causes_of("health")[-1:])
    arrival = Cause(sheet.band.title(), None, "FH-16", who.causes_of("band"))
    conditions = [
        Explanation(
            f"conditions.{n}",
            held.name,
            held.pile,
            "FH-31",
            [Cause(held.text or held.name, None, "FH-32", who.causes_of(held.id))],
        )
        for n, held in enumerate(_conditions(seen, character))
    ]
    return [
        *attributes,
        Explanation("health", "Health", sheet.health, "FH-27", health),
        Explanation("incapacitated", "Incapacitated", sheet.incapacitated, "FH-27", [left]),
        Explanation("band", "Band", sheet.band, "FH-16", [arrival]),
        *conditions,
    ]
