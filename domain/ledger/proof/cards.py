"""Follows every card from pile to pile, apart from the code that plays the game.

A pile holds `UNKNOWN` for each card that the log at hand does not name. A card that it does name is
certainly there, and in a deck whose order is known, at that very place.
"""

import msgspec
from msgspec import Struct

from domain.campaign.amendments import CharacterAmended
from domain.campaign.characters import CharacterRetired, DeckGiven
from domain.campaign.corrections import Corrected
from domain.campaign.retcons.facts import CardsRetconned
from domain.cards.chance import SeedUse
from domain.cards.piles import UNKNOWN, Move
from domain.engine.events import Event
from domain.engine.game import AnyGame
from domain.ledger.proof.findings import Findings, require
from domain.mechanics.conditions import ConditionRemoved

# The events that may take cards of their own choosing out of a deck: each says so to the whole table.
_SEARCHES = Corrected | ConditionRemoved | CardsRetconned
_REMOVALS = DeckGiven | CharacterAmended | CharacterRetired


class _Piles(Struct):
    piles: dict[str, list[str]]
    ordered: bool = False

    def holds(self, card: str) -> bool:
        return any(card in pile for pile in self.piles.values())

    def take(self, name: str, cards: list[str]) -> bool:
        """Take named cards out of a pile, and return whether each was known to be there."""
        pile, certain = self.piles[name], True
        for card in cards:
            if card not in pile:
                require(
                    UNKNOWN in pile and not self.holds(card),
                    f"It takes a card from the {name} pile that is not there.",
                )
                card, certain = UNKNOWN, False
            pile.remove(card)
        return certain


class CardCheck:
    def __init__(self, game: AnyGame, findings: Findings) -> None:
        self._game = game
        self._secret = game.secret_deck
        self._findings = findings
        self._owners: dict[str, _Piles] = {}

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self._owners)

    def restore(self, packed: bytes) -> None:
        self._owners = msgspec.msgpack.decode(packed, type=dict[str, _Piles])

    def pile(self, owner: str, name: str) -> list[str]:
        return self._of(owner).piles[name]

    def follow(self, event: Event, seeded: bool) -> None:
        for move in event.moves:
            if seeded and move.source is not None and move.source == self._secret and move.how == "named":
                require(
                    isinstance(event.fact, _SEARCHES)
                    or (isinstance(event.fact, _REMOVALS) and move.target is None),
                    "It takes chosen cards out of a deck, where only the top could be drawn.",
                )
                self._findings.corrections += isinstance(event.fact, Corrected)
            self._move(self._of(move.owner), move)
        if event.chance and event.chance.use == "shuffle":
            self._shuffle(self._of(event.chance.owner), event.chance)
        if isinstance(event.fact, CharacterRetired) and (
            left := self._owners.pop(event.character or "", None)
        ):
            require(
                not any(left.piles.values()), "A character leaves, and their cards are not accounted for."
            )

    def _of(self, owner: str) -> _Piles:
        if owner not in self._owners:
            self._owners[owner] = _Piles({name: [] for name in self._game.piles})
        return self._owners[owner]

    def _move(self, held: _Piles, move: Move) -> None:
        cards = None if move.cards is None else [card.id for card in move.cards]
        certain = cards is not None
        if move.source is None:
            require(not any(map(held.holds, cards or ())), "It adds a card that its owner has already.")
        else:
            pile = held.piles[move.source]
            require(move.count <= len(pile), f"It takes more cards than the {move.source} pile holds.")
            if move.how == "top":
                require(move.source == self._secret, "It draws from a pile that is no deck.")
                cards, certain = self._draw(held, move, cards)
            elif cards is not None:
                certain = held.take(move.source, cards)
                held.ordered &= certain or move.source != self._secret
            elif move.source == move.target:
                return
            else:
                pile[:] = [UNKNOWN] * (len(pile) - move.count)
        if move.target is not None:
            held.piles[move.target] += cards or [UNKNOWN] * move.count
        self._findings.moves.count(certain)

    def _draw(self, held: _Piles, move: Move, cards: list[str] | None) -> tuple[list[str] | None, bool]:
        """Take the top of a deck. Returns the cards, as far as is known, and whether they were there."""
        deck = held.piles[self._game.deck]
        top = deck[: move.count] if held.ordered else [UNKNOWN] * move.count
        self._findings.draws.count(cards and UNKNOWN not in top)
        if cards is not None:
            require(
                all(due in (card, UNKNOWN) for due, card in zip(top, cards, strict=True)),
                "The cards drawn are not those that the shuffle left on top of the deck.",
            )
        if held.ordered:
            del deck[: move.count]
            require(not any(map(held.holds, cards or ())), "It draws a card that lies elsewhere.")
            return cards or top, cards is not None and UNKNOWN not in top
        if cards is not None:
            return cards, held.take(self._game.deck, cards)
        if move.target == move.source:
            # The same cards stay in the deck, and no place in it is known.
            return [deck.pop() for _ in range(move.count)], False
        deck[:] = [UNKNOWN] * (len(deck) - move.count)
        return None, False

    def _shuffle(self, held: _Piles, chance: SeedUse) -> None:
        held.ordered = chance.order is not None
        if chance.order is not None:
            deck, order = held.piles[self._game.deck], set(chance.order) - {UNKNOWN}
            learned = order.difference(deck)
            require(
                len(order) == len(chance.order) == len(deck)
                and len(learned) == deck.count(UNKNOWN)
                and not any(map(held.holds, learned)),
                "The shuffle does not hold the cards that the deck did.",
            )
            deck[:] = chance.order
