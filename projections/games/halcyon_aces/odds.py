"""The exact chance that a draw holds a card good enough for a check."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from domain.cards.piles import UNKNOWN
from domain.cards.playing_cards import PlayingCard
from domain.engine.state import GM
from domain.fields import shape
from domain.games.halcyon_aces import state, values
from domain.games.halcyon_aces.checks import Bonus, check_of
from domain.mechanics.commitments import total
from domain.refusals import Invalid
from projections.mechanics.draws import chance_of_none, unplaced_cards
from projections.presentation import Odds
from projections.sentences.words import counted


class CheckQuery(Struct):
    stat: state.Stat
    dc: state.Difficulty
    bonus: Annotated[
        state.Modifier, shape("The sum of the check's bonuses, without Iron Will and the Comet.")
    ] = 0


def odds_of(seen: state.HalcyonState, character: str, query: CheckQuery) -> Odds:
    if character == GM:
        raise Invalid(
            {"/character": "The GM's deck has no stats to check. Name an enemy that draws from it."}
        )
    check = check_of(seen, character, "check", query.stat, [Bonus(query.bonus)])
    if (fixed := seen.sheet(character).fixed_value) is None:
        failure, basis = _chance_to_fail(seen, character, check, query.dc)
    else:
        failure = Fraction(fixed + total(check.modifiers) < query.dc)
        basis = f"A fixed value of {fixed} stands in for a card."
    bonus = f" {query.bonus:+}" if query.bonus else ""
    question = f"{seen.name(character)} passes a {query.stat.title()}{bonus} check against DC {query.dc}"
    return Odds.of(question, 1 - failure, {"success": 1 - failure, "failure": failure}, basis)


def _chance_to_fail(
    seen: state.HalcyonState, character: str, check: state.Check, dc: int
) -> tuple[Fraction, str]:
    def fails(card: PlayingCard) -> bool:
        return total(values.breakdown(card, check)) < dc

    unplaced, holding = unplaced_cards(seen, character), seen.holding(character)
    size = values.draw_size(check.rating)
    top = holding.piles[state.DECK][:size]
    known = [holding.cards[card] for card in top if card != UNKNOWN]
    unseen = len(top) - len(known)
    # Every unknown place is as likely as another to hold an unplaced card, one that was cycled included.
    failure = all(map(fails, known)) * _all_fail(unplaced, unseen, fails)
    sources = [f"{counted(len(known), 'card')} known to be on top"] if known else []
    if unseen:
        sources.append(f"{unseen} of the {counted(len(unplaced), 'card')} whose place is unknown")
    fatigue = seen.pile(character, state.FATIGUE)
    if state.is_enemy(seen, character) and (refill := min(size - len(top), len(fatigue))):
        failure *= _all_fail(fatigue, refill, fails)
        sources.append(f"{refill} of the {len(fatigue)} shuffled back from fatigue")
    if not sources:
        return failure, "The deck is empty."
    return failure, f"The best card is played from a draw of {', and '.join(sources)}."


def _all_fail(cards: Sequence[PlayingCard], count: int, fails: Callable[[PlayingCard], bool]) -> Fraction:
    return chance_of_none(sum(not fails(card) for card in cards), len(cards), count)
