"""The sheet."""

from typing import Literal

from msgspec import Struct

from domain.cards.playing_cards import Colour
from domain.games.hand_of_exhaustion.state import Facts, Sheet, Skills, State
from projections.presentation import SheetView

Level = Literal["well", "unwell", "overwhelmed"]


class ExhaustionLevels(Struct):
    """The worst status of each colour: black is physical, and red mental."""

    physical: Level
    mental: Level


class ExhaustionSheet(SheetView, kw_only=True):
    facts: Facts
    skills: Skills
    equipment: str
    unwell: list[Colour]
    overwhelmed: list[Colour]
    exhaustion: ExhaustionLevels


def sheet_of(seen: State, character: str) -> ExhaustionSheet:
    sheet = seen.sheet(character)
    return ExhaustionSheet(
        facts=sheet.facts,
        skills=sheet.skills,
        equipment=sheet.equipment,
        unwell=sheet.unwell,
        overwhelmed=sheet.overwhelmed,
        exhaustion=ExhaustionLevels(level_of(sheet, "black"), level_of(sheet, "red")),
    )


def level_of(sheet: Sheet, colour: Colour) -> Level:
    return "overwhelmed" if colour in sheet.overwhelmed else "unwell" if colour in sheet.unwell else "well"
