"""The GM gives, takes away and defines Conditions."""

from collections.abc import Iterable
from typing import Annotated, Literal

from domain import limits
from domain.campaign.commands import CharacterCommand, Choice, Command, Offer, Option, among_cards
from domain.campaign.events import Event, Fact
from domain.fields import CardId, Name, Slug, Text, shape, slug_of
from domain.games.fated_hand.cards import ConditionCard, ConditionKind, Effects, Strip
from domain.games.fated_hand.effects import FatedConditions, bar_to_gaining, condition_kinds
from domain.games.fated_hand.starters import BUILT_IN_CONDITIONS
from domain.games.fated_hand.state import FatedState, Ref
from domain.games.fated_hand.timing import is_unit
from domain.mechanics.conditions import conditions_of


class ConditionDefined(Fact):
    """The table has a Condition of its own. Cards already gained keep what they said."""

    condition: str
    definition: ConditionKind

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.defined_conditions[self.condition] = self.definition


class GainCondition(CharacterCommand):
    """Shuffle a new Condition card into a character's Deck."""

    verb = "gain-condition"
    sender = "gm"

    condition: Slug
    cause: Literal["cost", "failure", "exposure", "catastrophe", "world"]
    ready: Annotated[bool, shape("Put it straight into the Hand, where it triggers.")] = False

    def decide(self, ref: Ref) -> None:
        if bar := bar_to_gaining(ref.state, self.character, self.condition):
            raise bar
        FatedConditions(ref).gain(self.character, self.condition, self.cause, self.ready)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if not is_unit(seen, character):
            kinds = Choice([Option(key, kind.name) for key, kind in condition_kinds(seen).items()])
            example = cls(character, "wounded", "failure")
            yield Offer("Give a Condition", example, {"condition": kinds}, ["cause", "ready"])


class RemoveCondition(CharacterCommand):
    """Trash one of a character's Conditions, wherever it lies."""

    verb = "remove-condition"
    sender = "gm"

    card: CardId
    cause: Literal["card", "tag", "relic", "world"]
    source: Annotated[Text, shape("What removes it, such as a hot meal.")] = ""

    def decide(self, ref: Ref) -> None:
        conditions = FatedConditions(ref)
        card = conditions.find(self.character, self.card, "FH-31")
        conditions.remove(self.character, card, self.cause, self.source)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if cards := conditions_of(seen, character, ConditionCard):
            choices = {"card": among_cards(seen, character, cards)}
            yield Offer(
                "Remove a Condition", cls(character, cards[0].id, "world"), choices, ["cause", "source"]
            )


class DefineCondition(Command):
    """Define a Condition, or redefine one of the table's own. Its id is a slug of its name."""

    verb = "define-condition"
    sender = "gm"
    needs_session = False

    name: Name
    text: Text = ""
    on_ready: Annotated[Effects, shape("What happens to its holder each time it enters the Hand.")] = []
    while_held: Annotated[Strip, shape("What it does to Current Attributes from the Hand.")] = Strip()

    def decide(self, ref: Ref) -> None:
        condition = slug_of(self.name)
        ref.require(
            condition not in BUILT_IN_CONDITIONS,
            "FH-32",
            "name-taken",
            f"{self.name} is built in. Give yours another name.",
        )
        ref.require(
            len(ref.table.defined_conditions.keys() | {condition}) <= limits.LIST_ITEMS,
            None,
            "too-many-conditions",
            f"A table defines at most {limits.LIST_ITEMS} Conditions.",
        )
        kind = ConditionKind(
            name=self.name, text=self.text, on_ready=self.on_ready, while_held=self.while_held
        )
        ref.record(ConditionDefined(condition, kind), rules="FH-32")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        example = cls("Dazed", "Your ears ring.", while_held=Strip(wits=-1))
        yield Offer("Define a Condition", example, asks=["name", "text", "while_held"])
