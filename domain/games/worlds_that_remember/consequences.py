"""What befalls a character. Conditions, effects and Trauma Checks can each lead to the others."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict

from domain import kit
from . import scars, tracks, world
from .cards import ConditionCard, WorldsEffect
from .definitions import definition_of
from .hands import Hand
from .state import READY, SPENT, Ref, WorldsState
from .tags import give_tag

# An effect that may call for a Trauma Check counts as this many steps, since a real table has to
# roll each check and report it.
_TRAUMA_STEPS = 10


class ConditionGained(kit.ConditionGained):
    """A character gained a Condition: their `number`th of its kind."""

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        super().evolve(state, event)
        gained = state.sheet(event.character).scene.gained
        if state.table.scene is not None and self.condition not in gained:
            gained.append(self.condition)


class Consequences(kit.Conditions[ConditionCard]):
    ref: Ref
    records = (*kit.Conditions.records, kit.CardsDiscarded, kit.EffectSkipped)
    kind = ConditionCard
    hand = READY
    gain_rules = ("WR-1", "WR-6", "WR-7")
    trigger_rules = "WR-2"
    removal_rules = "WR-8"

    def hand_of(self, character: str) -> Hand:
        return Hand(self.ref, character, self)

    def new_card(self, condition: str, card: str) -> ConditionCard:
        return ConditionCard(id=card, condition=condition, **asdict(definition_of(self.ref.state, condition)))

    def steps_in(self, card: ConditionCard) -> int:
        traumatic = ("trauma_check", "gain_condition", "gain_ready_condition")
        return sum(
            value if effect == "ready" else _TRAUMA_STEPS if effect in traumatic else 1
            for effect, value in kit.steps(card.on_ready)
        )

    def take_effect(self, character: str, card: ConditionCard) -> None:
        self.apply(character, card.on_ready, "card", card.name, "WR-3")
        if card.then_discard and self.in_hand(character, card):
            discard = self.ref.move(character, READY, SPENT, [card])
            self.ref.record(kit.CardsDiscarded("triggered", payment=False), character, discard, rules="WR-2")

    def suffer(
        self, character: str, condition: str, cause: str, ready: bool = False, source: str = ""
    ) -> None:
        """Gain a Condition or, if it is not the Scene's first harm, make a Trauma Check in its place."""
        state = self.ref.state
        harmed = any(definition_of(state, earlier).harm for earlier in state.sheet(character).scene.gained)
        if definition_of(state, condition).harm and harmed:
            self.check_trauma(character, "more harm in one Scene", cause, condition, ready, source)
        else:
            self.gain(character, condition, cause, ready, source)

    def check_trauma(
        self,
        character: str,
        reason: str,
        cause: str,
        condition: str = "wounded",
        ready: bool = False,
        source: str = "",
    ) -> None:
        ref, rules = self.ref, ("WR-17", "WR-18")
        (result,) = ref.dealer.roll(character, [scars.TRAUMA_SIDES], "Trauma Check", rules, key="trauma")
        held = any(card.condition == condition for card in self.held(character))
        scarred = result <= scars.HIGHEST_SCAR or held
        name = definition_of(ref.state, condition).name
        fact = scars.TraumaChecked(reason, result, condition, name, held, "scar" if scarred else "condition")
        ref.record(fact, character, rules=rules)
        with kit.skipped_if_no_room(
            ref, character, "scar" if scarred else "gain_condition", "a Trauma Check", rules
        ):
            if scarred:
                scars.give_scar(ref, character, None, "Trauma Check")
            else:
                self.gain(character, condition, cause, ready, source)

    def apply(
        self, character: str | None, effects: Sequence[WorldsEffect], cause: str, source: str, rule: str
    ) -> None:
        """Carry out effects. With no character, they may only be those on the whole party."""
        ref = self.ref
        ways: dict[str, Callable[[Any], object]] = {
            "attention": lambda amount: world.change_attention(
                ref, character, amount, source, (rule, "WR-22")
            ),
            "doom": lambda amount: world.advance_doom(ref, amount, source),
        }
        ways |= self._ways_on(character, cause, source, rule) if character else {}
        for effect, value in kit.steps(effects):
            with kit.skipped_if_no_room(ref, character, effect, source, rule):
                ways[effect](value)

    def _ways_on(self, who: str, cause: str, source: str, rule: str) -> dict[str, Callable[[Any], object]]:
        ref = self.ref

        def scar(name: str | bool) -> None:
            if name:
                scars.give_scar(ref, who, None if name is True else name, source)

        def trauma_check(due: bool) -> None:
            if due:
                self.check_trauma(who, source, cause)

        def no_support(barred: bool) -> None:
            if barred and not ref.sheet(who).scene.no_support:
                ref.record(tracks.SupportBarred(source), who, rules=rule)

        return {
            "fatigue": lambda amount: tracks.change_fatigue(ref, who, amount, source, rule),
            "debt": lambda amount: tracks.change_debts(ref, who, amount, source, rule),
            "next_roll_die": lambda die: tracks.add_next_roll_die(ref, who, die, source, rule),
            "tag": lambda tag: give_tag(ref, who, tag, source, rule),
            "scene_tag": lambda tag: give_tag(ref, who, tag, source, rule, for_scene=True),
            "scar": scar,
            "trauma_check": trauma_check,
            "no_support": no_support,
            "ready": self.hand_of(who).ready,
            "discard": lambda count: self.hand_of(who).demand_discards(count, source),
            "ready_condition": self.hand_of(who).ready_condition,
            "gain_ready_condition": lambda condition: self.suffer(who, condition, cause, ready=True),
            "gain_condition": lambda condition: self.suffer(who, condition, cause),
            "remove_condition": lambda condition: self.remove_one(who, condition, cause, source),
        }
