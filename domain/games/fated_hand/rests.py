"""The three rests."""

from collections.abc import Iterable
from typing import Annotated, Literal

from domain.campaign.commands import CharacterCommand, Judgement, Offer, among_cards
from domain.campaign.events import Event
from domain.campaign.state import GM
from domain.fields import CardIds, shape
from domain.games.fated_hand.active_pile import sharing_piles
from domain.games.fated_hand.burns import bound_for, expire_burns
from domain.games.fated_hand.cards import FatedCard
from domain.games.fated_hand.effects import FatedConditions
from domain.games.fated_hand.health import HEALTH
from domain.games.fated_hand.state import DECK, DISCARD, EXHAUST, FatedState, Ref
from domain.games.fated_hand.timing import require_freeform
from domain.mechanics import rests
from domain.mechanics.rests import choose, half
from domain.refusals import Invalid


class RestTaken(rests.RestTaken):
    """A character rested, and has `health`. Its moves are the cards that went back into the Deck."""

    safe: bool
    health: int | None

    def evolve(self, state: FatedState, event: Event) -> None:
        if self.health is not None:
            HEALTH.evolve(state, event, self.health)


class Rest(CharacterCommand):
    """Rest, outside Rounds. Burns end, and Discard is shuffled into the Deck; longer rests give more."""

    verb = "rest"
    for_gm_piles = True

    kind: Literal["breather", "short", "full"]
    cards: Annotated[CardIds, shape("For a short rest: the half of Exhaust to get back, rounded up.")] = []
    safe: Annotated[bool, shape("A full rest in a safe place trashes every Condition.")] = False

    def judgement(self) -> Judgement:
        return Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        if self.cards and self.kind != "short":
            raise Invalid({"/cards": "Only a short rest chooses cards."}, rule="FH-30")
        require_freeform(ref, "FH-30")
        who, conditions = self.character, FatedConditions(ref)
        expire_burns(ref, sharing_piles(ref.state, who), "rest", "FH-30")
        cured = conditions.held(who) if self.kind == "full" and self.safe else []
        for card in cured:
            conditions.remove(who, card, "rest")
        healed = self._healing(ref)
        health = None if who == GM else ref.sheet(who).health + healed
        ref.record(
            RestTaken(self.kind, healed, [card.named for card in cured], self.safe, health),
            who,
            ref.move_all(who, DISCARD, DECK),
            ref.move(who, EXHAUST, DECK, self._recovered(ref)),
            rules="FH-30",
        )
        ref.dealer.shuffle(who, rules="FH-30")

    def _recovered(self, ref: Ref) -> list[FatedCard]:
        exhausted = ref.state.count(self.character, EXHAUST)
        count = {"breather": 0, "short": half(exhausted), "full": exhausted}[self.kind]
        return choose(ref, self.character, EXHAUST, self.cards, count, "FH-30")

    def _healing(self, ref: Ref) -> int:
        if self.character == GM:
            return 0
        sheet = ref.sheet(self.character)
        most = {"breather": 0, "short": half(sheet.max_health), "full": sheet.max_health}[self.kind]
        return min(most, HEALTH.lost(ref.state, self.character))

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> Iterable[Offer]:
        if seen.table.mode != "freeform" or seen.table.open_actions:
            return
        for owner in filter(ref.commands, seen.play.holdings):
            holding = seen.holding(owner)
            exhausted = holding.piles[EXHAUST] + bound_for(seen, sharing_piles(seen, owner), "exhaust")
            count = half(len(exhausted))
            choice = among_cards(seen, owner, [holding.cards[card] for card in exhausted], count, count)
            yield Offer("Take a breather", cls(owner, "breather"))
            yield Offer(
                "Take a short rest",
                cls(owner, "short", exhausted[:count]),
                {"cards": choice} if count else {},
            )
            yield Offer("Take a full rest", cls(owner, "full", safe=True), asks=["safe"])
