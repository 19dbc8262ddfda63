"""What the record's keeper enters for the world: the effects of outcomes, and World Arbitration."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, get_args

from domain.campaign.commands import Choice, Command, Offer, among_characters
from domain.campaign.events import Fact
from domain.campaign.state import GM
from domain.fields import CharacterId, Name, Statement, shape
from domain.games.worlds_that_remember.afflictions import among_causes, require_gain_cause
from domain.games.worlds_that_remember.cards import WorldsEffect
from domain.games.worlds_that_remember.consequences import Consequences
from domain.games.worlds_that_remember.definitions import require_defined
from domain.games.worlds_that_remember.state import Ref, WorldsState
from domain.mechanics.conditions import RemovalCause
from domain.mechanics.effects import steps
from domain.refusals import Invalid

EffectCause = Literal[
    "cost", "failure", "exposure", "catastrophe", "world", "success", "card", "tag", "relic"
]
ON_THE_PARTY = ("attention", "doom")


class EffectsApplied(Fact):
    """An outcome or the world had effects. The events after this one carry them out."""

    cause: str
    source: str
    effects: list[WorldsEffect]


class WorldArbitrated(Fact):
    """The table ruled on something unclear. The events after this one carry out its effects."""

    question: str
    ruling: str
    effects: list[WorldsEffect]


class _WorldCommand(Command, kw_only=True):
    sender = "gm"

    character: Annotated[CharacterId, shape("Whom the effects befall, if not only the party.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def _carry_out(
        self, ref: Ref, fact: Fact, effects: Sequence[WorldsEffect], cause: str, source: str, rule: str
    ) -> None:
        names = {name for name, _ in steps(effects)}
        if self.character is None and (personal := sorted(names - set(ON_THE_PARTY))):
            raise Invalid({"/character": f"Say whom these effects befall: {', '.join(personal)}."})
        require_defined(ref.state, effects)
        if "gain_condition" in names and cause != "card":
            require_gain_cause(ref, self.character or GM, cause)
        ref.require(
            "remove_condition" not in names or cause in get_args(RemovalCause),
            "WR-8",
            "no-such-cause",
            "Only a card, a Tag, a relic or the world removes a Condition outside Downtime.",
        )
        ref.record(fact, self.character, rules=rule)
        consequences = Consequences(ref)
        consequences.apply(self.character, effects, cause, source, rule)
        if self.character is not None:
            consequences.hand_of(self.character).refill()


def _whom(seen: WorldsState) -> tuple[str | None, dict[str, Choice]]:
    characters = list(seen.play.characters)
    return (characters[0], {"character": among_characters(seen, characters)}) if characters else (None, {})


class ApplyEffects(_WorldCommand, kw_only=True):
    """Carry out effects that the table reads from a roll, from Exposure or from the world."""

    verb = "apply-effects"

    effects: Annotated[list[WorldsEffect], shape(minItems=1)]
    cause: EffectCause = "world"
    source: Annotated[Name, shape("What does it, in a few words.")] | None = None

    def decide(self, ref: Ref) -> None:
        if not any(steps(self.effects)):
            raise Invalid({"/effects": "Name at least one effect."})
        fact = EffectsApplied(self.cause, self.source or "", self.effects)
        self._carry_out(ref, fact, self.effects, self.cause, self.source or self.cause.capitalize(), "WR-6")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> Iterable[Offer]:
        character, choices = _whom(seen)
        example = cls(character=character, effects=[WorldsEffect(attention=1)])
        choices["cause"] = among_causes(get_args(EffectCause))
        yield Offer("Apply effects", example, choices, ["effects", "source"])


class Arbitrate(_WorldCommand, kw_only=True):
    """Record a World Arbitration: what was unclear, what the table ruled, and what follows."""

    verb = "arbitrate"

    question: Statement
    ruling: Statement
    effects: list[WorldsEffect] = []

    def decide(self, ref: Ref) -> None:
        fact = WorldArbitrated(self.question, self.ruling, self.effects)
        self._carry_out(ref, fact, self.effects, "world", "World Arbitration", "WR-9")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> Iterable[Offer]:
        character, choices = _whom(seen)
        example = cls(character=character, question="What is unclear?", ruling="What the table decided.")
        yield Offer("Arbitrate", example, choices, ["question", "ruling", "effects"])
