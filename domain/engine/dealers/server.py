"""The server as dealer: every shuffle, pick and roll follows from a committed seed."""

from collections.abc import Sequence
from typing import Literal

from domain.cards import chance as seeds
from domain.cards.chance import SEED_KINDS, SeedUse
from domain.cards.piles import C, Move
from domain.engine.dealers import facts
from domain.engine.dealers.dealer import Dealer, Reports
from domain.engine.draft import Rules
from domain.engine.events import Fact
from domain.engine.secrecy import NOBODY
from domain.refusals import Forbidden


def cut_term(owner: str, epoch: int, number: int) -> str:
    """The index's term for a shuffle that was cut."""
    return f"cut:{owner}/{epoch}/{number}"


class ServerDealer(Dealer[C]):
    """A new deck is first shuffled when a card is wanted from it, which leaves time to cut it."""

    def shuffle(self, character: str, *moves: Move, rules: Rules = ()) -> None:
        cards = self.state.holding(character).piles[self.deck].copy()
        cards += [card.id for move in moves if move.target == self.deck for card in move.cards or ()]
        chance = self._order(self.state.owner(character), "shuffle", cards)
        self.ref.record(facts.DeckShuffled(), character, *moves, rules=rules, chance=chance)

    def cycle(self, character: str, fact: Fact, rules: Rules = ()) -> None:
        self.draw(character, 1, self.deck, "cycle", rules, fact)

    def accept(self, command: Reports) -> None:
        if command.drawn or command.rolled:
            facts.require_real_cards(self.ref)

    def finish(self) -> None:
        self._commit()

    def renew_secret(self) -> None:
        fact = facts.SecretRenewed(self.state.record.seeds.epoch + 1, self.ref.context.fresh_secret())
        self.ref.record(fact, audience=NOBODY)
        self._commit()

    def shuffle_disclosed(self) -> None:
        if self.ref.game.secret_deck:
            for owner, holding in self.state.play.holdings.items():
                if holding.shuffle != (0, 0) and self._is_disclosed(owner):
                    self.shuffle(owner)

    def _is_disclosed(self, owner: str) -> bool:
        return self.state.holding(owner).shuffle <= self.state.record.seeds.disclosed.get(owner, (0, 0))

    def _top(self, character: str, count: int, purpose: str) -> tuple[list[C], Literal["top"]]:
        if self._is_disclosed(self.state.owner(character)):
            self.shuffle(character)
        holding = self.state.holding(character)
        return [holding.cards[card] for card in holding.piles[self.deck][:count]], "top"

    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], SeedUse]:
        chance = self._order(owner, "pick", [card.id for card in candidates])
        return [self.state.holding(owner).cards[card] for card in (chance.order or [])[:count]], chance

    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], SeedUse]:
        chance = self._next(owner, "roll")
        return seeds.dice_of(chance.seed or "", sides), chance

    def _order(self, owner: str, use: Literal["shuffle", "pick"], cards: list[str]) -> SeedUse:
        chance = self._next(owner, use)
        record, past = self.state.record.seeds, self.ref.context.past
        if chance.number > record.made[f"{owner}/shuffle"]:
            chance.cut = record.cuts.get(owner, "")
        elif first := past.first(cut_term(owner, chance.epoch, chance.number)):
            chance.cut = (past.event(first).chance or chance).cut
        chance.order = seeds.order_of(chance.seed or "", chance.cut, cards)
        return chance

    def _next(self, owner: str, use: Literal["shuffle", "pick", "roll"]) -> SeedUse:
        self._commit()
        play, epoch = self.state.play, self.state.record.seeds.epoch
        chance = SeedUse(owner, use, epoch, number=1, next="")
        if play.epoch == epoch:
            chance.number += play.used.get(f"{owner}/{chance.kind}", 0)
        chance.seed = self._seed(owner, chance.kind, chance.number)
        chance.next = seeds.commitment_to(self._seed(owner, chance.kind, chance.number + 1))
        return chance

    def _seed(self, owner: str, kind: seeds.SeedKind, number: int) -> str:
        secret = self.state.record.seeds.secret
        if secret is None:
            raise Forbidden("This copy of the campaign lacks its secrets, so it cannot be played.")
        return seeds.seed_of(secret, owner, kind, number)

    def _commit(self) -> None:
        record = self.state.record.seeds
        commitments = [
            facts.SeedCommitment(owner, kind, seeds.commitment_to(self._seed(owner, kind, 1)))
            for owner in self.state.play.holdings
            if f"{owner}/shuffle" not in record.made
            for kind in SEED_KINDS
        ]
        if commitments:
            self.ref.record(facts.SeedsCommitted(record.epoch, commitments))
