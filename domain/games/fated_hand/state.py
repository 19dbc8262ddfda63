"""A character's sheet, the table, and the settings."""

from typing import Annotated, Literal, get_args

from domain import kit
from . import cards

DECK, HAND, ACTIVE, DISCARD, EXHAUST = "deck", "hand", "active", "discard", "exhaust"
HAND_SIZE = 5
MAX_HEALTH = 10

Band = Literal["engaged", "near", "far"]
BANDS: tuple[Band, ...] = get_args(Band)
Mode = Literal["freeform", "rounds"]
Score = Annotated[int, kit.shape(minimum=0, maximum=999)]
HandSize = Annotated[cards.CardCount, kit.shape("How many cards a refill brings the Hand up to.")]
ReactiveBurn = Annotated[
    bool | cards.Destination,
    kit.shape("Such Burns end in Discard, unless another pile is named.", title="May Burn off-turn"),
]


class Attributes(kit.Struct, frozen=True):
    """A value for each Attribute."""

    might: Score = 0
    agility: Score = 0
    wits: Score = 0
    presence: Score = 0
    essence: Score = 0


class AttributeChanges(kit.Struct, frozen=True):
    """New Base values. An Attribute that is left out stays as it is."""

    might: Score | kit.UnsetType = kit.UNSET
    agility: Score | kit.UnsetType = kit.UNSET
    wits: Score | kit.UnsetType = kit.UNSET
    presence: Score | kit.UnsetType = kit.UNSET
    essence: Score | kit.UnsetType = kit.UNSET


class ActiveBurn(kit.Struct, frozen=True):
    """A card that has been Burning since `position`, and the pile that it ends in."""

    id: str
    name: str
    strip: cards.Strip
    goes_to: cards.Destination
    position: int


class Sheet(kit.Struct, kw_only=True):
    base: Attributes
    health: int
    max_health: int
    band: Band
    abilities: list[cards.Ability]
    # None for a unit, which draws on the GM's Hand.
    hand_size: int | None = None
    reactive_burn: bool | cards.Destination = False
    burns: list[ActiveBurn] = []

    @property
    def incapacitated(self) -> bool:
        return self.health == 0


class Challenge(kit.Struct, frozen=True):
    """The action succeeds only if its actor's Current Attribute reaches the target."""

    attribute: cards.Attribute
    target: Score


class Movement(kit.Struct, frozen=True, rename={"origin": "from"}):
    origin: Band
    to: Band


class Action(kit.Struct, frozen=True, kw_only=True):
    """What a character has declared, with the `card` that it Plays or the `ability` that it uses."""

    kind: Literal["play", "use", "move", "act"]
    name: str
    reaction: bool = False
    card: kit.CardName | None = None
    ability: str | None = None
    target: str | None = None
    challenge: Challenge | None = None
    effects: list[cards.SkillEffect] = []
    movement: Movement | None = None

    @property
    def is_described(self) -> bool:
        """Whether `name` is the player's own description, and not a card's or an ability's."""
        return self.kind == "act"


class OpenAction(kit.Struct):
    """An action that was declared at `position`, and is not yet resolved."""

    position: int
    character: str
    action: Action
    # Who has answered it with Parting Blows.
    answered_by: list[str] = []
    # How many more cards and how much health the GM has demanded, and whether they cannot be paid.
    demanded: int = 0
    demanded_health: int = 0
    complication: bool = False
    # The owners who have passed up their chance to react to it.
    passed: list[str] = []


class Table(kit.Struct):
    mode: Mode = "freeform"
    round: int = 0
    active: str | None = None
    # Whose activations are over in this Round, in order.
    activated: list[str] = []
    # Oldest first.
    open_actions: list[OpenAction] = []
    gm_hand_size: int = HAND_SIZE
    # The owners who have had their opening Hand.
    dealt: list[str] = []
    defined_conditions: dict[str, cards.ConditionDefinition] = {}

    def open_action(self, position: int) -> OpenAction:
        return next(action for action in self.open_actions if action.position == position)

    def clear_passes(self) -> None:
        """Something has changed that an opponent who passed may want to answer."""
        for action in self.open_actions:
            action.passed = []

    @property
    def awaiting_cost(self) -> OpenAction | None:
        return next(
            (action for action in self.open_actions if action.demanded or action.demanded_health), None
        )


class FatedSettings(kit.Settings, kw_only=True):
    """Fated Hand's settings."""

    burn_commits: Annotated[
        bool,
        kit.shape(
            "Whether Burning a card as an action is declared can be its commitment.",
            title="A Burn can commit",
        ),
    ] = True
    recycle_exhausts: Annotated[
        int,
        kit.shape(
            "How many Skill cards are Exhausted when Discard becomes the Deck.",
            title="Cards Exhausted by a recycle",
            minimum=0,
            maximum=3,
        ),
    ] = 1
    conditions: Annotated[bool, kit.shape("Whether characters can gain Conditions.")] = True


class SheetValues(kit.Struct):
    """What a correction may set on a sheet."""

    health: Annotated[int, kit.shape(minimum=0, maximum=9_999)]
    max_health: cards.Points
    band: Band
    base: AttributeChanges


class TableValues(kit.Struct):
    """What a correction may set on the table."""

    mode: Mode
    round: Annotated[int, kit.shape(minimum=1)]
    active: kit.CharacterId | None
    activated: list[kit.CharacterId]


FatedState = kit.State[cards.FatedCard, Sheet, Table, FatedSettings]
Ref = kit.Referee[cards.FatedCard, Sheet, Table, FatedSettings]
