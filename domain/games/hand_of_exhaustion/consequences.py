"""What the Guide makes of a failed test."""

from typing import Literal

from domain import kit
from .exhaustion import count_colours
from .flips import awaits, value_of
from .state import EXHAUSTION, Ref, State


class ConditionGained(kit.ConditionGained, kw_only=True):
    """A failed test put its best card into the hand. `condition` is `physical` or `mental`, by its colour."""

    prose_fields = ("description",)

    description: str

    def evolve(self, state: State, event: kit.Event) -> None:
        state.character(event.character).gained[self.condition] = self.number
        del state.table.tests[event.character or ""]


class TwistGiven(kit.Fact):
    """A failed test lost its goal, and changed the situation."""

    stored_as = "TwistGiven"
    version = 2
    prose_fields = ("description",)

    description: str

    def evolve(self, state: State, event: kit.Event) -> None:
        del state.table.tests[event.character or ""]


class TestCancelled(kit.Fact):
    """An open test was dropped, and its flip discarded."""

    stored_as = "TestCancelled"

    def evolve(self, state: State, event: kit.Event) -> None:
        del state.table.tests[event.character or ""]


def cancel_test(ref: Ref, character: str, *rules: str) -> None:
    ref.record(TestCancelled(), character, ref.move_all(character, "flip", "discard"), rules=rules)


class Consequence(kit.CharacterCommand):
    """Answer a failed test with a condition or a twist."""

    verb = "consequence"
    sender = "gm"
    public_fields = ("kind", "description")

    kind: Literal["condition", "twist"]
    description: kit.Text = ""

    def decide(self, ref: Ref) -> None:
        who = self.character
        if not awaits(ref.state, who, "consequence"):
            detail = f"{ref.name(who)} has no failed test that waits for a consequence."
            raise kit.Refusal("no-failed-test", detail, "HE-6")
        if self.kind == "twist":
            ref.record(TwistGiven(self.description), who, ref.move_all(who, "flip", "discard"), rules="HE-6")
            return
        flip = ref.state.pile(who, "flip")
        card = max(flip, key=value_of)
        kept = ref.move(who, "flip", "hand", [card])
        spent = ref.move(who, "flip", "discard", [other for other in flip if other != card])
        condition = EXHAUSTION[card.colour]
        number = ref.state.character(who).gained.get(condition, 0) + 1
        fact = ConditionGained(
            card.named, condition, number, "test", ready=True, description=self.description
        )
        ref.record(fact, who, kept, spent, rules="HE-6")
        count_colours(ref, who)

    @classmethod
    def offers_for(cls, seen: State, character: str) -> kit.Offers:
        if awaits(seen, character, "consequence"):
            yield kit.Offer("Give a condition", cls(character, "condition"), asks=["description"])
            yield kit.Offer("Give a twist", cls(character, "twist"), asks=["description"])
