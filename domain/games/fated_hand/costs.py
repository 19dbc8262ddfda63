"""Costs that arise after an action is declared, and the complication when they cannot be paid."""

from collections.abc import Iterable
from typing import Annotated

from domain.campaign.commands import CharacterCommand, Command, Offer
from domain.campaign.events import Event, Fact
from domain.fields import CharacterId, Text, shape
from domain.games.fated_hand.cards import CardCount
from domain.games.fated_hand.commitment import pay, payment_offer, take_payment
from domain.games.fated_hand.declaration import Payment
from domain.games.fated_hand.resolution import interrupt, newest_action
from domain.games.fated_hand.state import FatedState, Ref
from domain.games.fated_hand.timing import require_no_demand, skills_held
from domain.refusals import Refusal


class CostDemanded(Fact):
    """The action that was `declared` at that position needs `count` more Skill cards."""

    declared: int
    count: int
    reason: str

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.open_action(self.declared).demanded = self.count


class ComplicationArose(Fact):
    """A demanded cost of `count` cannot be met from the Skill cards `held`."""

    declared: int
    count: int
    held: int

    def evolve(self, state: FatedState, event: Event) -> None:
        state.table.open_action(self.declared).complication = True


class _DemandClosed(Fact):
    declared: int

    def evolve(self, state: FatedState, event: Event) -> None:
        action = state.table.open_action(self.declared)
        action.demanded, action.complication = 0, False


class CostMet(_DemandClosed):
    """A demanded cost was paid, and the action can go on."""


class ComplicationAdjudicated(_DemandClosed):
    """The GM told what came of an unpayable cost, and whether the action goes on."""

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


class DemandCost(Command):
    """Demand more Skill cards for an open action. If its actor holds too few, that is a complication."""

    verb = "demand-cost"
    sender = "gm"

    count: CardCount = 1
    character: Annotated[CharacterId, shape("Whose action, if not the newest one's.")] | None = None
    reason: Text = ""

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        action = newest_action(ref, self.character)
        require_no_demand(ref)
        ref.record(CostDemanded(action.position, self.count, self.reason), action.character, rules="FH-12")
        notice_complication(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        for actor in dict.fromkeys(action.character for action in seen.table.open_actions):
            yield Offer("Demand a cost", cls(1, actor), asks=["count", "reason"])


class Pay(CharacterCommand):
    """Pay the cost that the GM has demanded."""

    verb = "pay"

    cards: Payment

    def decide(self, ref: Ref) -> None:
        action = ref.table.awaiting_cost
        if action is None or action.character != self.character:
            raise Refusal("nothing-due", f"No cost is demanded of {ref.name(self.character)}.", "FH-12")
        if action.complication:
            require_no_demand(ref)
        payment = take_payment(ref, self.character, self.cards, action.demanded, "FH-12")
        pay(ref, self.character, payment, "a demanded cost", "FH-12")
        ref.record(CostMet(action.position), self.character, rules="FH-12")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> Iterable[Offer]:
        if (action := seen.table.awaiting_cost) and action.character == character:
            payment, payable = payment_offer(seen, character, action.demanded)
            yield Offer("Pay", cls(character, payment), {"cards": payable})


class Adjudicate(Command):
    """Tell what comes of a complication. Any harm or Condition that follows is a command of its own."""

    verb = "adjudicate"
    sender = "gm"

    narration: Text = ""
    proceeds: Annotated[bool, shape("Whether the action stays open. If not, it is interrupted.")] = True
    character: Annotated[CharacterId, shape("Whose complication it is.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        action = ref.table.awaiting_cost
        if action is None or not action.complication or self.character not in (None, action.character):
            raise Refusal("no-complication", "There is no such complication to adjudicate.", "FH-12")
        fact = ComplicationAdjudicated(action.position, self.narration, self.proceeds)
        ref.record(fact, action.character, rules="FH-12")
        if not self.proceeds:
            interrupt(ref, action, "Its cost could not be paid.", "FH-12")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        if seen.table.awaiting_cost:
            yield Offer("Adjudicate: it goes on", cls(), asks=["narration"])
            yield Offer("Adjudicate: it is stopped", cls(proceeds=False), asks=["narration"])
