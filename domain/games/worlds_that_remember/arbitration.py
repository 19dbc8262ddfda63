"""What the record's keeper enters for the world: the effects of outcomes, and World Arbitration."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, get_args

from domain import kit
from .afflictions import among_causes
from .cards import WorldsEffect
from .consequences import Consequences
from .definitions import require_defined
from .state import Ref, WorldsState

ON_THE_PARTY = ("attention", "doom")


class EffectsApplied(kit.Fact):
    """An outcome or the world had effects. The events after this one carry them out."""

    stored_as = "EffectsApplied"

    cause: str
    source: str
    effects: list[WorldsEffect]


class WorldArbitrated(kit.Fact):
    """The table ruled on something unclear. The events after this one carry out its effects."""

    stored_as = "WorldArbitrated"
    version = 2
    prose_fields = ("question", "ruling")

    question: str
    ruling: str
    effects: list[WorldsEffect]


class _WorldCommand(kit.Command, kw_only=True):
    sender = "gm"
    public_fields: ClassVar[tuple[str, ...]] = ("character",)

    character: (
        Annotated[kit.CharacterId, kit.shape("Whom the effects befall, if not only the party.")] | None
    ) = None

    def subject(self) -> str | None:
        return self.character

    def _carry_out(
        self, ref: Ref, fact: kit.Fact, effects: Sequence[WorldsEffect], cause: str, source: str, rule: str
    ) -> None:
        names = {name for name, _ in kit.steps(effects)}
        if self.character is None and names - set(ON_THE_PARTY):
            raise kit.Invalid({"/character": "Say whom these effects befall."})
        require_defined(ref.state, effects)
        if "remove_condition" in names and cause not in get_args(kit.RemovalCause):
            detail = "Only a card, a Tag, a relic or the world removes a Condition outside Downtime."
            raise kit.Refusal("no-such-cause", detail, "WR-8")
        ref.record(fact, self.character, rules=rule)
        consequences = Consequences(ref)
        consequences.apply(self.character, effects, cause, source, rule)
        if self.character is not None:
            consequences.hand_of(self.character).refill()


def _whom(seen: WorldsState) -> tuple[str | None, dict[str, kit.Choice]]:
    characters = seen.in_play
    return (
        (characters[0], {"character": kit.among_characters(seen, characters)}) if characters else (None, {})
    )


class ApplyEffects(_WorldCommand, kw_only=True):
    """Carry out effects that the table reads from a roll, from Exposure or from the world."""

    verb = "apply-effects"
    is_upkeep = True
    public_fields = ("effects", "cause", "source")

    effects: Annotated[list[WorldsEffect], kit.shape(minItems=1)]
    cause: kit.GainCause = "world"
    source: Annotated[kit.Name, kit.shape("What does it, in a few words.")] | None = None

    def decide(self, ref: Ref) -> None:
        if not any(kit.steps(self.effects)):
            raise kit.Invalid({"/effects": "Name at least one effect."})
        fact = EffectsApplied(self.cause, self.source or "", self.effects)
        self._carry_out(ref, fact, self.effects, self.cause, self.source or self.cause.capitalize(), "WR-6")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        character, choices = _whom(seen)
        example = cls(character=character, effects=[WorldsEffect(attention=1)])
        choices["cause"] = among_causes(get_args(kit.GainCause))
        yield kit.Offer("Apply effects", example, choices, ["effects", "source"])


class Arbitrate(_WorldCommand, kw_only=True):
    """Record a World Arbitration: what was unclear, what the table ruled, and what follows."""

    verb = "arbitrate"
    public_fields = ("question", "ruling", "effects")

    question: kit.Statement
    ruling: kit.Statement
    effects: list[WorldsEffect] = []

    def decide(self, ref: Ref) -> None:
        fact = WorldArbitrated(self.question, self.ruling, self.effects)
        self._carry_out(ref, fact, self.effects, "world", "World Arbitration", "WR-9")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        character, choices = _whom(seen)
        example = cls(character=character, question="What is unclear?", ruling="What the table decided.")
        yield kit.Offer("Arbitrate", example, choices, ["question", "ruling", "effects"])
