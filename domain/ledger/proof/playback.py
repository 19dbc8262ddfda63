"""What verifying judges a command again with: its recorded chance, and none of the withheld secrets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NoReturn

from domain.cards.chance import SeedUse
from domain.cards.piles import C
from domain.engine.dealers.facts import DiceRolled, SecretRenewed, SeedsCommitted
from domain.engine.dealers.no_chance import NoChanceDealer
from domain.engine.dealers.server import ServerDealer
from domain.engine.draft import Draft
from domain.engine.events import Event
from domain.engine.referee import AnyReferee, Referee
from domain.engine.secrecy import NOBODY


class SecretNeeded(Exception):
    """The rules looked at cards that the log at hand withholds."""


class NotAsRecorded(Exception):
    """The rules call for a shuffle, a card or a die where the log has something else."""


class WithheldCards(Mapping[str, Any]):
    """Stands for the cards of an owner whose secrets are withheld."""

    def __getitem__(self, card: str) -> NoReturn:
        raise SecretNeeded

    def __iter__(self) -> Iterator[str]:
        raise SecretNeeded

    def __len__(self) -> int:
        raise SecretNeeded

    def __eq__(self, other: object) -> bool:
        return self is other

    def __or__(self, more: object) -> NoReturn:
        raise SecretNeeded


class PlaybackReferee(Referee[Any, Any, Any, Any]):
    def trial(self) -> AnyReferee:
        trial = super().trial()
        if self.state.record.dealing == "server":
            trial.dealer = NoChanceDealer(trial)
        return trial


class PlaybackDealer(ServerDealer[C]):
    """The server's dealer, with each result read from the log. `SeedCheck` proves the results themselves."""

    def __init__(self, ref: Draft[C, Any, Any, Any], events: Sequence[Event]) -> None:
        super().__init__(ref)
        self._events = events

    def renew_secret(self) -> None:
        self.ref.record(self._recorded(SecretRenewed).fact, audience=NOBODY)
        self._commit()

    def _recorded(self, fact: type[Any] = object) -> Event:
        """The event that the log has in the place of the next one."""
        for event in self._events[len(self.ref.events) :][:1]:
            if isinstance(event.fact, fact):
                return event
        raise NotAsRecorded

    def _commit(self) -> None:
        made = self.state.record.seeds.made
        if any(f"{owner}/shuffle" not in made for owner in self.state.play.holdings):
            self.ref.record(self._recorded(SeedsCommitted).fact)

    def _next(self, owner: str, use: Literal["shuffle", "pick", "roll"]) -> SeedUse:
        self._commit()
        chance = self._recorded().chance
        if chance is None or (chance.owner, chance.use) != (owner, use):
            raise NotAsRecorded
        return chance

    def _order(self, owner: str, use: Literal["shuffle", "pick"], cards: list[str]) -> SeedUse:
        chance = self._next(owner, use)
        if chance.order is not None and sorted(chance.order) != sorted(cards):
            raise NotAsRecorded
        return chance

    def _top(self, character: str, count: int, purpose: str) -> tuple[list[C], Literal["top"]]:
        if self._is_disclosed(self.state.owner(character)):
            self.shuffle(character)
        return self._recorded_cards(character, count), "top"

    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], SeedUse]:
        chance = self._order(owner, "pick", [card.id for card in candidates])
        cards = self._recorded_cards(owner, count)
        if not all(card in candidates for card in cards):
            raise NotAsRecorded
        return cards, chance

    def _recorded_cards(self, character: str, count: int) -> list[C]:
        holding, moves = self.state.holding(character), self._recorded().moves
        if sum(move.count for move in moves) != count:
            raise NotAsRecorded
        if any(move.cards is None for move in moves):
            raise SecretNeeded
        return [holding.cards[card.id] for move in moves for card in move.cards or ()]

    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], SeedUse]:
        chance, fact = self._next(owner, "roll"), self._recorded(DiceRolled).fact
        assert isinstance(fact, DiceRolled)
        return [die.result for die in fact.dice], chance
