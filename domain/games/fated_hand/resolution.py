"""Open actions are resolved, newest first."""

from typing import Annotated, Literal

from domain import kit
from .active_pile import end_effect
from .attributes import current, parts_of
from .cards import Attribute
from .declaration import PARTING_BLOWS
from .effects import carry_out
from .health import HEALTH
from .state import Action, FatedState, OpenAction, Ref
from .timing import opponents, require_no_demand, skills_held

Outcome = Literal["succeeded", "failed", "interrupted"]


class Reading(kit.Struct, frozen=True):
    """A Current Attribute as an action resolved: against a Challenge's `target`, or else as damage."""

    attribute: Attribute
    value: int
    breakdown: list[kit.BreakdownPart]
    target: int | None


class ActionResolved(kit.Fact, kw_only=True):
    """The action that was `declared` at that position is over. `reason` says what interrupted it."""

    stored_as = "ActionResolved"
    version = 2
    prose_fields = ("action/name", "reason")
    copied_prose = ("action/name",)

    declared: int
    action: Action
    outcome: Outcome
    challenge: Reading | None = None
    damage: Reading | None = None
    reason: str = ""

    def prose_paths(self, verb: str) -> list[str]:
        return ["action/name"] * self.action.is_described + ["reason"] * (verb == "interrupt")

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.open_actions.remove(state.table.open_action(self.declared))
        if self.outcome == "succeeded" and self.action.movement:
            character = state.character(event.character)
            character.sheet.band = self.action.movement.to
            character.caused("band", event.position, afresh=True)


def newest_action(ref: Ref, character: str | None = None) -> OpenAction:
    """The newest open action, or the newest of one character's."""
    for action in reversed(ref.table.open_actions):
        if character in (None, action.character):
            return action
    whose = f"{ref.name(character)} has no" if character else "There is no"
    raise kit.Refusal("no-open-action", f"{whose} open action.", "FH-14")


def might_react(state: FatedState, action: OpenAction) -> list[str]:
    """The opponents who hold any Skill card and have not passed. To ask which cards would give Hands away."""
    return [
        opponent
        for opponent in opponents(state, action.character)
        if skills_held(state, opponent) and state.owner(opponent) not in action.passed
    ]


def interrupt(ref: Ref, action: OpenAction, reason: str, *rules: str) -> None:
    fact = ActionResolved(
        declared=action.position, action=action.action, outcome="interrupted", reason=reason
    )
    _come_to_nothing(ref, action.character, fact, *rules)


def _come_to_nothing(ref: Ref, character: str, fact: ActionResolved, *rules: str) -> None:
    ref.record(fact, character, rules=("FH-11", *rules))
    if fact.action.card:
        end_effect(ref, character, fact.action.card.id)


def _read(state: FatedState, character: str, attribute: Attribute, target: int | None = None) -> Reading:
    return Reading(
        attribute, current(state, character, attribute), parts_of(state, character, attribute), target
    )


def _resolve(ref: Ref, opened: OpenAction) -> None:
    actor, action = opened.character, opened.action
    fact = ActionResolved(declared=opened.position, action=action, outcome="succeeded")
    rules = ["FH-14"]
    if challenge := action.challenge:
        fact.challenge = _read(ref.state, actor, challenge.attribute, challenge.target)
        rules += ["FH-19", "FH-29"]
        if fact.challenge.value < challenge.target:
            fact.outcome = "failed"
            _come_to_nothing(ref, actor, fact, *rules)
            return
    if action.ability == PARTING_BLOWS.id:
        fact.damage = _read(ref.state, actor, "might")
    ref.record(fact, actor, rules=rules + ["FH-16"] * bool(action.movement or fact.damage))
    if fact.damage and action.target:
        HEALTH.harm(ref, action.target, fact.damage.value, action.name, "FH-16", by=actor)
    carry_out(ref, action.effects, actor, action.target, action.name, "FH-14")


def conclude(ref: Ref, action: OpenAction) -> None:
    """Resolve the newest action, or interrupt it if its actor has fallen."""
    if ref.sheet(action.character).incapacitated:
        disengage = ["FH-13"] if action.answered_by else []
        interrupt(ref, action, f"{ref.name(action.character)} is incapacitated.", *disengage, "FH-14")
        return
    require_no_demand(ref)
    _resolve(ref, action)


class Resolve(kit.Command):
    """Resolve the newest open action. While an opponent could still react, only the GM may."""

    verb = "resolve"
    public_fields = ("character",)

    character: Annotated[kit.CharacterId, kit.shape("Resolve it only if it is this character's.")] | None = (
        None
    )

    def subject(self) -> str | None:
        return self.character

    def draws_for(self, state: FatedState) -> str:
        actions = state.table.open_actions
        return state.owner(actions[-1].character) if actions else super().draws_for(state)

    def decide(self, ref: Ref) -> None:
        action = newest_action(ref)
        actor = ref.name(action.character)
        if not ref.controls(action.character):
            raise kit.Forbidden(
                f"The newest action is {actor}'s, for them or the GM to resolve.", rule="FH-15"
            )
        if self.character not in (None, action.character):
            raise kit.Refusal("out-of-turn", f"{actor}'s action resolves first.", "FH-14")
        if not ref.is_gm and might_react(ref.state, action):
            detail = "An opponent could still react, so the GM resolves this."
            raise kit.Refusal("reactions-possible", detail, "FH-15")
        conclude(ref, action)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        for newest in seen.table.open_actions[-1:]:
            name = "the action" if newest.action.kind == "act" else newest.action.name
            yield kit.Offer(f"Resolve {name}", cls(newest.character))


class Interrupt(kit.Command):
    """Stop an open action. It has no effect, and what was paid for it stays spent."""

    verb = "interrupt"
    sender = "gm"
    public_fields = ("reason", "character")

    reason: kit.Text = ""
    character: Annotated[kit.CharacterId, kit.shape("Whose action, if not the newest one's.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        action = newest_action(ref, self.character)
        ref.checks_passed()
        interrupt(ref, action, self.reason)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        if seen.table.open_actions:
            yield kit.Offer("Interrupt", cls(), asks=["reason"])
