"""Support: another character's help with the open action."""

from collections.abc import Iterable
from typing import Annotated

from domain.campaign.commands import CharacterCommand, Offer, among_cards
from domain.campaign.events import Event, Fact
from domain.cards.card import CardName
from domain.fields import CardId, shape
from domain.games.worlds_that_remember.actions import open_action, pay_with
from domain.games.worlds_that_remember.consequences import Consequences
from domain.games.worlds_that_remember.readying import require_readied
from domain.games.worlds_that_remember.state import (
    READY,
    PoolDie,
    Ref,
    WorldsState,
)
from domain.games.worlds_that_remember.tracks import change_fatigue


class ActionSupported(Fact):
    """A character added a die to the open action of `supported`, having discarded `card`."""

    supported: str
    card: CardName
    die: PoolDie

    def evolve(self, state: WorldsState, event: Event) -> None:
        if action := state.table.action:
            action.dice = [*action.dice, self.die]
            action.supporters = [*action.supporters, event.character or ""]


class Support(CharacterCommand):
    """Take Fatigue and discard a Ready card, to add a d6 to another character's open action."""

    verb = "support"

    card: Annotated[CardId, shape("The Ready card to discard. A Condition will do.")]

    def decide(self, ref: Ref) -> None:
        character, who = self.character, ref.name(self.character)
        action = open_action(ref, "WR-16")
        ref.require(
            character != action.character, "WR-16", "own-action", "Only others can Support an action."
        )
        ref.require(
            character not in action.supporters,
            "WR-16",
            "supported-already",
            f"{who} has Supported it already.",
        )
        ref.require(
            not ref.sheet(character).scene.no_support,
            "WR-16",
            "support-barred",
            f"{who} can give no Support until this Scene ends.",
        )
        require_readied(ref, character)
        card = pay_with(ref, character, self.card, "support", "WR-16")
        change_fatigue(ref, character, ref.settings.support_fatigue, "Support", "WR-16")
        die = PoolDie("d6", f"{who}'s Support", "WR-16")
        ref.record(ActionSupported(action.character, card.named, die), character, rules="WR-16")
        Consequences(ref).hand_of(character).refill()

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> Iterable[Offer]:
        action, ready = seen.table.action, seen.pile(character, READY)
        if action is not None and action.character != character and ready:
            label = f"Support {action.card.name}"
            yield Offer(label, cls(character, ready[0].id), {"card": among_cards(seen, character, ready)})
