"""Sentences for what people say of real cards."""

from domain.campaign.real_cards import CardMended, CardsCalled
from domain.cards.playing_cards import STANDARD_DECK
from domain.engine.dealers.facts import CardsReported
from domain.engine.state import GM
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import cards_in, counted, listed


def _whose(event: NamedEvent) -> str:
    return "the GM's" if event.character == GM else f"{event.who}'s"


def _reported(fact: CardsReported, event: NamedEvent) -> str:
    if not fact.count:
        return f"The cards that were reported as {_whose(event)} next no longer count."
    # A designed card is reported by its id. The draw that uses it tells its name.
    names = [STANDARD_DECK[card].name for card in fact.cards or () if card in STANDARD_DECK]
    cards = listed(names) if len(names) == fact.count else counted(fact.count, "card")
    return f"{event.who} reports {cards} as next."


def _called(fact: CardsCalled, event: NamedEvent) -> str:
    if fact.wanted is None:
        return f"{event.who} need not draw after all."
    shuffle = "shuffle, then " * fact.wanted.shuffle_first
    return f"{event.who} is asked to {shuffle}draw {counted(fact.wanted.count, 'card')}."


def _mended(fact: CardMended, event: NamedEvent) -> str:
    wrong, right = event.moves
    which = f": it was {cards_in([right])}, not {cards_in([wrong])}" if right.cards else ""
    return f"A misnamed card of {_whose(event)} is put right{which}."


SENTENCES = (
    sentence(CardsReported, _reported),
    sentence(CardsCalled, _called),
    sentence(CardMended, _mended),
)
