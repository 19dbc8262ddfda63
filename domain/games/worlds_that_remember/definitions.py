"""The Conditions that a table has: the six built in, and those that it defines."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated

from domain import kit
from . import cards
from .cards import ConditionDefinition, WorldsDesign, WorldsEffect
from .starters import BUILT_IN_CONDITIONS
from .state import Ref, WorldsState


class ConditionDefined(kit.ConditionDefined):
    """The table defined a Condition, for the cards of it that are gained from here on."""

    definition: ConditionDefinition


class DefinitionPassedOver(kit.Fact):
    """A deck defined a Condition that the table has in other words, and the table's stands."""

    stored_as = "DefinitionPassedOver"

    condition: str
    name: str


def definitions(state: WorldsState) -> dict[str, ConditionDefinition]:
    return state.table.defined_conditions | BUILT_IN_CONDITIONS


def definition_of(state: WorldsState, condition: str) -> ConditionDefinition:
    known = definitions(state)
    if condition not in known:
        raise kit.unknown_condition(condition, known)
    return known[condition]


def require_defined(
    state: WorldsState, effects: Iterable[WorldsEffect], coming: Collection[str] = ()
) -> None:
    """Refuse effects that name an unknown Condition now, so that they cannot halt play later."""
    for effect in effects:
        for condition in effect.conditions:
            if condition not in coming:
                definition_of(state, condition)


def define_from_deck(ref: Ref, designs: Sequence[WorldsDesign]) -> None:
    """A player can bring a deck, so a deck adds to the table's Conditions and never changes one."""
    rows = {design.slug: ConditionDefinition.of(design) for design in designs if design.is_condition}
    require_defined(ref.state, (e for design in designs for e in design.effects + design.on_ready), rows)
    for condition, definition in rows.items():
        known = definitions(ref.state).get(condition)
        if known is None:
            kit.define_condition(ref, condition, definition, BUILT_IN_CONDITIONS, "WR-1")
        elif known != definition:
            ref.record(DefinitionPassedOver(condition, known.name), rules="WR-1")


class DefineCondition(kit.Command, kw_only=True):
    """Define a Condition of the table's own, or define one anew. Cards already gained keep their text."""

    verb = "define-condition"
    sender = "gm"
    needs_session = False
    public_fields = (
        "name",
        "id",
        "text",
        "harm",
        "on_ready",
        "then_discard",
        "playable",
        "pressure",
        "downtime_removes",
        "each_session",
        "attention_at",
    )

    name: kit.Name
    id: Annotated[kit.Slug, kit.shape("Made from the name, if left out.")] | None = None
    text: kit.Text = ""
    harm: cards.Harm = False
    on_ready: cards.OnReady = []
    then_discard: cards.ThenDiscard = False
    playable: cards.Playable = False
    pressure: cards.Pressures = []
    downtime_removes: cards.DowntimeRemoves = True
    each_session: cards.EachSession = False
    attention_at: cards.AttentionAt | None = None

    def decide(self, ref: Ref) -> None:
        condition = self.id or kit.id_for(self.name, kit.condition_names(ref.game, ref.table))
        # Its effects may name the Condition itself, which the table did not have to look up.
        itself = kit.Names({condition: self.name})
        known = definitions(ref.state)
        definition = kit.with_references_replaced(
            ConditionDefinition.of(self),
            lambda named: named.typed if named.typed in known else itself.find(named.typed) or named.typed,
        )
        require_defined(ref.state, definition.on_ready, [condition])
        kit.define_condition(ref, condition, definition, BUILT_IN_CONDITIONS, "WR-1")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        example = cls(name="Feverish", harm=True, on_ready=[WorldsEffect(fatigue=1)], then_discard=True)
        asks = ["name", "text", "harm", "on_ready", "then_discard", "pressure", "downtime_removes"]
        yield kit.Offer("Define a Condition", example, asks=asks)
