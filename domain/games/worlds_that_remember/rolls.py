"""Rolling the open action, and what its dice set off."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from domain.campaign.commands import Command, Offer
from domain.campaign.events import Event, Fact
from domain.campaign.state import GM
from domain.cards.card import CardName
from domain.fields import CharacterId, shape
from domain.games.worlds_that_remember.actions import open_action
from domain.games.worlds_that_remember.consequences import Consequences
from domain.games.worlds_that_remember.dice import (
    AXES,
    DANGEROUS,
    FATE_SIDES,
    TRAUMATIC_COST,
    Axis,
    achieves,
    pool_of,
    sides_of,
    tier_of,
)
from domain.games.worlds_that_remember.state import LatestRoll, OpenAction, Ref, Tier, WorldsState
from domain.games.worlds_that_remember.world import change_attention
from domain.refusals import Forbidden


class ReadDie(Struct, frozen=True):
    """One die of a roll. Only the Fate die has no `axis`."""

    die: str
    result: int
    axis: Axis | None
    source: str
    rule: str


class ActionRolled(Fact):
    """An action's dice were read. `aspects` holds the highest die of each axis that had one."""

    card: CardName
    intent: str
    context: list[str]
    fate: int
    tier: Tier
    achieved: bool
    aspects: dict[Axis, int]
    dice: list[ReadDie]

    def evolve(self, state: WorldsState, event: Event) -> None:
        sheet = state.sheet(event.character)
        sheet.next_roll = []
        sheet.scene.latest_roll = LatestRoll(self.tier, "cost" in self.aspects)
        state.table.action = None


class OpportunityNoticed(Fact):
    """A Condition drew the world's eye to an OPPORTUNITY, as it does once in a session."""

    card: CardName
    opportunity: int
    session: int

    def evolve(self, state: WorldsState, event: Event) -> None:
        sheet = state.sheet(event.character)
        sheet.noticed = {card: session for card, session in sheet.noticed.items() if session == self.session}
        sheet.noticed[self.card.id] = self.session


class ActionCancelled(Fact):
    """The open action was called off unrolled. What was played and paid stays Spent."""

    card: CardName

    def evolve(self, state: WorldsState, event: Event) -> None:
        state.table.action = None


class Roll(Command):
    """Roll the Fate die and the Aspect dice of the open action, and read them."""

    verb = "roll"

    character: Annotated[CharacterId, shape("Whose action it is.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def draws_for(self, state: WorldsState) -> str:
        return self.character or (state.table.action.character if state.table.action else GM)

    def decide(self, ref: Ref) -> None:
        action = open_action(ref, "WR-10")
        character, whose = action.character, f"The open action is {ref.name(action.character)}'s to roll."
        ref.require(self.character in (None, character), "WR-10", "not-your-action", whose)
        if not ref.commands(character):
            raise Forbidden(whose, "not-your-character")
        roll = _roll(ref, action)
        ref.record(roll, character, rules=["WR-13", "WR-14", *sorted({d.rule for d in roll.dice[1:]})])
        if roll.tier == "catastrophe":
            change_attention(ref, character, 1, "Catastrophe", "WR-22")
        consequences = Consequences(ref)
        _draw_notice(consequences, character, roll.aspects.get("opportunity", 0))
        if DANGEROUS in roll.context and roll.tier == "catastrophe":
            consequences.check_trauma(character, "a Catastrophe in a dangerous roll", "catastrophe")
        elif DANGEROUS in roll.context and roll.aspects.get("cost") == TRAUMATIC_COST:
            consequences.check_trauma(character, f"COST {TRAUMATIC_COST} in a dangerous roll", "cost")
        consequences.hand_of(character).refill()

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> Iterable[Offer]:
        if (action := seen.table.action) and ref.commands(action.character):
            yield Offer(f"Roll for {action.card.name}", cls(action.character))


def _roll(ref: Ref, action: OpenAction) -> ActionRolled:
    pool = pool_of(ref.state, action)
    sides = [FATE_SIDES, *(sides_of(die.die) for die in pool)]
    fate, *results = ref.dealer.roll(action.character, sides, action.card.name, "WR-10")
    dice = [ReadDie(f"d{FATE_SIDES}", fate, None, "Fate", "WR-13")]
    aspects: dict[Axis, int] = {}
    for die, result in zip(pool, results, strict=True):
        axis = AXES[die.die]
        dice.append(ReadDie(die.die, result, axis, die.source, die.rule))
        aspects[axis] = max(result, aspects.get(axis, 0))
    tier = tier_of(fate)
    return ActionRolled(action.card, action.intent, action.context, fate, tier, achieves(tier), aspects, dice)


def _draw_notice(consequences: Consequences, character: str, opportunity: int) -> None:
    ref = consequences.ref
    session = ref.state.record.sessions
    for card in consequences.held(character):
        high = card.attention_at is not None and opportunity >= card.attention_at
        if high and ref.sheet(character).noticed.get(card.id) != session:
            ref.record(OpportunityNoticed(card.named, opportunity, session), character, rules="WR-3")
            change_attention(ref, character, 1, card.name, ("WR-3", "WR-22"))
