"""The sheet and the table."""

from msgspec import Struct

from domain.games.halcyon_aces import state
from domain.games.halcyon_aces.recovery import short_rest_healing
from domain.games.halcyon_aces.values import thin_deck_bonuses
from domain.mechanics.commitments import total
from projections.presentation import SheetView


class HalcyonAcesSheet(SheetView, kw_only=True):
    """`ev_bonus` is what Iron Will and the Comet add now. `actions_left` is 0 outside one's own turn."""

    stats: state.Stats
    vitality: int
    max_vitality: int
    guard: int
    resolve: int
    broken: bool
    perks: list[state.Perk]
    star_sign: state.StarSign | None
    ev_bonus: int
    weapon: state.Weapon | None
    techniques: list[state.Technique]
    second_wind_ready: bool
    short_rest_ready: bool
    short_rest_healing: int
    actions: int
    actions_left: int
    reaction_ready: bool
    initiative: int | None
    enemy: bool
    fixed_value: int | None


class HalcyonAcesTable(Struct):
    """Outside combat `order` is empty and `round` is 0. `checks` are those that wait for a card."""

    order: list[str]
    turn: str | None
    round: int
    checks: dict[str, state.Check]
    attack: state.Attack | None


def sheet_of(seen: state.HalcyonState, character: str) -> HalcyonAcesSheet:
    sheet, initiative = seen.sheet(character), seen.table.initiative.get(character)
    return HalcyonAcesSheet(
        stats=sheet.stats,
        vitality=sheet.vitality,
        max_vitality=sheet.max_vitality,
        guard=sheet.guard,
        resolve=sheet.resolve,
        broken=sheet.broken,
        perks=sheet.perks,
        star_sign=sheet.star_sign,
        ev_bonus=total(thin_deck_bonuses(seen, character)),
        weapon=sheet.weapon,
        techniques=sheet.techniques,
        second_wind_ready=sheet.second_wind_ready and "second-wind" in sheet.perks,
        short_rest_ready=sheet.short_rest_ready and not state.is_enemy(seen, character),
        short_rest_healing=0 if state.is_enemy(seen, character) else short_rest_healing(seen, character),
        actions=sheet.actions,
        actions_left=sheet.actions_left if seen.table.turn == character and not sheet.broken else 0,
        reaction_ready=sheet.reaction_ready and character in seen.table.order and not sheet.broken,
        initiative=initiative.value if initiative else None,
        enemy=state.is_enemy(seen, character),
        fixed_value=sheet.fixed_value,
    )


def table_of(seen: state.HalcyonState) -> HalcyonAcesTable:
    table = seen.table
    return HalcyonAcesTable(table.order, table.turn, table.round, table.checks, table.attack)
