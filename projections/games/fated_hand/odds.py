"""The chance of drawing a card when the next Round starts, if no card moves before then."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import Annotated

from msgspec import Struct

from domain.cards.card import Card
from domain.cards.piles import UNKNOWN
from domain.fields import CardId, shape
from domain.games.fated_hand.active_pile import sharing_piles
from domain.games.fated_hand.burns import bound_for
from domain.games.fated_hand.cards import ConditionCard, Skill
from domain.games.fated_hand.drawing import room_in_hand
from domain.games.fated_hand.state import DECK, DISCARD, HAND, FatedState
from domain.names import Names, ambiguous
from domain.refusals import NotFound
from projections.mechanics.draws import chance_of_none, unplaced_cards
from projections.presentation import Odds
from projections.sentences.words import counted


class DrawQuery(Struct):
    """The card to draw next Round."""

    card: Annotated[CardId, shape("A card's id or, for any of its copies, its name or its design's id.")]


def odds_of(seen: FatedState, character: str, query: DrawQuery) -> Odds:
    asked, holding, unplaced = query.card, seen.holding(character), unplaced_cards(seen, character)
    copies = [card for card in holding.cards.values() if card.id == asked] or [
        card for card in holding.cards.values() if _design_of(card) == asked
    ]
    if not copies:
        named = Names({id: card.name for id, card in holding.cards.items()}).matching(asked)
        copies = [holding.cards[id] for id in named]
        if len(designs := {_design_of(card) or card.id for card in copies}) > 1:
            raise ambiguous(asked, sorted(designs))
    if not copies:
        raise NotFound("card", f"{seen.name(character)} has no card {asked}.")
    wanted = {card.id for card in copies}
    draws, deck = room_in_hand(seen, character), holding.piles[DECK]
    basis = f"The refill draws {counted(draws, 'card')}, and the Deck holds {len(deck)}."

    unknown = deck.count(UNKNOWN)
    miss = chance_of_none(sum(card.id in wanted for card in unplaced), unknown, min(draws, unknown))
    if wanted.intersection(deck[:draws]):
        miss = Fraction(0)
    if draws > len(deck):
        expiring = bound_for(seen, sharing_piles(seen, character), "discard") * (seen.table.mode == "rounds")
        recycled = [holding.cards[card] for card in holding.piles[DISCARD] + expiring]
        exhausts = min(seen.settings.recycle_exhausts, sum(not card.public for card in recycled))
        miss *= _miss_after_recycling(recycled, wanted, exhausts, draws - len(deck))
        basis += f" Recycling takes in {counted(len(recycled), 'card')}, and Exhausts {exhausts}."
    if held := len(wanted.intersection(holding.piles[HAND])):
        basis += f" The Hand keeps {held} already, which is not counted."
    question = f"{seen.name(character)} draws {copies[0].name} as the next Round starts"
    return Odds.of(question, 1 - miss, {"drawn": 1 - miss, "not drawn": miss}, basis)


def _design_of(card: Card) -> str | None:
    if isinstance(card, ConditionCard):
        return card.condition
    return card.design if isinstance(card, Skill) else None


def _miss_after_recycling(pile: Sequence[Card], wanted: set[str], exhausts: int, draws: int) -> Fraction:
    skills = [card for card in pile if not card.public]
    at_risk = sum(card.id in wanted for card in skills)
    present, left = sum(card.id in wanted for card in pile), len(pile) - exhausts
    miss = Fraction(0)
    for lost in range(exhausts + 1):
        if ways := comb(at_risk, lost) * comb(len(skills) - at_risk, exhausts - lost):
            miss += Fraction(ways, comb(len(skills), exhausts)) * chance_of_none(
                present - lost, left, min(draws, left)
            )
    return miss
