"""The standard deck of 52."""

import unicodedata
from typing import Literal, get_args

from domain.cards.card import Card

Suit = Literal["S", "H", "D", "C"]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Colour = Literal["black", "red"]

SYMBOLS: dict[Suit, str] = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_SPELLINGS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", " \ufe0e\ufe0f")
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_WORDS = {
    **dict(zip(_RANK_WORDS.split(), get_args(Rank), strict=True)),
    **{word: word[0] for word in ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")},
    "OF": "",
}


class PlayingCard(Card, frozen=True, kw_only=True, tag="playing-card"):
    rank: Rank
    suit: Suit

    @property
    def colour(self) -> Colour:
        return "red" if self.suit in "HD" else "black"


STANDARD_DECK: dict[str, PlayingCard] = {
    rank + suit: PlayingCard(id=rank + suit, name=rank + symbol, rank=rank, suit=suit)
    for suit, symbol in SYMBOLS.items()
    for rank in get_args(Rank)
}


def playing_card_id(typed: str) -> str:
    """`10H` for any of `10h`, `TH`, `10♥` and `ten of hearts`. Anything else is returned as it came."""
    words = (_WORDS.get(word, word) for word in unicodedata.normalize("NFKC", typed).upper().split())
    card = "".join(words).translate(_SPELLINGS).replace("T", "10", 1)
    return card if card in STANDARD_DECK else typed
