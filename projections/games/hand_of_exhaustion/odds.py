"""The exact chance of a test."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import prod
from typing import Annotated, get_args

from msgspec import Struct

from domain.cards.piles import UNKNOWN
from domain.cards.playing_cards import PlayingCard, playing_card_id
from domain.fields import CardId, shape
from domain.games.hand_of_exhaustion import flips
from domain.games.hand_of_exhaustion.exhaustion import require_playable
from domain.games.hand_of_exhaustion.hands import HAND_SIZE
from domain.games.hand_of_exhaustion.state import State
from domain.refusals import Forbidden, Refusal
from projections.mechanics.draws import unplaced_cards
from projections.presentation import Odds
from projections.sentences.words import counted


class ExhaustionOddsQuery(Struct, kw_only=True):
    """The test to work out."""

    target: flips.Target
    skill: flips.Skill | None = None
    equipment: flips.Equipped = False
    card: Annotated[CardId, shape("A card of the hand to play into the flip.")] | None = None


def odds_of(seen: State, character: str, query: ExhaustionOddsQuery) -> Odds:
    name, unseen = seen.name(character), unplaced_cards(seen, character)
    size = len(flips.flip_size(seen, character, query.skill, query.equipment))
    played = [] if query.card is None else [_held(seen, character, playing_card_id(query.card))]
    refill = HAND_SIZE if seen.count(character, "hand") == len(played) else 0

    draws = [*_draws(seen, character, unseen, refill, size), Counter([tuple(map(flips.value_of, played))])]
    ways = Counter[str]()
    for parts in product(*(draw.items() for draw in draws)):
        values = [value for drawn, _ in parts for value in drawn]
        if not values:
            raise Refusal("no-cards", f"{name} has no card left to flip.", "HE-9")
        ways[flips.outcome_of(values, query.target)] += prod(count for _, count in parts)
    chances = {outcome: Fraction(ways[outcome], ways.total()) for outcome in get_args(flips.Outcome)}

    with_card = "".join(f" and playing {card.name}" for card in played)
    question = f"{name} succeeds against {query.target}, flipping {counted(size, 'card')}{with_card}"
    return Odds.of(question, 1 - chances["failure"], chances, _basis(seen, character, unseen, refill + size))


def _held(seen: State, character: str, card: str) -> PlayingCard:
    holding, name = seen.holding(character), seen.name(character)
    if UNKNOWN in holding.piles["hand"]:
        raise Forbidden(f"{name}'s hidden cards are not yours to name.", "hidden-cards")
    if card not in holding.piles["hand"]:
        raise Refusal("card-not-held", f"{card} is not in {name}'s hand.", "HE-7")
    require_playable(seen, character, holding.cards[card])
    return holding.cards[card]


def _draws(
    seen: State, character: str, unseen: list[PlayingCard], skipped: int, size: int
) -> Iterator[Counter[tuple[int, ...]]]:
    """For each stretch of the cards to come, the values that it can give the flip, and in how many ways.

    The stretches are the deck's unseen part, each known card under it, and the discards once shuffled.
    Cards that a refill takes first are unseen too, so they shift the flip without changing any pool.
    """
    discard = seen.pile(character, "discard")
    stretches = [
        (unseen, seen.holding(character).piles["deck"].count(UNKNOWN)),
        *(([card], 1) for card in seen.pile(character, "deck")),
        (discard, len(discard)),
    ]
    start = 0
    for pool, length in stretches:
        flipped = min(start + length, skipped + size) - max(start, skipped)
        if flipped > 0:
            yield Counter(combinations(sorted(map(flips.value_of, pool)), flipped))
        start += length


def _basis(seen: State, character: str, unseen: list[PlayingCard], wanted: int) -> str:
    basis = f"The {counted(len(unseen), 'card')} that you cannot see"
    if UNKNOWN in seen.holding(character).piles["hand"]:
        basis += ", any of which may be in the hand"
    if known := seen.pile(character, "deck"):
        basis += f", then {counted(len(known), 'known card')} at the bottom of the deck"
    if wanted > seen.count(character, "deck"):
        basis += ", then the discard pile, shuffled"
    return f"{basis}."
