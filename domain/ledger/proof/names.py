"""Whether each card goes by its own name. The other checks follow ids, and people read names."""

from collections.abc import Iterator

import msgspec

from domain.cards.card import CardName
from domain.cards.piles import Move
from domain.cards.playing_cards import STANDARD_DECK
from domain.engine.events import Event, Fact
from domain.engine.game import AnyGame
from domain.ledger.proof.findings import require

_MISNAMED = "It calls a card by another name than its own."
_PLAYING_CARD_FACES = msgspec.json.decode(msgspec.json.encode(STANDARD_DECK))


class NameCheck:
    def __init__(self, game: AnyGame) -> None:
        self._playing_cards = STANDARD_DECK if game.design is None else {}
        # By owner and id, the names of the cards that the log has shown. A rewind restores this.
        self._names: dict[str, dict[str, str]] = {}
        # By id, each name that any owner's card has had. An event's data does not say whose a card is.
        self._ever: dict[str, set[str]] = {}

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self._names)

    def restore(self, packed: bytes) -> None:
        self._names = msgspec.msgpack.decode(packed)

    def follow(self, event: Event) -> None:
        for move in event.moves:
            self._move(move)
        for card in _cards_in(event.fact):
            self._check_playing_card(card)
            require(card.id not in self._ever or card.name in self._ever[card.id], _MISNAMED)

    def _move(self, move: Move) -> None:
        names, enters = self._names.setdefault(move.owner, {}), move.source is None
        if enters and move.cards is None:
            # Cards that enter unseen may take the ids of any that left unseen.
            names.clear()
        for card in move.cards or ():
            if enters or card.id not in names:
                self._check_playing_card(card)
                names[card.id] = card.name
                self._ever.setdefault(card.id, set()).add(card.name)
            require(names[card.id] == card.name, _MISNAMED)
        for face in move.faces or ():
            require(face["name"] == names[face["id"]], _MISNAMED)
            if face["id"] in self._playing_cards:
                require(face == _PLAYING_CARD_FACES[face["id"]], "A playing card has another's face.")

    def _check_playing_card(self, card: CardName) -> None:
        require(card.name == self._playing_cards.get(card.id, card).name, _MISNAMED)


def _cards_in(fact: Fact) -> Iterator[CardName]:
    for value in msgspec.structs.astuple(fact):
        if isinstance(value, CardName):
            yield value
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, CardName))
