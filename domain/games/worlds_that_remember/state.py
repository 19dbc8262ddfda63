"""A character's sheet, the table and the settings. Conditions are on none of them: they are cards."""

from typing import Annotated, Literal

from msgspec import field

from domain import kit
from .cards import AspectDie, ConditionDefinition, WorldsCard

READY, UNREADY, SPENT = "ready", "unready", "spent"

Tier = Literal["catastrophe", "failure", "costly", "clean", "strong", "twist"]
SceneKind = Literal["exploration", "social", "defense", "downtime"]
Tags = Annotated[list[kit.Name], kit.shape(maxItems=kit.limits.TAGS)]
Level = Annotated[int, kit.shape(minimum=0, maximum=1000)]


class WorldsSettings(kit.Settings, kw_only=True):
    ready_size: Annotated[
        int, kit.shape("The cards in a full Ready Hand.", title="Ready Hand size", minimum=1, maximum=20)
    ] = 5
    readying: Annotated[
        Literal["random", "chosen"], kit.shape("Whether chance or the player picks the cards to ready.")
    ] = "random"
    support_fatigue: Annotated[
        int, kit.shape("The Fatigue that Support costs.", title="Fatigue for Support", minimum=0, maximum=10)
    ] = 1
    downtime_removes: Annotated[
        int,
        kit.shape(
            "The Conditions that one recovery can trash.",
            title="Conditions removed in Downtime",
            minimum=0,
            maximum=20,
        ),
    ] = 1
    doom_segments: Annotated[int, kit.shape("The segments of the Doom clock.", minimum=1, maximum=100)] = 6


class PoolDie(kit.Struct, frozen=True):
    """An Aspect die, with what adds it to a roll and the rule by which it does."""

    die: AspectDie
    source: str
    rule: str


class Scar(kit.Struct, frozen=True):
    """A Scar. It has no name until its player gives it one."""

    id: kit.Slug
    name: kit.Name | None = None
    contexts: list[kit.Name] = []


class Strain(kit.Struct, frozen=True):
    """One change of Fatigue."""

    source: str
    amount: int
    rule: str
    position: int


class LatestRoll(kit.Struct, frozen=True):
    tier: Tier
    had_cost: bool


class SceneSheet(kit.Struct):
    """What a character holds only until the Scene ends."""

    tags: list[str] = []
    no_support: bool = False
    # Which Conditions they have gained in it.
    gained: list[str] = []
    latest_roll: LatestRoll | None = None
    recovered: bool = False
    # How many cards their player has yet to choose.
    to_ready: int = 0
    # How many Ready cards an effect has told them to discard.
    to_discard: int = 0


class WorldsSheet(kit.Struct, kw_only=True):
    tags: list[str] = []
    fatigue: int = 0
    burden: int = 0
    scars: list[Scar] = []
    debts: int = 0
    next_roll: list[PoolDie] = []
    # The latest changes of Fatigue.
    strains: list[Strain] = []
    # By Condition card, the session in which it last drew Attention.
    noticed: dict[str, int] = {}
    scene: SceneSheet = field(default_factory=SceneSheet)

    @property
    def all_tags(self) -> list[str]:
        return list(dict.fromkeys([*self.tags, *self.scene.tags]))


class Location(kit.Struct, frozen=True):
    name: str
    safe: bool
    tags: list[str]


class Scene(kit.Struct, frozen=True):
    number: int
    kind: SceneKind
    location: str | None
    stakes: str


class OpenAction(kit.Struct):
    """A card has been played, and its dice are yet to be rolled."""

    character: str
    card: kit.CardName
    intent: str
    context: list[str]
    # Those of the card, the Tags and Support. The rest are counted at the roll.
    dice: list[PoolDie]
    supporters: list[str] = []


class WorldsTable(kit.Struct, kw_only=True):
    scene: Scene | None = None
    scenes: int = 0
    action: OpenAction | None = None
    attention: int = 0
    doom: int = 0
    locations: dict[str, Location] = {}
    defined_conditions: dict[str, ConditionDefinition] = {}

    @property
    def location(self) -> Location | None:
        """Where the Scene is set."""
        return self.locations.get(self.scene.location or "") if self.scene else None


class WorldsSheetValues(kit.Struct):
    fatigue: Level
    burden: Level
    tags: Tags
    scars: Annotated[list[Scar], kit.shape(maxItems=kit.limits.SCARS)]
    debts: Level


class WorldsTableValues(kit.Struct):
    attention: Level
    doom: Annotated[int, kit.shape(minimum=0, maximum=100)]


WorldsState = kit.State[WorldsCard, WorldsSheet, WorldsTable, WorldsSettings]
Ref = kit.Referee[WorldsCard, WorldsSheet, WorldsTable, WorldsSettings]
