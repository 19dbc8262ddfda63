"""A character's sheet and the table, as they are read."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.games.worlds_that_remember.cards import ConditionCard, ConditionDefinition
from domain.games.worlds_that_remember.dice import pool_of
from domain.games.worlds_that_remember.hands import cards_owed, discards_owed
from domain.games.worlds_that_remember.state import Location, OpenAction, PoolDie, Scar, Scene, WorldsState
from domain.games.worlds_that_remember.world import Reaction, is_doomed, reaction_at
from domain.mechanics.conditions import conditions_of
from projections.mechanics.conditions import ConditionHeld, conditions_held
from projections.presentation import SheetView


class WorldsCondition(ConditionHeld):
    """A Condition card, its pile, and whether it counts towards a Trauma Check."""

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
    to_discard: int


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
    sheet = seen.sheet(character)
    harmful = {card.id for card in conditions_of(seen, character, ConditionCard) if card.harm}
    return WorldsSheetView(
        tags=sheet.all_tags,
        scene_tags=[tag for tag in sheet.scene.tags if tag not in sheet.tags],
        fatigue=sheet.fatigue,
        burden=sheet.burden,
        scars=sheet.scars,
        conditions=[
            WorldsCondition(**asdict(held), harm=held.id in harmful)
            for held in conditions_held(seen, character)
        ],
        debts=sheet.debts,
        next_roll=sheet.next_roll,
        no_support=sheet.scene.no_support,
        to_ready=cards_owed(seen, character),
        to_discard=discards_owed(seen, character),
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
        defined_conditions=table.defined_conditions,
    )
