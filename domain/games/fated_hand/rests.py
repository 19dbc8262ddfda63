"""The three rests."""

from typing import Annotated, Literal

from domain import kit
from .active_pile import sharing_piles
from .burns import bound_for, expire_burns
from .cards import FatedCard
from .effects import FatedConditions
from .health import HEALTH
from .state import DECK, DISCARD, EXHAUST, FatedState, Ref
from .timing import require_freeform


class RestTaken(kit.RestTaken):
    """A character rested, and has `health`. Its moves are the cards that went back into the Deck."""

    safe: bool
    health: int | None

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        if self.health is not None:
            HEALTH.evolve(state, event, self.health)


class Rest(kit.CharacterCommand):
    """Rest, outside Rounds. Burns end, and Discard is shuffled into the Deck; longer rests give more."""

    verb = "rest"
    is_upkeep = True
    public_fields = ("kind", "safe")
    for_gm_piles = True

    kind: Literal["breather", "short", "full"]
    cards: Annotated[
        kit.CardIds,
        kit.lying_in(EXHAUST),
        kit.shape("For a short rest: the half of Exhaust to get back, rounded up."),
    ] = []
    safe: Annotated[bool, kit.shape("A full rest in a safe place trashes every Condition.")] = False

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        if self.cards and self.kind != "short":
            raise kit.Invalid({"/cards": "Only a short rest chooses cards."}, rule="FH-30")
        require_freeform(ref, "FH-30")
        who, conditions = self.character, FatedConditions(ref)
        resting = sharing_piles(ref.state, who)
        # A short rest may choose a card that is still Burning, so its choice is checked once those end.
        if self.kind != "short" or not bound_for(ref.state, resting, "exhaust"):
            self._recovered(ref)
            ref.checks_passed()
        expire_burns(ref, resting, "rest", "FH-30")
        cured = conditions.held(who) if self.kind == "full" and self.safe else []
        for card in cured:
            conditions.remove(who, card, "rest")
        healed = self._healing(ref)
        health = None if who == kit.GM else ref.sheet(who).health + healed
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
        count = {"breather": 0, "short": kit.half(exhausted), "full": exhausted}[self.kind]
        return kit.choose_cards(ref, self.character, EXHAUST, self.cards, count, "FH-30")

    def _healing(self, ref: Ref) -> int:
        if self.character == kit.GM:
            return 0
        sheet = ref.sheet(self.character)
        most = {"breather": 0, "short": kit.half(sheet.max_health), "full": sheet.max_health}[self.kind]
        return min(most, HEALTH.lost(ref.state, self.character))

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        if seen.table.mode != "freeform" or seen.table.open_actions:
            return
        for owner in filter(ref.controls, seen.play.holdings):
            holding = seen.holding(owner)
            exhausted = holding.piles[EXHAUST] + bound_for(seen, sharing_piles(seen, owner), "exhaust")
            count = kit.half(len(exhausted))
            choice = kit.among_cards(seen, owner, [holding.cards[card] for card in exhausted], count, count)
            yield kit.Offer("Take a breather", cls(owner, "breather"))
            yield kit.Offer(
                "Take a short rest",
                cls(owner, "short", exhausted[:count]),
                {"cards": choice} if count else {},
            )
            yield kit.Offer("Take a full rest", cls(owner, "full", safe=True), asks=["safe"])
