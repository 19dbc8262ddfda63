"""Rolling the open action, and what its dice set off."""

from typing import Annotated

from domain import kit
from .actions import open_action
from .consequences import Consequences
from .dice import AXES, DANGEROUS, FATE_SIDES, TRAUMATIC_COST, Axis, achieves, pool_of, sides_of, tier_of
from .discarding import require_discarded
from .state import LatestRoll, OpenAction, Ref, Tier, WorldsState
from .world import change_attention


class ReadDie(kit.Struct, frozen=True):
    """One die of a roll. Only the Fate die has no `axis`."""

    die: str
    result: int
    axis: Axis | None
    source: str
    rule: str


class ActionRolled(kit.CardFact):
    """An action's dice were read. `aspects` holds the highest die of each axis that had one."""

    stored_as = "ActionRolled"
    version = 2
    prose_fields = ("intent",)

    intent: str
    context: list[str]
    fate: int
    tier: Tier
    achieved: bool
    aspects: dict[Axis, int]
    dice: list[ReadDie]

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        sheet = state.sheet(event.character)
        sheet.next_roll = []
        sheet.scene.latest_roll = LatestRoll(self.tier, "cost" in self.aspects)
        state.table.action = None


class OpportunityNoticed(kit.CardFact):
    """A Condition drew the world's eye to an OPPORTUNITY, as it does once in a session."""

    stored_as = "OpportunityNoticed"

    opportunity: int
    session: int

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        sheet = state.sheet(event.character)
        sheet.noticed = {card: session for card, session in sheet.noticed.items() if session == self.session}
        sheet.noticed[self.card.id] = self.session


class ActionCancelled(kit.CardFact):
    """The open action was called off unrolled. What was played and paid stays Spent."""

    stored_as = "ActionCancelled"

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.action = None


class Roll(kit.Command):
    """Roll the Fate die and the Aspect dice of the open action, and read them."""

    verb = "roll"
    public_fields = ("character",)

    character: Annotated[kit.CharacterId, kit.shape("Whose action it is.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def draws_for(self, state: WorldsState) -> str:
        return self.character or (state.table.action.character if state.table.action else kit.GM)

    def decide(self, ref: Ref) -> None:
        action = open_action(ref, "WR-10")
        character, whose = action.character, f"The open action is {ref.name(action.character)}'s to roll."
        ref.require(self.character in (None, character), "WR-10", "not-your-action", whose)
        if not ref.controls(character):
            raise kit.Forbidden(whose, "not-your-character")
        require_discarded(ref, character)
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
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        if (action := seen.table.action) and ref.controls(action.character):
            yield kit.Offer(f"Roll for {action.card.name}", cls(action.character))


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
