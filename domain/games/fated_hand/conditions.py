"""The GM gives, takes away and defines Conditions."""

from collections.abc import Iterable
from typing import Annotated

from domain.campaign.commands import CharacterCommand, Command, Offer, among_cards
from domain.fields import CardId, Name, Slug, Text, shape, slug_of
from domain.games.fated_hand.cards import ConditionCard, ConditionDefinition, Effects, Strip
from domain.games.fated_hand.effects import FatedConditions, bar_to_gaining, definitions
from domain.games.fated_hand.starters import BUILT_IN_CONDITIONS
from domain.games.fated_hand.state import FatedState, Ref
from domain.games.fated_hand.timing import is_unit
from domain.mechanics import definitions as shared
from domain.mechanics.conditions import GainCause, RemovalCause, conditions_of


class ConditionDefined(shared.ConditionDefined):
    """The table defined a Condition, for the cards of it that are gained from here on."""

    definition: ConditionDefinition


class GainCondition(CharacterCommand):
    """Shuffle a new Condition card into a character's Deck."""

    verb = "gain-condition"
    sender = "gm"

    condition: Slug
    cause: GainCause
    ready: Annotated[bool, shape("Put it straight into the Hand, where it triggers.")] = False

    def decide(self, ref: Ref) -> None:
        if bar := bar_to_gaining(ref.state, self.character, self.condition):
            raise bar
        FatedConditions(ref).gain(self.character, self.condition, self.cause, self.ready)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if not is_unit(seen, character):
            kinds = shared.among_conditions(definitions(seen))
            example = cls(character, "wounded", "failure")
            yield Offer("Give a Condition", example, {"condition": kinds}, ["cause", "ready"])


class RemoveCondition(CharacterCommand):
    """Trash one of a character's Conditions, wherever it lies."""

    verb = "remove-condition"
    sender = "gm"

    card: CardId
    cause: RemovalCause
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
    """Define a Condition, or redefine one of the table's own. Cards already gained keep their text."""

    verb = "define-condition"
    sender = "gm"
    needs_session = False

    name: Name
    id: Annotated[Slug, shape("A slug of the name, if left out.")] | None = None
    text: Text = ""
    on_ready: Annotated[Effects, shape("What happens to its holder each time it enters the Hand.")] = []
    while_held: Annotated[Strip, shape("What it does to Current Attributes from the Hand.")] = Strip()

    def decide(self, ref: Ref) -> None:
        definition = ConditionDefinition(
            name=self.name, text=self.text, on_ready=self.on_ready, while_held=self.while_held
        )
        shared.define(ref, self.id or slug_of(self.name), definition, BUILT_IN_CONDITIONS, "FH-32")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        example = cls("Dazed", text="Your ears ring.", while_held=Strip(wits=-1))
        yield Offer("Define a Condition", example, asks=["name", "text", "while_held"])
