"""Action cards, Condition cards, and the one design that a deck list writes both in."""

from typing import Annotated, Literal

from domain import kit

AspectDie = Literal["d4", "d6", "d8", "d10", "d12"]
Change = Annotated[int, kit.shape(minimum=-100, maximum=100)]
Step = Annotated[int, kit.shape(minimum=1, maximum=20)]


class WorldsEffect(kit.Effect, frozen=True, kw_only=True):
    """One thing that a card, a roll's outcome or the world does."""

    fatigue: Annotated[Change, kit.shape("Gain this much Fatigue, or shed it down to the Burden.")] | None = (
        None
    )
    attention: Annotated[Change, kit.shape("Add this to the party's Attention.")] | None = None
    doom: Annotated[Step, kit.shape("Advance Doom by this many segments.")] | None = None
    tag: Annotated[kit.Name, kit.shape("Gain this Tag.")] | None = None
    scene_tag: Annotated[kit.Name, kit.shape("Hold this Tag until the Scene ends.")] | None = None
    scar: (
        Annotated[kit.Name | bool, kit.shape("Gain a Scar: of this name, or one to be named later.")] | None
    ) = None
    trauma_check: Annotated[bool, kit.shape("Make a Trauma Check.")] | None = None
    ready: Annotated[Step, kit.shape("Ready this many more cards.")] | None = None
    next_roll_die: Annotated[AspectDie, kit.shape("Add this die to the character's next roll.")] | None = None
    no_support: Annotated[bool, kit.shape("Give no Support until the Scene ends.")] | None = None
    debt: Annotated[Change, kit.shape("Note this many debts, or strike them off.")] | None = None
    gain_ready_condition: (
        Annotated[kit.ConditionId, kit.shape("Gain this Condition Ready, so that it triggers.")] | None
    ) = None
    ready_condition: (
        Annotated[kit.ConditionId, kit.shape("Ready one card of this Condition, so that it triggers.")] | None
    ) = None
    discard: Annotated[Step, kit.shape("Discard this many Ready cards, of the player's choice.")] | None = (
        None
    )

    @property
    def conditions(self) -> list[str]:
        """The ids of the Conditions that it names."""
        named = (self.gain_condition, self.gain_ready_condition, self.ready_condition, self.remove_condition)
        return [condition for condition in named if condition is not None]


class Pressure(kit.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A die that a Condition adds to rolls for as long as its card is not trashed."""

    context: Annotated[kit.Name, kit.shape("The context of the rolls. Every roll, if left out.")] | None = (
        None
    )
    unless: Annotated[kit.Name, kit.shape("A context that spares the roll.")] | None = None
    die: AspectDie


Harm = Annotated[bool, kit.shape("Whether it counts towards a Trauma Check.")]
OnReady = Annotated[list[WorldsEffect], kit.shape("What it does each time it becomes Ready.")]
ThenDiscard = Annotated[bool, kit.shape("Whether it is discarded once it has triggered.")]
Playable = Annotated[bool, kit.shape("Whether it can be played as an Action.")]
Pressures = Annotated[
    list[Pressure], kit.shape("The dice that it adds to rolls, wherever it lies.", maxItems=10)
]
DowntimeRemoves = Annotated[bool, kit.shape("Whether Downtime can trash it.")]
EachSession = Annotated[bool, kit.shape("Whether it also triggers as each session starts, wherever it lies.")]
AttentionAt = Annotated[
    int,
    kit.shape("A session's first OPPORTUNITY this high or higher adds 1 Attention.", minimum=1, maximum=12),
]


class ConditionDefinition(kit.Struct, frozen=True, kw_only=True):
    """What each card of one Condition says."""

    name: kit.Name
    text: kit.Text = ""
    harm: Harm = False
    on_ready: OnReady = []
    then_discard: ThenDiscard = False
    playable: Playable = False
    pressure: Pressures = []
    downtime_removes: DowntimeRemoves = True
    each_session: EachSession = False
    attention_at: AttentionAt | None = None

    @classmethod
    def of(cls, written: kit.Struct) -> "ConditionDefinition":
        """From anything that has the same fields: a deck's row, or a command."""
        return cls(**{field: getattr(written, field) for field in cls.__struct_fields__})


class ActionCard(kit.Card, frozen=True, kw_only=True, tag="action"):
    text: str = ""
    die: AspectDie | None = None
    effects: list[WorldsEffect] = []


class ConditionCard(kit.Condition, frozen=True, kw_only=True, tag="condition"):
    """It keeps the definition that it was printed from, whatever the table defines later."""

    harm: bool = False
    on_ready: list[WorldsEffect] = []
    then_discard: bool = False
    playable: bool = False
    pressure: list[Pressure] = []
    downtime_removes: bool = True
    each_session: bool = False
    attention_at: int | None = None


WorldsCard = ActionCard | ConditionCard


class WorldsDesign(kit.Design, kw_only=True):
    """An Action card or, with `kind: condition`, a Condition to define for the table, which is not dealt."""

    kind: Literal["action", "condition"] = "action"
    die: Annotated[AspectDie, kit.shape("The die that an Action adds to its roll.")] | None = None
    effects: Annotated[list[WorldsEffect], kit.shape("What an Action does as it is played.")] = []
    harm: Harm = False
    on_ready: OnReady = []
    then_discard: ThenDiscard = False
    playable: Playable = False
    pressure: Pressures = []
    downtime_removes: DowntimeRemoves = True
    each_session: EachSession = False
    attention_at: AttentionAt | None = None

    @property
    def is_condition(self) -> bool:
        return self.kind == "condition"

    def faults(self) -> dict[str, str]:
        if self.is_condition:
            misplaced = {
                "die": "A Condition has no die of its own. Its dice go under pressure.",
                "effects": "A Condition's effects go under on_ready.",
                "copies": "A Condition is defined once. Each gain makes a new card of it.",
            }
        else:
            fault = "Only a Condition has this. Leave it out, or set kind to condition."
            misplaced = {f: fault for f in ConditionDefinition.__struct_fields__ if f not in ("name", "text")}
        blank = WorldsDesign(name=self.name)
        return {f: fault for f, fault in misplaced.items() if getattr(self, f) != getattr(blank, f)}

    def action(self, card: str) -> ActionCard:
        return ActionCard(id=card, name=self.name, text=self.text, die=self.die, effects=self.effects)
