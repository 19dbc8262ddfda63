"""What a rule works with while it decides one command."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol

import msgspec

from domain import limits
from domain.campaign.commands import Command
from domain.campaign.dealers import Dealer, dealer_for
from domain.campaign.events import CommandRef, Event, Fact
from domain.campaign.secrecy import Viewer, cards_of, move_audience
from domain.campaign.state import HOST, G, Play, S, State, T
from domain.cards.card import Card
from domain.cards.chance import Chance
from domain.cards.piles import C, Move, Visibility
from domain.lazy import lazy
from domain.refusals import Forbidden, Refusal

if TYPE_CHECKING:
    from domain.campaign.rulebook import Rulebook

_canonical = msgspec.json.Encoder(order="sorted").encode

Rules = str | Sequence[str]


class Past(Protocol):
    """A campaign's stored events, with all of their secrets, for the few rules that look back."""

    def event(self, position: int) -> Event: ...

    def events(self, after: int, through: int) -> Iterator[Event]: ...

    def first(self, term: str, after: int = 0) -> int | None:
        """The position of the first event after `after` that the index holds under a term."""

    def count(self, term: str, most: int) -> int:
        """How many events the index holds under a term, counting no further than `most`."""

    def play_at(self, position: int) -> Play[Any, Any, Any]: ...


@dataclass(frozen=True)
class Occasion:
    """All that a decision needs from outside the state."""

    actor: str
    time: str
    past: Past
    fresh_secret: Callable[[], str]
    # Checks a body as the API would. `approve` needs it, as it amends another command's body.
    parse: Callable[[Any, type[Command]], Command]


class Referee(Generic[C, S, T, G]):
    """Records events on a private state, which always shows what has been recorded so far."""

    def __init__(self, rulebook: "Rulebook", state: State[C, S, T, G], occasion: Occasion, name: str) -> None:
        self.rulebook = rulebook
        self.game = rulebook.game
        self.state = state
        self.occasion = occasion
        self.actor = occasion.actor
        self.events: list[Event] = []
        self._command = CommandRef(name, state.position + 1)
        member = state.record.members.get(self.actor)
        self.role = "gm" if self.actor == HOST else member.role if member else "spectator"
        # An owner whose hidden cards the command may name, because their player asked for it.
        self.lent_sight: str | None = None

    def trial(self) -> "Referee[C, S, T, G]":
        """Another referee, on a copy of the state, whose events are thrown away."""
        return Referee(
            self.rulebook, self.rulebook.evolution.copy(self.state), self.occasion, self._command.name
        )

    @lazy
    def dealer(self) -> Dealer[C]:
        return dealer_for(self)

    @property
    def table(self) -> T:
        return self.state.play.table

    @property
    def settings(self) -> G:
        return self.state.record.settings

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def in_session(self) -> bool:
        return self.state.record.session is not None

    def sheet(self, character: str) -> S:
        return self.state.sheet(character)

    def name(self, character: str) -> str:
        return self.state.name(character)

    def commands(self, character: str) -> bool:
        seat = self.state.record.seats.get(character)
        return self.is_gm or (seat is not None and seat.player == self.actor)

    def reads_cards(self, owner: str) -> bool:
        """Whether the sender is entitled to an owner's private cards. An `unseal` opens only the past."""
        return Viewer.of(self.state.record, self.actor).admits(cards_of(owner), self.state.position + 1)

    def require(self, holds: object, rule: str | None, code: str, detail: str) -> None:
        if not holds:
            raise Refusal(code, detail, rule)

    def take(self, character: str, pile: str, named: Iterable[str], rule: str | None = None) -> list[C]:
        """The cards that a command names in a pile. They stay there until a move of them is recorded."""
        holding = self.state.holding(character)
        cards = [self.game.card_id(card) for card in named]
        place = (
            f"{self.name(character)}'s {pile} pile" if pile != "hand" else f"{self.name(character)}'s hand"
        )
        if cards and self.game.piles[pile] is not Visibility.PUBLIC:
            self.require_sight(self.state.owner(character))
        for card, times in Counter(cards).items():
            self.require(card in holding.piles[pile], rule, "card-not-held", f"{card} is not in {place}.")
            self.require(times == 1, rule, "card-named-twice", f"{card} is named more than once.")
        return [holding.cards[card] for card in cards]

    def require_sight(self, owner: str) -> None:
        if owner != self.lent_sight and not self.reads_cards(owner):
            raise Forbidden(f"{self.name(owner)}'s hidden cards are not yours to name.", "hidden-cards")

    def move(
        self,
        character: str,
        source: str | None,
        target: str | None,
        cards: Sequence[Card],
        shown: bool = False,
    ) -> Move:
        """A move to record. `shown` lets everyone see cards that pass between hidden piles."""
        owner = self.state.owner(character)
        audience = None if shown else move_audience(self.game.piles, owner, source, target)
        faces = msgspec.to_builtins(list(cards)) if source is None else None
        return Move(owner, source, target, len(cards), [c.named for c in cards], "named", audience, faces)

    def move_all(self, character: str, source: str, target: str | None) -> Move:
        cards = self.state.pile(character, source)
        if self.game.piles[source] is Visibility.SECRET:
            cards.sort(key=lambda card: card.id)
        return self.move(character, source, target, cards)

    def record(
        self,
        fact: Fact,
        character: str | None = None,
        *moves: Move,
        rules: Rules = (),
        chance: Chance | None = None,
        audience: str | None = None,
        restored: Play[Any, Any, Any] | None = None,
    ) -> None:
        """Record a fact about a character, with the moves that it makes and the rules that it applies."""
        self.require(
            len(self.events) < limits.EVENTS_PER_COMMAND,
            None,
            "too-many-events",
            f"One command causes at most {limits.EVENTS_PER_COMMAND} events, and this would cause more.",
        )
        name = type(fact).__name__
        data = _canonical(fact)
        session = self.state.record.session
        event = Event(
            position=self.state.position + 1,
            type=name,
            version=fact.version,
            time=max(self.occasion.time, self.state.time),
            actor=self.actor,
            command=self._command,
            data=msgspec.Raw(data),
            character=character,
            rules=[rules] if isinstance(rules, str) else list(rules),
            moves=[move for move in moves if move.count],
            chance=chance,
            audience=audience,
            # Evolving what was encoded makes play now the same as any replay of it.
            fact=self.rulebook.read_fact(name, fact.version, data),
        )
        self.rulebook.evolution.evolve(self.state, event, restored)
        event.session = session or self.state.record.session
        self.events.append(event)


AnyReferee = Referee[Any, Any, Any, Any]
