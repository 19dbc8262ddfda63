"""Gaining a Condition, and being rid of one outside Downtime."""

from collections.abc import Iterable
from typing import Annotated, get_args

from domain import kit
from .cards import ConditionCard
from .consequences import Consequences
from .definitions import definitions
from .dice import achieves
from .state import Ref, WorldsState


def gain_causes(state: WorldsState, character: str) -> list[str]:
    """The causes for which a player can give their character a Condition now."""
    roll = state.sheet(character).scene.latest_roll
    borne_out = {
        "cost": roll is not None and (roll.had_cost or roll.tier == "costly"),
        "failure": roll is not None and not achieves(roll.tier),
        "success": roll is not None and achieves(roll.tier),
        "other": False,
    }
    return [cause for cause in get_args(kit.GainCause) if borne_out.get(cause, True)]


def require_gain_cause(ref: Ref, character: str, cause: str) -> None:
    """The GM records what the table has decided, and so may give any cause."""
    causes, who = gain_causes(ref.state, character), ref.name(character)
    why_not = {
        "cost": f"{who}'s latest roll in this Scene must have been Costly or had a COST die. ",
        "failure": f"{who}'s latest roll in this Scene must have failed. ",
        "success": f"{who}'s latest roll in this Scene must have succeeded. ",
    }
    if cause not in causes and not ref.is_gm:
        detail = f"{why_not.get(cause, '')}Ask the GM to record it, or give one of: {', '.join(causes)}."
        raise kit.Refusal("no-such-cause", detail, "WR-6")


def among_causes(causes: Iterable[str]) -> kit.Choice:
    return kit.Choice([kit.Option(cause, cause.capitalize()) for cause in causes])


class GainCondition(kit.CharacterCommand):
    """Add a Condition's card to a character's deck, for the mechanic that gives it."""

    verb = "gain-condition"
    is_upkeep = True
    public_fields = ("condition", "cause", "ready", "source")
    prose_fields = ("source",)

    condition: Annotated[kit.ConditionId, kit.shape("A built-in Condition, or one of the table's.")]
    cause: kit.GainCause
    ready: Annotated[bool, kit.shape("Whether the effect makes it Ready at once.")] = False
    source: kit.GainSource = ""

    def decide(self, ref: Ref) -> None:
        require_gain_cause(ref, self.character, self.cause)
        consequences = Consequences(ref)
        consequences.suffer(self.character, self.condition, self.cause, self.ready, self.source)
        consequences.hand_of(self.character).refill()

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        for character in filter(ref.controls, seen.play.characters):
            causes = get_args(kit.GainCause) if ref.is_gm else gain_causes(seen, character)
            choices = {
                "condition": kit.among_conditions(definitions(seen)),
                "cause": among_causes(causes),
                "ready": kit.Choice(
                    [kit.Option(False, "It arrives Unready"), kit.Option(True, "It arrives Ready")]
                ),
            }
            yield kit.Offer("Gain a Condition", cls(character, "wounded", "world"), choices, ["source"])


class RemoveCondition(kit.CharacterCommand):
    """Remove a Condition, wherever it lies, by an effect that says so."""

    verb = "remove-condition"
    is_upkeep = True
    public_fields = ("cause", "source", "trash")
    prose_fields = ("source",)

    card: kit.CardId
    cause: kit.RemovalCause
    source: Annotated[kit.Text, kit.shape("Which card, Tag, relic or world effect does it.")] = ""
    trash: Annotated[bool, kit.shape("Whether the card goes to Trash. If not, it leaves the game.")] = True

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        consequences = Consequences(ref)
        card = consequences.find(self.character, self.card, "WR-8")
        consequences.remove(self.character, card, self.cause, self.source, self.trash)
        consequences.hand_of(self.character).refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        if held := kit.conditions_of(seen, character, ConditionCard):
            choices = {
                "card": kit.among_cards(seen, character, held),
                "cause": among_causes(get_args(kit.RemovalCause)),
            }
            yield kit.Offer("Remove a Condition", cls(character, held[0].id, "world"), choices, ["source"])
