"""A character's sheet and the table, as they are read."""

from msgspec import Struct
from msgspec.structs import replace

from domain.games.worlds_that_remember.cards import ConditionCard, ConditionDefinition
from domain.games.worlds_that_remember.dice import pool_of
from domain.games.worlds_that_remember.hands import cards_owed
from domain.games.worlds_that_remember.state import Location, OpenAction, PoolDie, Scar, Scene, WorldsState
from domain.games.worlds_that_remember.world import Reaction, is_doomed, reaction_at
from domain.mechanics.conditions import conditions_of
from projections.presentation import SheetView


class WorldsCondition(Struct):
    """One of a character's Condition cards, and the pile that it is in."""

    id: str
    name: str
    condition: str
    text: str
    pile: str
    harm: bool


class WorldsSheetView(SheetView, kw_only=True):
    """`tags` includes `scene_tags`, which go when the Scene ends."""

    tags: list[str]
    scene_tags: list[str]
    fatigue: int
    burden: int
    scars: list[Scar]
    conditions: list[WorldsCondition]
    debts: int
    next_roll: list[PoolDie]
    no_support: bool
    to_ready: int


class WorldsTableView(Struct):
    """`action` lists every Aspect die that it would roll now. `reaction` is what Attention reaches."""

    scene: Scene | None
    action: OpenAction | None
    attention: int
    reaction: Reaction | None
    doom: int
    doom_segments: int
    final_catastrophe: bool
    locations: dict[str, Location]
    defined_conditions: dict[str, ConditionDefinition]


def sheet_of(seen: WorldsState, character: str) -> WorldsSheetView:
    sheet, holding = seen.sheet(character), seen.holding(character)
    return WorldsSheetView(
        tags=sheet.all_tags,
        scene_tags=[tag for tag in sheet.scene.tags if tag not in sheet.tags],
        fatigue=sheet.fatigue,
        burden=sheet.burden,
        scars=sheet.scars,
        conditions=[
            WorldsCondition(c.id, c.name, c.condition, c.text, holding.pile_of(c.id) or "", c.harm)
            for c in conditions_of(seen, character, ConditionCard)
        ],
        debts=sheet.debts,
        next_roll=sheet.next_roll,
        no_support=sheet.scene.no_support,
        to_ready=cards_owed(seen, character),
    )


def table_of(seen: WorldsState) -> WorldsTableView:
    table = seen.table
    return WorldsTableView(
        scene=table.scene,
        action=replace(table.action, dice=pool_of(seen, table.action)) if table.action else None,
        attention=table.attention,
        reaction=reaction_at(table.attention),
        doom=table.doom,
        doom_segments=seen.settings.doom_segments,
        final_catastrophe=is_doomed(seen),
        locations=table.locations,
        defined_conditions=table.conditions,
    )
