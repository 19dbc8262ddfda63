"""Why a character is as worn as their sheet says."""

from collections.abc import Iterator

from domain.cards.playing_cards import Colour
from domain.engine.state import Character
from domain.games.hand_of_exhaustion.exhaustion import CARDS_FOR, RULE_OF
from domain.games.hand_of_exhaustion.state import EXHAUSTION, Sheet, State
from projections.presentation import Cause, Explanation
from .views import level_of


def explain(seen: State, id: str) -> list[Explanation]:
    character, explanations = seen.character(id), []
    for colour, kind in EXHAUSTION.items():
        level = level_of(character.sheet, colour)
        causes = list(_why_well(character, colour) if level == "well" else _why_worn(character, colour))
        rule = "HE-12" if level == "overwhelmed" else "HE-11"
        explanations.append(
            Explanation(f"exhaustion.{kind}", f"{kind.title()} exhaustion", level, rule, causes)
        )
    return explanations


def _latest(character: Character[Sheet], *values: str) -> int:
    return max(character.causes_of(value)[-1] for value in values)


def _why_worn(character: Character[Sheet], colour: Colour) -> Iterator[Cause]:
    for status, cards in CARDS_FOR.items():
        if colour in character.sheet.colours(status):
            earned, corrected = _latest(character, f"{status}.{colour}"), _latest(character, status)
            if earned > corrected:
                yield Cause(
                    f"{status.title()} from holding {cards} {colour} cards", None, RULE_OF[status], [earned]
                )
            else:
                yield Cause(f"{status.title()} by the Guide's correction", None, None, [corrected])


def _why_well(character: Character[Sheet], colour: Colour) -> Iterator[Cause]:
    rested, corrected = _latest(character, f"rested.{colour}"), _latest(character, *CARDS_FOR)
    if rested > corrected:
        yield Cause("Rested", None, "HE-13", [rested])
    elif corrected > character.added:
        yield Cause("Well by the Guide's correction", None, None, [corrected])
    else:
        yield Cause(f"Has never held {CARDS_FOR['unwell']} {colour} cards", None, "HE-11", [character.added])
