"""The events of one command, and the state that they lead to, before either is stored."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

import msgspec

from domain import limits
from domain.cards.card import Card
from domain.cards.chance import SeedUse
from domain.cards.piles import C, Move, Visibility
from domain.engine.events import CommandRef, Event, Fact, FactReader
from domain.engine.evolution import Evolution
from domain.engine.secrecy import Sight, cards_of, move_audience
from domain.engine.sent import Sent
from domain.engine.state import HOST, AnyState, G, Play, S, State, T
from domain.listing import NotListed
from domain.refusals import Forbidden, Refusal
from domain.sizes import size_of

Rules = str | Sequence[str]

_canonical = msgspec.json.Encoder(order="sorted").encode


class Past(Protocol):
    """A campaign's stored events, with all of their secrets, for the few rules that look back."""

    def event(self, position: int) -> Event: ...

    def events(self, after: int, through: int) -> Iterator[Event]: ...

    def first(self, term: str, after: int = 0) -> int | None:
        """The position of the first event after `after` that the index holds under a term."""

    def last(self, term: str) -> int | None:
        """The position of the latest event that the index holds under a term."""

    def count(self, term: str, most: int) -> int:
        """How many events the index holds under a term, counting no further than `most`."""

    def state_at(self, position: int) -> AnyState:
        """It may be shared, so do not change it."""

    def play_at(self, position: int) -> Play[Any, Any, Any]: ...


@dataclass(frozen=True)
class DecisionContext:
    """All that a decision needs from outside the state."""

    actor: str
    time: str
    past: Past
    fresh_secret: Callable[[], str]
    # Checks a body against a command's class, as the API would. `approve` edits another command's body.
    parse: Callable[[Any, type[Any]], Any]
    # Gives the size of the table before the command.
    table_bytes: Callable[[], int]


class Draft(Generic[C, S, T, G]):
    """Records events on a private state, which always shows what has been recorded so far."""

    def __init__(
        self,
        evolution: Evolution,
        facts: FactReader,
        state: State[C, S, T, G],
        context: DecisionContext,
        command: str,
    ) -> None:
        self.game = evolution.game
        self.state = state
        self.context = context
        self.actor = context.actor
        self.events: list[Event] = []
        self.command = CommandRef(command, state.position + 1)
        member = state.record.members.get(self.actor)
        self.role = "gm" if self.actor == HOST else member.role if member else "spectator"
        self.is_gm = self.role == "gm"
        # An owner whose hidden cards the command may name, because their player asked for it.
        self.lent_sight: str | None = None
        # The command, for its first event to keep.
        self.sent: Sent | None = None
        self._evolution, self._facts = evolution, facts
        self.recorded_bytes = 0
        # The inputs of the cached `_sight`, which is slow to work out at a large table.
        self._rights: object = None

    @property
    def table(self) -> T:
        return self.state.play.table

    @property
    def settings(self) -> G:
        return self.state.record.settings

    @property
    def in_session(self) -> bool:
        return self.state.record.session is not None

    def sheet(self, character: str) -> S:
        return self.state.sheet(character)

    def name(self, character: str) -> str:
        return self.state.name(character)

    def controls(self, character: str) -> bool:
        """Whether the sender may act for a character."""
        seat = self.state.record.seats.get(character)
        return self.is_gm or (seat is not None and seat.player == self.actor)

    def reads_cards(self, owner: str) -> bool:
        """Whether the sender is entitled to an owner's private cards. An `unseal` opens only the past."""
        record = self.state.record
        if (rights := (record.members, record.seats, record.settings, record.openings)) != self._rights:
            self._rights, self._sight = rights, Sight.of(record, self.actor)
        return self._sight.admits(cards_of(owner), self.state.position + 1)

    def require(self, holds: object, rule: str | None, code: str, detail: str) -> None:
        if not holds:
            raise Refusal(code, detail, rule)

    def take(self, character: str, pile: str, named: Iterable[str], rule: str | None = None) -> list[C]:
        """The cards that a command names in a pile. They stay there until a move of them is recorded."""
        holding = self.state.holding(character)
        cards = [self.game.card_id(card) for card in named]
        if cards and self.game.piles[pile] is not Visibility.PUBLIC:
            self.require_sight(self.state.owner(character))
        for card in cards:
            if card not in holding.piles[pile]:
                place = f"{self.name(character)}'s {pile}{' pile' * (pile != 'hand')}"
                raise Refusal("card-not-held", f"{self.card_name(character, card)} is not in {place}.", rule)
            if cards.count(card) > 1:
                detail = f"{self.card_name(character, card)} is named more than once."
                raise Refusal("card-named-twice", detail, rule)
        return [holding.cards[card] for card in cards]

    def card_name(self, character: str, card: str) -> str:
        """For a refusal. To a sender who may not read the deck list, it tells nothing of what is on it."""
        known = self.state.holding(character).cards if self.reads_cards(self.state.owner(character)) else {}
        return known[card].name if card in known else "That card"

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
        chance: SeedUse | None = None,
        audience: str | None = None,
        restored: Play[Any, Any, Any] | None = None,
        sent: Sent | None = None,
    ) -> None:
        """Record a fact about a character, with the moves that it makes and the rules that it applies."""
        if len(self.events) >= limits.EVENTS_PER_COMMAND:
            detail = (
                f"One command causes at most {limits.EVENTS_PER_COMMAND} events, and this would cause more."
            )
            raise Refusal("too-many-events", detail)
        name = fact.stored_as
        if name not in self._facts:
            raise NotListed(f"Add {name} to the facts of {self.game.id}.")
        data = _canonical(fact)
        self.recorded_bytes += len(data) + sum(size_of(move.faces) for move in moves if move.faces)
        if self.recorded_bytes > limits.COMMAND_BYTES:
            detail = (
                f"One command records at most {limits.COMMAND_BYTES:,} bytes, and this would record more."
            )
            raise Refusal("command-too-large", detail)
        session = self.state.record.session
        event = Event(
            position=self.state.position + 1,
            type=name,
            version=fact.version,
            time=max(self.context.time, self.state.time),
            actor=self.actor,
            command=self.command,
            data=msgspec.Raw(data),
            character=character,
            rules=[rules] if isinstance(rules, str) else list(rules),
            moves=[move for move in moves if move.count],
            chance=chance,
            audience=audience,
            sent=sent if self.events else self.sent,
            # Decoded again from its bytes, so that live play and replay evolve the very same value.
            fact=self._facts.read(name, fact.version, data),
        )
        self._evolution.evolve(self.state, event, restored)
        event.session = session or self.state.record.session
        self.events.append(event)


AnyDraft = Draft[Any, Any, Any, Any]
