"""The GM gives, takes away and defines Conditions."""

from typing import Annotated

from domain import kit
from .cards import ConditionCard, ConditionDefinition, Effects, Strip
from .effects import FatedConditions, bar_to_gaining, definitions
from .starters import BUILT_IN_CONDITIONS
from .state import FatedState, Ref
from .timing import is_unit


class ConditionDefined(kit.ConditionDefined):
    """The table defined a Condition, for the cards of it that are gained from here on."""

    definition: ConditionDefinition


class GainCondition(kit.CharacterCommand):
    """Shuffle a new Condition card into a character's Deck."""

    verb = "gain-condition"
    is_upkeep = True
    sender = "gm"
    public_fields = ("condition", "cause", "ready", "source")
    prose_fields = ("source",)

    condition: kit.ConditionId
    cause: kit.GainCause
    ready: Annotated[bool, kit.shape("Put it straight into the Hand, where it triggers.")] = False
    source: kit.GainSource = ""

    def decide(self, ref: Ref) -> None:
        if bar := bar_to_gaining(ref.state, self.character, self.condition):
            raise bar
        conditions = FatedConditions(ref)
        conditions.card_to_gain(self.character, self.condition)
        ref.checks_passed(draws=self.ready)
        conditions.gain(self.character, self.condition, self.cause, self.ready, self.source)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if not is_unit(seen, character):
            kinds = kit.among_conditions(definitions(seen))
            example = cls(character, "wounded", "failure")
            yield kit.Offer("Give a Condition", example, {"condition": kinds}, ["cause", "source", "ready"])


class RemoveCondition(kit.CharacterCommand):
    """Trash one of a character's Conditions, wherever it lies."""

    verb = "remove-condition"
    is_upkeep = True
    sender = "gm"
    public_fields = ("cause", "source")
    prose_fields = ("source",)

    card: kit.CardId
    cause: kit.RemovalCause
    source: Annotated[kit.Text, kit.shape("What removes it, such as a hot meal.")] = ""

    def decide(self, ref: Ref) -> None:
        conditions = FatedConditions(ref)
        card = conditions.find(self.character, self.card, "FH-31")
        ref.checks_passed()
        conditions.remove(self.character, card, self.cause, self.source)

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if cards := kit.conditions_of(seen, character, ConditionCard):
            choices = {"card": kit.among_cards(seen, character, cards)}
            yield kit.Offer(
                "Remove a Condition", cls(character, cards[0].id, "world"), choices, ["cause", "source"]
            )


class DefineCondition(kit.Command):
    """Define a Condition, or redefine one of the table's own. Cards already gained keep their text."""

    verb = "define-condition"
    sender = "gm"
    needs_session = False
    public_fields = ("name", "id", "text", "on_ready", "while_held")

    name: kit.Name
    id: Annotated[kit.Slug, kit.shape("Made from the name, if left out.")] | None = None
    text: kit.Text = ""
    on_ready: Annotated[Effects, kit.shape("What happens to its holder each time it enters the Hand.")] = []
    while_held: Annotated[Strip, kit.shape("What it does to Current Attributes from the Hand.")] = Strip()

    def decide(self, ref: Ref) -> None:
        definition = ConditionDefinition(
            name=self.name, text=self.text, on_ready=self.on_ready, while_held=self.while_held
        )
        condition = self.id or kit.id_for(self.name, kit.condition_names(ref.game, ref.table))
        kit.define_condition(ref, condition, definition, BUILT_IN_CONDITIONS, "FH-32")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        example = cls("Dazed", text="Your ears ring.", while_held=Strip(wits=-1))
        yield kit.Offer("Define a Condition", example, asks=["name", "text", "while_held"])
