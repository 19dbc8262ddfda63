"""Costs that arise after an action is declared, and the complication when they cannot be paid."""

from typing import Annotated

from domain import kit
from .cards import CardCount
from .commitment import pay, payment_offer, take_payment
from .declaration import Payment
from .resolution import interrupt, newest_action
from .state import FatedState, Ref
from .timing import require_no_demand, skills_held


class CostDemanded(kit.Fact):
    """The action that was `declared` at that position needs `count` more Skill cards."""

    stored_as = "CostDemanded"

    declared: int
    count: int
    reason: str

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.open_action(self.declared).demanded = self.count


class ComplicationArose(kit.Fact):
    """A demanded cost of `count` cannot be met from the Skill cards `held`."""

    stored_as = "ComplicationArose"

    declared: int
    count: int
    held: int

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.open_action(self.declared).complication = True


class _DemandClosed(kit.Fact):
    declared: int

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        action = state.table.open_action(self.declared)
        action.demanded, action.complication = 0, False


class CostMet(_DemandClosed):
    """A demanded cost was paid, and the action can go on."""

    stored_as = "CostMet"


class ComplicationAdjudicated(_DemandClosed):
    """The GM told what came of an unpayable cost, and whether the action goes on."""

    stored_as = "ComplicationAdjudicated"

    narration: str
    proceeds: bool


def notice_complication(ref: Ref) -> None:
    action = ref.table.awaiting_cost
    if (
        action
        and not action.complication
        and (held := skills_held(ref.state, action.character)) < action.demanded
    ):
        ref.record(ComplicationArose(action.position, action.demanded, held), action.character, rules="FH-12")


class DemandCost(kit.Command):
    """Demand more Skill cards for an open action. If its actor holds too few, that is a complication."""

    verb = "demand-cost"
    sender = "gm"

    count: CardCount = 1
    character: Annotated[kit.CharacterId, kit.shape("Whose action, if not the newest one's.")] | None = None
    reason: kit.Text = ""

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        action = newest_action(ref, self.character)
        require_no_demand(ref)
        ref.record(CostDemanded(action.position, self.count, self.reason), action.character, rules="FH-12")
        notice_complication(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        for actor in dict.fromkeys(action.character for action in seen.table.open_actions):
            yield kit.Offer("Demand a cost", cls(1, actor), asks=["count", "reason"])


class Pay(kit.CharacterCommand):
    """Pay the cost that the GM has demanded."""

    verb = "pay"

    cards: Payment

    def decide(self, ref: Ref) -> None:
        action = ref.table.awaiting_cost
        if action is None or action.character != self.character:
            raise kit.Refusal("nothing-due", f"No cost is demanded of {ref.name(self.character)}.", "FH-12")
        if action.complication:
            require_no_demand(ref)
        payment = take_payment(ref, self.character, self.cards, action.demanded, "FH-12")
        pay(ref, self.character, payment, "a demanded cost", "FH-12")
        ref.record(CostMet(action.position), self.character, rules="FH-12")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if (action := seen.table.awaiting_cost) and action.character == character:
            payment, payable = payment_offer(seen, character, action.demanded)
            yield kit.Offer("Pay", cls(character, payment), {"cards": payable})


class Adjudicate(kit.Command):
    """Tell what comes of a complication. Any harm or Condition that follows is a command of its own."""

    verb = "adjudicate"
    sender = "gm"

    narration: kit.Text = ""
    proceeds: Annotated[bool, kit.shape("Whether the action stays open. If not, it is interrupted.")] = True
    character: Annotated[kit.CharacterId, kit.shape("Whose complication it is.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        action = ref.table.awaiting_cost
        if action is None or not action.complication or self.character not in (None, action.character):
            raise kit.Refusal("no-complication", "There is no such complication to adjudicate.", "FH-12")
        fact = ComplicationAdjudicated(action.position, self.narration, self.proceeds)
        ref.record(fact, action.character, rules="FH-12")
        if not self.proceeds:
            interrupt(ref, action, "Its cost could not be paid.", "FH-12")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        if seen.table.awaiting_cost:
            yield kit.Offer("Adjudicate: it goes on", cls(), asks=["narration"])
            yield kit.Offer("Adjudicate: it is stopped", cls(proceeds=False), asks=["narration"])
