"""Gaining a Condition, and being rid of one outside Downtime."""

from collections.abc import Iterable
from typing import Annotated, get_args

from domain.campaign.commands import CharacterCommand, Choice, Judgement, Offer, Option, among_cards
from domain.fields import CardId, Slug, Text, shape
from domain.games.worlds_that_remember.cards import ConditionCard
from domain.games.worlds_that_remember.consequences import Consequences
from domain.games.worlds_that_remember.definitions import definitions
from domain.games.worlds_that_remember.dice import achieves
from domain.games.worlds_that_remember.state import Ref, WorldsState
from domain.mechanics.conditions import GainCause, RemovalCause, conditions_of
from domain.mechanics.definitions import among_conditions


def gain_causes(state: WorldsState, character: str) -> list[str]:
    """The mechanics that can give a character a Condition now."""
    roll = state.sheet(character).scene.latest_roll
    borne_out = {
        "cost": roll is not None and (roll.had_cost or roll.tier == "costly"),
        "failure": roll is not None and not achieves(roll.tier),
    }
    return [cause for cause in get_args(GainCause) if borne_out.get(cause, True)]


def require_gain_cause(ref: Ref, character: str, cause: str) -> None:
    causes, who = gain_causes(ref.state, character), ref.name(character)
    why_not = {
        "cost": f"{who}'s latest roll in this Scene must have been Costly or had a COST die. ",
        "failure": f"{who}'s latest roll in this Scene must have failed. ",
    }
    ref.require(
        cause in causes,
        "WR-6",
        "no-such-cause",
        f"{why_not.get(cause, '')}A Condition can come now from: {', '.join(causes)}.",
    )


def among_causes(causes: Iterable[str]) -> Choice:
    return Choice([Option(cause, cause.capitalize()) for cause in causes])


class GainCondition(CharacterCommand):
    """Add a Condition's card to a character's deck, for the mechanic that gives it."""

    verb = "gain-condition"

    condition: Annotated[Slug, shape("A built-in Condition, such as wounded, or one of the table's.")]
    cause: GainCause
    ready: Annotated[bool, shape("Whether the effect makes it Ready at once.")] = False

    def decide(self, ref: Ref) -> None:
        require_gain_cause(ref, self.character, self.cause)
        consequences = Consequences(ref)
        consequences.suffer(self.character, self.condition, self.cause, self.ready)
        consequences.hand_of(self.character).refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> Iterable[Offer]:
        choices = {
            "condition": among_conditions(definitions(seen)),
            "cause": among_causes(gain_causes(seen, character)),
            "ready": Choice([Option(False, "It arrives Unready"), Option(True, "It arrives Ready")]),
        }
        yield Offer("Gain a Condition", cls(character, "wounded", "world"), choices)


class RemoveCondition(CharacterCommand):
    """Remove a Condition, wherever it lies, by an effect that says so."""

    verb = "remove-condition"

    card: CardId
    cause: RemovalCause
    source: Annotated[Text, shape("Which card, Tag, relic or world effect does it.")] = ""
    trash: Annotated[bool, shape("False where the effect takes the card away, and does not trash it.")] = True

    def judgement(self) -> Judgement:
        return Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        consequences = Consequences(ref)
        card = consequences.find(self.character, self.card, "WR-8")
        consequences.remove(self.character, card, self.cause, self.source, self.trash)
        consequences.hand_of(self.character).refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> Iterable[Offer]:
        if held := conditions_of(seen, character, ConditionCard):
            choices = {
                "card": among_cards(seen, character, held),
                "cause": among_causes(get_args(RemovalCause)),
            }
            yield Offer("Remove a Condition", cls(character, held[0].id, "world"), choices, ["source"])
