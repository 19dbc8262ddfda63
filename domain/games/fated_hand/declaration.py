"""What the four ways to declare an action have in common."""

from typing import Annotated

from domain import kit
from .cards import Ability, SkillEffect
from .health import require_health_to_spare
from .state import HAND, Action, Challenge, FatedState, OpenAction, Ref
from .timing import opponents

PARTING_BLOWS = Ability(
    id="parting-blows",
    name="Parting Blows",
    text="Strike an opponent who is leaving Engaged, for damage equal to your Current Might.",
    timing="reaction",
)

Payment = Annotated[kit.CardIds, kit.lying_in(HAND), kit.shape("The Skill cards to Discard as payment.")]


class ActionDeclared(kit.Fact):
    """An action is paid for and open. For Parting Blows, `answers` is the position of the move."""

    stored_as = "ActionDeclared"
    version = 2
    prose_fields = ("action/name",)

    action: Action
    answers: int | None

    def prose_paths(self, verb: str) -> list[str]:
        return ["action/name"] * self.action.is_described

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        character = event.character or ""
        if self.answers is not None:
            state.table.open_action(self.answers).answered_by.append(character)
        state.table.clear_passes()
        state.table.open_actions.append(OpenAction(event.position, character, self.action))


class TableRetconned(kit.TableRetconned):
    """By a retcon, these values of the game's table are different."""

    def prose_paths(self, verb: str) -> list[str]:
        actions = enumerate(self.set.get("open_actions", ()))
        return [f"set/open_actions/{n}/action/name" for n, each in actions if each["action"]["kind"] == "act"]


def require_declarable(ref: Ref, character: str, target: str | None = None, health_cost: int = 0) -> None:
    """The last checks of an action, before it is paid for and declared."""
    require_health_to_spare(ref, character, health_cost, "FH-10")
    if target is not None:
        ref.state.character(target)
    if len(ref.table.open_actions) >= kit.limits.LIST_ITEMS:
        detail = f"{kit.limits.LIST_ITEMS} actions are open already. Resolve some first."
        raise kit.Refusal("too-many-actions", detail, "FH-14")


def declare(ref: Ref, character: str, action: Action, *rules: str, answers: int | None = None) -> None:
    ref.record(ActionDeclared(action, answers), character, rules=(*rules, "FH-14"))


def disengaging(state: FatedState, character: str) -> OpenAction | None:
    """The move out of Engaged that a character may answer with Parting Blows, if there is one."""
    for move in state.table.open_actions:
        if (
            (movement := move.action.movement)
            and movement.origin == state.sheet(character).band == "engaged"
            and move.character in opponents(state, character)
            and character not in move.answered_by
        ):
            return move
    return None


class Targets:
    """Whom actions can be aimed at. All the offers of one command share it."""

    def __init__(self, seen: FatedState) -> None:
        self._seen = seen
        everyone = [kit.Option(other, seen.name(other)) for other in seen.in_play]
        self._choice = kit.Choice([*everyone, kit.Option(None, "Nobody")])

    def aim(self, character: str, effects: list[SkillEffect]) -> tuple[str | None, dict[str, kit.Choice]]:
        """A likely target for some effects, and the choice of one if they take any."""
        if all(effect == SkillEffect(draw=effect.draw) for effect in effects):
            return None, {}
        if not any(effect.damage for effect in effects):
            return character, {"target": self._choice}
        foes, newest_first = opponents(self._seen, character), reversed(self._seen.table.open_actions)
        attackers = [action.character for action in newest_first if action.character in foes]
        return next(iter(attackers + foes), None), {"target": self._choice}


class Aimed(kit.CharacterCommand, kw_only=True):
    """The base of an action that has effects."""

    pay: Payment = []
    target: Annotated[kit.CharacterId, kit.shape("Whom its effects fall on.")] | None = None
    challenge: Challenge | None = None

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.STATED if self.challenge else None

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        targets = Targets(seen)
        for character in filter(ref.controls, seen.play.characters):
            yield from cls.aimed_offers(seen, character, targets)

    @classmethod
    def aimed_offers(cls, seen: FatedState, character: str, targets: Targets) -> kit.Offers:
        raise NotImplementedError
