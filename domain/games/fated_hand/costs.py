"""Costs that arise after an action is declared, and the complication when they cannot be paid."""

from typing import Annotated

from domain import kit
from .cards import MOST_CARDS_AT_ONCE, HealthCost
from .commitment import pay, payment_offer, take_payment
from .declaration import Payment
from .health import can_spare, pay_health
from .resolution import interrupt, newest_action
from .state import FatedState, Ref
from .timing import require_no_demand, skills_held


class CostDemanded(kit.Fact):
    """The action that was `declared` at that position needs `count` more Skill cards, and `health`."""

    stored_as = "CostDemanded"
    version = 2
    prose_fields = ("reason",)

    declared: int
    count: int
    reason: str
    health: int = 0

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        action = state.table.open_action(self.declared)
        action.demanded, action.demanded_health = self.count, self.health


class ComplicationArose(kit.Fact):
    """A demanded cost of `count` cannot be met from the Skill cards `held`, or for lack of health.

    `health` is what was demanded, if the actor cannot spare it.
    """

    stored_as = "ComplicationArose"

    declared: int
    count: int
    held: int
    health: int = 0

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.open_action(self.declared).complication = True


class _DemandClosed(kit.Fact):
    declared: int

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        action = state.table.open_action(self.declared)
        action.demanded, action.demanded_health, action.complication = 0, 0, False


class CostMet(_DemandClosed):
    """A demanded cost was paid, and the action can go on."""

    stored_as = "CostMet"


class ComplicationAdjudicated(_DemandClosed):
    """The GM told what came of an unpayable cost, and whether the action goes on."""

    stored_as = "ComplicationAdjudicated"
    version = 2
    prose_fields = ("narration",)

    narration: str
    proceeds: bool


def notice_complication(ref: Ref) -> None:
    action = ref.table.awaiting_cost
    if action is None or action.complication:
        return
    held = skills_held(ref.state, action.character)
    health = 0 if can_spare(ref.state, action.character, action.demanded_health) else action.demanded_health
    if held < action.demanded or health:
        fact = ComplicationArose(action.position, action.demanded, held, health)
        ref.record(fact, action.character, rules="FH-12")


class DemandCost(kit.Command):
    """Demand Skill cards or health for an open action. If its actor cannot pay, that is a complication."""

    verb = "demand-cost"
    sender = "gm"
    public_fields = ("count", "character", "reason", "health")

    count: Annotated[int, kit.shape("How many Skill cards.", minimum=0, maximum=MOST_CARDS_AT_ONCE)] = 1
    character: Annotated[kit.CharacterId, kit.shape("Whose action, if not the newest one's.")] | None = None
    reason: kit.Text = ""
    health: HealthCost = 0

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        if not (self.count or self.health):
            raise kit.Invalid({"/count": "Demand at least one card, or some health."})
        action = newest_action(ref, self.character)
        require_no_demand(ref)
        ref.checks_passed()
        ref.record(
            CostDemanded(action.position, self.count, self.reason, self.health),
            action.character,
            rules="FH-12",
        )
        notice_complication(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        for actor in dict.fromkeys(action.character for action in seen.table.open_actions):
            yield kit.Offer("Demand a cost", cls(1, actor), asks=["count", "health", "reason"])


class Pay(kit.CharacterCommand):
    """Pay the cost that the GM has demanded."""

    verb = "pay"

    cards: Payment = []

    def decide(self, ref: Ref) -> None:
        action = ref.table.awaiting_cost
        if action is None or action.character != self.character:
            raise kit.Refusal("nothing-due", f"No cost is demanded of {ref.name(self.character)}.", "FH-12")
        if action.complication:
            require_no_demand(ref)
        payment = take_payment(ref, self.character, self.cards, action.demanded, "FH-12")
        pay(ref, self.character, payment, "a demanded cost", "FH-12")
        pay_health(ref, self.character, action.demanded_health, "a demanded cost", "FH-12")
        ref.record(CostMet(action.position), self.character, rules="FH-12")

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if (action := seen.table.awaiting_cost) and action.character == character:
            payment, payable = payment_offer(seen, character, action.demanded)
            label = f"Pay {action.demanded_health} health" if action.demanded_health else "Pay"
            yield kit.Offer(label, cls(character, payment), {"cards": payable} if action.demanded else {})


class Adjudicate(kit.Command):
    """Tell what comes of an open action whose cost cannot be paid. Any harm is a command of its own."""

    verb = "adjudicate"
    sender = "gm"
    public_fields = ("narration", "proceeds", "character")

    narration: kit.Text = ""
    proceeds: Annotated[bool, kit.shape("Whether the action stays open. If not, it is interrupted.")] = True
    character: (
        Annotated[kit.CharacterId, kit.shape("Whose action, if not the one with a cost due, or the newest.")]
        | None
    ) = None

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        action = ref.table.awaiting_cost
        if action is None or self.character not in (None, action.character):
            actors = [opened.character for opened in ref.table.open_actions]
            found = self.character in actors if self.character else actors
            ref.require(found, "FH-12", "no-complication", "There is no such open action to adjudicate.")
            action = newest_action(ref, self.character)
        ref.checks_passed()
        fact = ComplicationAdjudicated(action.position, self.narration, self.proceeds)
        ref.record(fact, action.character, rules="FH-12")
        if not self.proceeds:
            interrupt(ref, action, "Its cost could not be paid.", "FH-12")

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        if (due := seen.table.awaiting_cost) and due.complication:
            yield kit.Offer("Adjudicate: it goes on", cls(), asks=["narration"])
            yield kit.Offer("Adjudicate: it is stopped", cls(proceeds=False), asks=["narration"])
            return
        for actor in dict.fromkeys(action.character for action in seen.table.open_actions):
            example = cls(character=actor)
            yield kit.Offer("Adjudicate a cost", example, asks=["narration", "proceeds"])
