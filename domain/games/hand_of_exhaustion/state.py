"""The sheet, the table and the settings."""

from typing import Annotated, Literal

from msgspec import Struct

from domain.campaign import state
from domain.campaign.referee import Referee
from domain.cards.playing_cards import Colour, PlayingCard
from domain.fields import Name, shape

FactName = Literal["belief", "vice", "trait"]
Status = Literal["unwell", "overwhelmed"]
Exhaustion = Literal["physical", "mental"]
Colours = Annotated[list[Colour], shape(maxItems=2, uniqueItems=True)]
Interests = Annotated[list[Name], shape(minItems=2, maxItems=2)]

EXHAUSTION: dict[Colour, Exhaustion] = {"black": "physical", "red": "mental"}


class Facts(Struct, frozen=True):
    """Three things that are true of a character."""

    belief: Name
    vice: Name
    trait: Name


class Skills(Struct, frozen=True):
    """What a character is good at."""

    profession: Name
    interests: Interests

    @property
    def names(self) -> list[str]:
        return [self.profession, *self.interests]


class Sheet(Struct, frozen=True):
    facts: Facts
    skills: Skills
    equipment: Name
    unwell: list[Colour] = []
    overwhelmed: list[Colour] = []

    def colours(self, status: Status) -> list[Colour]:
        return self.unwell if status == "unwell" else self.overwhelmed


class SheetValues(Struct):
    """What a correction may set."""

    unwell: Colours
    overwhelmed: Colours


class OpenTest(Struct):
    """A test that began at `position`, and waits for a command."""

    position: int
    target: int
    description: str
    waits_for: Literal["add-card", "consequence"]


class Table(Struct):
    """The open tests, by character."""

    tests: dict[str, OpenTest] = {}


class Settings(state.Settings, kw_only=True):
    new_session: Annotated[
        Literal["fresh-hand", "keep-hand"],
        shape(
            "Whether each session starts with a full shuffle and a new hand, or with the cards as they lie."
        ),
    ] = "fresh-hand"


Ref = Referee[PlayingCard, Sheet, Table, Settings]
State = state.State[PlayingCard, Sheet, Table, Settings]
