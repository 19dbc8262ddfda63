"""Skill cards and their strips, Conditions, abilities, and the effects that all three can have."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from domain import kit

Attribute = Literal["might", "agility", "wits", "presence", "essence"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STANDARD_STRIP = [-2, -1, 0, 1, 2]
MOST_CARDS_AT_ONCE = 50

Timing = Annotated[
    Literal["activation", "reaction", "either", "any"],
    kit.shape("On its user's own turn; in answer to another's action; either of those; or at any time."),
]
Exhausts = Annotated[
    Literal["never", "play", "burn", "always"],
    kit.shape("Which uses send it to Exhaust in place of Discard."),
]
Destination = Literal["discard", "exhaust"]
HealthCost = Annotated[int, kit.shape("The health that it costs.", minimum=0, maximum=9_999)]
Modifier = Annotated[int, kit.shape(minimum=-99, maximum=99)]
Points = Annotated[int, kit.shape(minimum=1, maximum=9_999)]
CardCount = Annotated[int, kit.shape(minimum=1, maximum=MOST_CARDS_AT_ONCE)]


class Strip(kit.Struct, frozen=True):
    """A modifier for each Attribute."""

    might: Modifier = 0
    agility: Modifier = 0
    wits: Modifier = 0
    presence: Modifier = 0
    essence: Modifier = 0

    def of(self, attribute: Attribute) -> int:
        modifier: int = getattr(self, attribute)
        return modifier


class SkillEffect(kit.Effect, frozen=True, kw_only=True):
    """One thing that a Skill, an ability or a Condition does."""

    damage: Annotated[Points, kit.shape("The target loses this much health.")] | None = None
    heal: Annotated[Points, kit.shape("The target, or else the user, regains this much health.")] | None = (
        None
    )
    draw: Annotated[CardCount, kit.shape("The user draws this many cards.")] | None = None


Effects = Annotated[list[SkillEffect], kit.shape(maxItems=20)]


class Skill(kit.Card, frozen=True, kw_only=True, tag="skill"):
    """A Skill card. `design` is the id that its copies share."""

    design: str
    text: str
    burn: Strip
    timing: Timing
    ongoing: bool
    exhaust: Exhausts
    cost: int
    effects: list[SkillEffect]
    health_cost: int = 0
    reactive_burn: bool | Destination = False
    grants_reactive_burn: bool | Destination = False

    def goes_to(self, mode: Literal["play", "burn"]) -> Destination:
        return "exhaust" if self.exhaust in (mode, "always") else "discard"


class SkillDesign(kit.Design, kw_only=True):
    """A Skill card as its designer writes it."""

    burn: Annotated[Strip, kit.shape("What Burning it does: +2, +1, 0, -1 and -2, in any order.")] = Strip()
    custom_strip: Annotated[bool, kit.shape("Allow a strip of other values.")] = False
    timing: Timing = "activation"
    ongoing: Annotated[bool, kit.shape("Once Played, it stays in the active pile until it is ended.")] = False
    exhaust: Exhausts = "never"
    cost: Annotated[
        int,
        kit.shape("How many further Skill cards Playing it takes.", minimum=0, maximum=MOST_CARDS_AT_ONCE),
    ] = 0
    effects: Effects = []
    health_cost: HealthCost = 0
    reactive_burn: Annotated[
        bool | Destination,
        kit.shape("It then ends in Discard, unless another pile is named.", title="May be Burned off-turn"),
    ] = False
    grants_reactive_burn: Annotated[
        bool | Destination,
        kit.shape(
            "While it is open or ongoing. They end in Discard, unless another pile is named.",
            title="Lets any card be Burned off-turn",
        ),
    ] = False

    def faults(self) -> dict[str, str]:
        strip = [self.burn.of(attribute) for attribute in ATTRIBUTES]
        if self.custom_strip or sorted(strip) == STANDARD_STRIP:
            return {}
        given = ", ".join(f"{modifier:+}" if modifier else "0" for modifier in strip)
        return {
            "burn": f"A strip has each of +2, +1, 0, -1 and -2 once (FH-17), and this one is {given}. "
            "If that is meant, mark it as a custom strip."
        }

    def printed(self, card: str) -> Skill:
        return Skill(
            id=card,
            name=self.name,
            design=self.slug,
            text=self.text,
            burn=self.burn,
            timing=self.timing,
            ongoing=self.ongoing,
            exhaust=self.exhaust,
            cost=self.cost,
            effects=self.effects,
            health_cost=self.health_cost,
            reactive_burn=self.reactive_burn,
            grants_reactive_burn=self.grants_reactive_burn,
        )


class ConditionCard(kit.Condition, frozen=True, kw_only=True, tag="condition"):
    """A Condition: `on_ready` happens as it enters the Hand, and `while_held` applies while it is there."""

    on_ready: list[SkillEffect]
    while_held: Strip


class ConditionDefinition(kit.Struct, frozen=True, kw_only=True):
    """What every card of one Condition says."""

    name: str
    text: str
    on_ready: list[SkillEffect] = []
    while_held: Strip = Strip()


class Ability(kit.Struct, frozen=True, kw_only=True):
    """Something that equipment or training lets a character do, by Discarding Skill cards."""

    name: kit.Name
    id: Annotated[kit.Slug, kit.shape("Made from the name, if left out.")] | None = None
    text: kit.Text = ""
    cost: Annotated[CardCount, kit.shape("How many Skill cards it takes.")] = 1
    timing: Timing = "activation"
    effects: Effects = []
    health_cost: HealthCost = 0


FatedCard = Skill | ConditionCard


def skills_among(cards: Iterable[kit.Card]) -> list[Skill]:
    return [card for card in cards if isinstance(card, Skill)]
