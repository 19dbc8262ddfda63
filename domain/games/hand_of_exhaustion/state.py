"""The sheet, the table and the settings."""

from typing import Annotated, Literal

from domain import kit

FactName = Literal["belief", "vice", "trait"]
Status = Literal["unwell", "overwhelmed"]
Exhaustion = Literal["physical", "mental"]
Colours = Annotated[list[kit.Colour], kit.shape(maxItems=2, uniqueItems=True)]
Interests = Annotated[list[kit.Name], kit.shape(minItems=2, maxItems=2)]

EXHAUSTION: dict[kit.Colour, Exhaustion] = {"black": "physical", "red": "mental"}


class Facts(kit.Struct, frozen=True):
    """Three things that are true of a character."""

    belief: kit.Name
    vice: kit.Name
    trait: kit.Name


class Skills(kit.Struct, frozen=True):
    """What a character is good at."""

    profession: kit.Name
    interests: Interests

    @property
    def names(self) -> list[str]:
        return [self.profession, *self.interests]


class Sheet(kit.Struct, frozen=True):
    facts: Facts
    skills: Skills
    equipment: kit.Name
    unwell: list[kit.Colour] = []
    overwhelmed: list[kit.Colour] = []

    def colours(self, status: Status) -> list[kit.Colour]:
        return self.unwell if status == "unwell" else self.overwhelmed


class SheetValues(kit.Struct):
    """What a correction may set."""

    unwell: Colours
    overwhelmed: Colours


class OpenTest(kit.Struct):
    """A test that began at `position`, and waits for a command."""

    position: int
    target: int
    description: str
    waits_for: Literal["add-card", "consequence"]


class Table(kit.Struct):
    """The open tests, by character."""

    tests: dict[str, OpenTest] = {}


class Settings(kit.Settings, kw_only=True):
    new_session: Annotated[
        Literal["fresh-hand", "keep-hand"],
        kit.shape(
            "Whether each session starts with a full shuffle and a new hand, or with the cards as they lie."
        ),
    ] = "fresh-hand"


Ref = kit.Referee[kit.PlayingCard, Sheet, Table, Settings]
State = kit.State[kit.PlayingCard, Sheet, Table, Settings]
