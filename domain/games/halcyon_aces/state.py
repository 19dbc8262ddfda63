"""The sheets, the table and the settings of Halcyon Aces."""

from typing import Annotated, Literal, get_args

from domain import kit

DECK, DRAWN, FATIGUE = "deck", "drawn", "fatigue"
ACTIONS_A_TURN = 3

Stat = Literal["body", "heart", "mind", "spirit"]
Perk = Literal["second-wind", "iron-will", "resonant-soul", "efficient-fighter", "arcane-battery"]
StarSign = Literal["comet"]
Defence = Literal["guard", "resolve"]
Purpose = Literal["check", "strike", "technique", "active-guard", "initiative"]
Benefit = Literal["effect", "damage"]

STATS: tuple[Stat, ...] = get_args(Stat)

Rating = Annotated[int, kit.shape(minimum=1, maximum=5)]
Score = Annotated[int, kit.shape(minimum=0, maximum=1_000)]
MaxVitality = Annotated[int, kit.shape("Maximum Vitality.", minimum=1, maximum=100_000)]
Modifier = Annotated[int, kit.shape(minimum=-1_000, maximum=1_000)]
Actions = Annotated[int, kit.shape("Actions a turn.", minimum=1, maximum=20)]
Difficulty = Annotated[int, kit.shape("The DC: the least EV that succeeds.", minimum=0, maximum=1_000)]


class Stats(kit.Struct, frozen=True):
    body: Rating
    heart: Rating
    mind: Rating
    spirit: Rating

    def of(self, stat: Stat) -> int:
        rating: int = getattr(self, stat)
        return rating

    @property
    def highest(self) -> int:
        return max(map(self.of, STATS))


class Weapon(kit.Struct, frozen=True):
    """What a Strike is made with."""

    name: kit.Name = "Weapon"
    bonus: Annotated[Modifier, kit.shape("Added to the damage of a hit.")] = 0
    stat: Annotated[Literal["body", "mind"], kit.shape("Body for melee, Mind for ranged.")] = "body"
    against: Defence = "guard"


class Technique(kit.Struct, frozen=True, kw_only=True):
    """A special move. Its effect is `text`, which the table carries out."""

    id: Annotated[kit.Slug, kit.shape("Made from the name, if left out.")] | None = None
    name: kit.Name
    affinity: Annotated[Stat, kit.shape("The stat that it checks.")]
    actions: Annotated[int, kit.shape("Its cost in combat.", minimum=1, maximum=3)] = 1
    against: Defence | Difficulty = "guard"
    bonus_damage: Score = 0
    text: kit.Text = ""


class Sheet(kit.Struct, kw_only=True):
    stats: Stats
    vitality: int
    max_vitality: int
    guard: int
    resolve: int
    weapon: Weapon | None = None
    techniques: list[Technique] = []
    perks: list[Perk] = []
    star_sign: StarSign | None = None
    fixed_value: int | None = None
    actions: int = ACTIONS_A_TURN
    # Full between turns, so that a turn which the GM hands over by a correction has its actions.
    actions_left: int = ACTIONS_A_TURN
    has_struck: bool = False
    reaction_ready: bool = True
    second_wind_ready: bool = True
    short_rest_ready: bool = True

    @property
    def broken(self) -> bool:
        return self.vitality == 0


class Check(kit.Struct, frozen=True, kw_only=True):
    """A draw and what rides on it, fixed before any card is seen. `rating` is that of the stat."""

    purpose: Purpose
    stat: Stat
    rating: int
    modifiers: list[kit.BreakdownPart]
    against: Defence | int | None = None
    target: str | None = None
    weapon: Weapon | None = None
    technique: Technique | None = None
    first_strike: bool = False
    description: str = ""

    @property
    def is_attack(self) -> bool:
        return isinstance(self.against, str)


class Result(kit.Struct, frozen=True, kw_only=True):
    """What a draw came to. An empty deck gives no `value`; `takes` is what a Technique gets on a hit."""

    value: int | None = None
    breakdown: list[kit.BreakdownPart] = []
    card: kit.CardName | None = None
    critical: bool = False
    takes: list[Benefit] = []


class Attack(kit.Struct, kw_only=True):
    """An attack that is not yet settled. Its card and its defence may come in either order."""

    attacker: str
    target: str
    check: Check
    awaits_defence: bool
    result: Result | None = None
    active_guard: Result | None = None


class Initiative(kit.Struct, frozen=True):
    """A combatant's claim to a place in the order. A fixed value has no suit, and an empty deck no value."""

    value: int | None
    suit: kit.Suit | None


class Table(kit.Struct):
    order: list[str] = []
    turn: str | None = None
    round: int = 0
    initiative: dict[str, Initiative] = {}
    # Everyone who has been in this combat, whether or not they still are.
    fought: list[str] = []
    # By character, the checks that wait for a card to be played.
    checks: dict[str, Check] = {}
    attack: Attack | None = None


class HalcyonSettings(kit.Settings, kw_only=True):
    critical_on: Annotated[
        Literal["resonant-ace", "ace", "never"],
        kit.shape("Which card makes a Strike critical.", title="A Strike is critical on"),
    ] = "resonant-ace"
    breather_returns: Annotated[
        Literal["all", "half"],
        kit.shape("How much of the fatigue pile a Breather returns.", title="A Breather returns"),
    ] = "all"
    short_rest_heals: Annotated[
        int,
        kit.shape(
            "The percentage of maximum Vitality that a Short Rest heals.",
            title="A Short Rest heals (%)",
            minimum=0,
            maximum=100,
        ),
    ] = 50
    resonant_soul: Annotated[
        Literal["keeps-card", "cycles-only"],
        kit.shape("Whether Resonant Soul also saves the played card.", title="Resonant Soul"),
    ] = "keeps-card"


class SheetValues(kit.Struct):
    vitality: Annotated[int, kit.shape(minimum=0, maximum=100_000)]
    max_vitality: MaxVitality
    guard: Score
    resolve: Score
    actions_left: Annotated[int, kit.shape(minimum=0, maximum=20)]
    has_struck: bool
    reaction_ready: bool
    second_wind_ready: bool
    short_rest_ready: bool


class TableValues(kit.Struct):
    order: Annotated[list[kit.CharacterId], kit.shape("The same combatants, in another order.")]
    turn: kit.CharacterId
    round: Annotated[int, kit.shape(minimum=1)]


HalcyonState = kit.State[kit.PlayingCard, Sheet, Table, HalcyonSettings]
Ref = kit.Referee[kit.PlayingCard, Sheet, Table, HalcyonSettings]


def is_enemy(state: HalcyonState, character: str) -> bool:
    return state.character(character).owner == kit.GM
