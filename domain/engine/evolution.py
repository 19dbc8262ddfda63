"""How a game's states begin, are copied, and follow from events."""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from domain.cards.card import Card
from domain.cards.chance import SeedUse
from domain.cards.copies import with_copies, written_once
from domain.cards.piles import Holding, Move
from domain.engine.events import Event
from domain.engine.layout import AnyLayout
from domain.engine.private_copies import private_copy
from domain.engine.state import AnyState, Play, Record, Seeds, State

# Raise this when an event comes to evolve differently, so that older snapshots are set aside.
REVISION = 1

_pack = msgspec.msgpack.Encoder().encode

_T = TypeVar("_T")


def _each_copied(parts: dict[str, _T], copy: Callable[[_T], _T], spares: dict[str, _T]) -> dict[str, _T]:
    return {key: spares[key] if spares.get(key) == part else copy(part) for key, part in parts.items()}


class Evolution:
    def __init__(self, game: AnyLayout) -> None:
        self.game = game
        self._secret_pile = game.secret_deck
        # Subscripted at run time, with types that only the game knows.
        state: Any = State
        generic_list: Any = list
        self._faces = generic_list[game.card]
        state = state[game.card | Card | str, game.sheet, game.table, game.settings]
        self._unpack_state = msgspec.msgpack.Decoder(state).decode
        # Snapshots are stored under this, so one of another shape or revision is never read.
        self.version = f"{REVISION}-{zlib.crc32(_pack(msgspec.json.schema(state))):08x}"

    def initial(self) -> AnyState:
        return State(Record(self.game.settings(), Seeds()), Play(self.game.table()))

    def pack(self, state: AnyState) -> bytes:
        holdings = {
            owner: replace(holding, cards=written_once(holding.cards.values()))
            for owner, holding in state.play.holdings.items()
        }
        return _pack(replace(state, play=replace(state.play, holdings=holdings)))

    def unpack(self, packed: bytes) -> AnyState:
        state: AnyState = self._unpack_state(packed)
        for holding in state.play.holdings.values():
            holding.cards = with_copies(holding.cards)
        return state

    def copy(self, state: AnyState, spare: AnyState | None = None) -> AnyState:
        """A state that can be evolved without changing this one.

        `spare` is an earlier copy that is no longer used. Those of its parts that still match are taken over.
        """
        old = spare.play if spare else None
        play, seeds = state.play, state.record.seeds
        seeds = replace(seeds, made={**seeds.made}, cuts={**seeds.cuts}, disclosed={**seeds.disclosed})
        play = replace(
            play,
            # Never taken over: tables can be equal, and yet list things in another order.
            table=private_copy(play.table),
            characters=_each_copied(play.characters, private_copy, old.characters if old else {}),
            holdings=_each_copied(play.holdings, Holding.copy, old.holdings if old else {}),
            reported={**play.reported},
            requests={**play.requests},
            used={**play.used},
        )
        return State(replace(state.record, seeds=seeds), play, state.position, state.time)

    def evolve(self, state: AnyState, event: Event, restored: Play[Any, Any, Any] | None = None) -> None:
        """Apply an event in place. For a rewind, `restored` is play at the position that it names."""
        if restored is not None:
            state.play = restored
        fact = event.fact
        if fact.of_play:
            state.play.latest = event.command.position
        if event.sent is not None and event.sent.rules != state.record.rules:
            state.record.rules, state.record.rules_since = event.sent.rules, event.position
        for move in event.moves:
            self._move(state, move, event.position)
        if event.chance is not None:
            self._use_seed(state, event.chance)
        fact.evolve(state, event)
        state.position = event.position
        state.time = event.time

    def _move(self, state: AnyState, move: Move, position: int) -> None:
        play = state.play
        holding = play.holdings.get(move.owner)
        if holding is None:
            holding = play.holdings[move.owner] = Holding({}, {pile: [] for pile in self.game.piles})
        faces: list[Card] = []
        if move.faces:
            faces = [*with_copies(written_once(msgspec.convert(move.faces, self._faces))).values()]
        elif move.cards:
            # A reader without the deck list learns a card's name, and no more, when it is shown.
            faces = [Card(id=card.id, name=card.name) for card in move.cards if card.id not in holding.cards]
        holding.apply(move, faces, self._secret_pile, position)
        if move.how == "reported":
            play.reported[move.owner] = play.reported.get(move.owner, [])[move.count :]

    def _use_seed(self, state: AnyState, chance: SeedUse) -> None:
        play, seeds = state.play, state.record.seeds
        key = f"{chance.owner}/{chance.kind}"
        if play.epoch != chance.epoch:
            play.epoch, play.used = chance.epoch, {}
        play.used[key] = chance.number
        if chance.number > seeds.made.get(key, 0):
            seeds.made[key] = chance.number
            if chance.kind == "shuffle":
                seeds.cuts.pop(chance.owner, None)
        if chance.use == "shuffle":
            holding = play.holdings[chance.owner]
            holding.shuffle, holding.bottom = (chance.epoch, chance.number), []
            if chance.order is not None:
                holding.piles[self.game.deck] = chance.order.copy()
