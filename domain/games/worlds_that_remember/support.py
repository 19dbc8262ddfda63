"""Support: another character's help with the open action."""

from typing import Annotated

from domain import kit
from .actions import open_action, pay_with
from .consequences import Consequences
from .readying import require_readied
from .state import READY, PoolDie, Ref, WorldsState
from .tracks import change_fatigue


class ActionSupported(kit.Fact):
    """A character added a die to the open action of `supported`, having discarded `card`."""

    stored_as = "ActionSupported"

    supported: str
    card: kit.CardName
    die: PoolDie

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        if action := state.table.action:
            action.dice = [*action.dice, self.die]
            action.supporters = [*action.supporters, event.character or ""]

    def about_card(self) -> kit.CardName:
        return self.card


class Support(kit.CharacterCommand):
    """Take Fatigue and discard a Ready card, to add a d6 to another character's open action."""

    verb = "support"

    card: Annotated[
        kit.CardId, kit.lying_in(READY), kit.shape("The Ready card to discard. A Condition will do.")
    ]

    def decide(self, ref: Ref) -> None:
        character, who = self.character, ref.name(self.character)
        action = open_action(ref, "WR-16")
        if character == action.character:
            raise kit.Refusal("own-action", "Only others can Support an action.", "WR-16")
        if character in action.supporters:
            raise kit.Refusal("supported-already", f"{who} has Supported it already.", "WR-16")
        if ref.sheet(character).scene.no_support:
            raise kit.Refusal("support-barred", f"{who} can give no Support until this Scene ends.", "WR-16")
        require_readied(ref, character)
        card = pay_with(ref, character, self.card, "support", "WR-16")
        change_fatigue(ref, character, ref.settings.support_fatigue, "Support", "WR-16")
        die = PoolDie("d6", f"{who}'s Support", "WR-16")
        ref.record(ActionSupported(action.character, card.named, die), character, rules="WR-16")
        Consequences(ref).hand_of(character).refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        action, ready = seen.table.action, seen.pile(character, READY)
        if action is not None and action.character != character and ready:
            label = f"Support {action.card.name}"
            yield kit.Offer(
                label, cls(character, ready[0].id), {"card": kit.among_cards(seen, character, ready)}
            )
