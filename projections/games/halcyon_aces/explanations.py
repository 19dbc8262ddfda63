"""Why each derived value on a sheet is what it is."""

from collections.abc import Iterator

from domain.games.halcyon_aces.state import DECK, HalcyonState
from domain.games.halcyon_aces.values import deck_before_draw, thin_deck_bonuses
from projections.presentation import Cause, Explanation
from .views import HalcyonAcesSheet, sheet_of


def explain(seen: HalcyonState, character: str) -> Iterator[Explanation]:
    sheet = sheet_of(seen, character)
    yield from _vitality(seen, character, sheet)
    if not sheet.enemy:
        yield _ev_bonus(seen, character, sheet)
        yield from _recovery(seen, character, sheet)
    if character in seen.table.order:
        yield from _combat(seen, character, sheet)


def _vitality(seen: HalcyonState, character: str, sheet: HalcyonAcesSheet) -> Iterator[Explanation]:
    causes = seen.character(character).causes_of
    parts = [
        Cause("Maximum", sheet.max_vitality, "HA-15", causes("max_vitality")),
        Cause("Damage, less healing", sheet.vitality - sheet.max_vitality, "HA-15", causes("vitality")),
    ]
    yield Explanation("vitality", "Vitality", sheet.vitality, "HA-15", parts)
    left = Cause(f"Vitality is {sheet.vitality}", None, "HA-15", causes("vitality")[-1:])
    yield Explanation("broken", "Broken", sheet.broken, "HA-15", [left])


def _ev_bonus(seen: HalcyonState, character: str, sheet: HalcyonAcesSheet) -> Explanation:
    causes = seen.character(character).causes_of
    # A replay can stop between a character's joining and the arrival of their deck.
    counted = seen.holding(character).changed.get(DECK, seen.character(character).added)
    parts = [
        Cause(part.label, part.amount, part.rule, causes("perks" if part.rule == "HA-22" else "star_sign"))
        for part in thin_deck_bonuses(seen, character)
    ]
    parts.append(Cause(f"The deck counts {deck_before_draw(seen, character)}", None, None, [counted]))
    rule = "HA-23" if sheet.star_sign and "iron-will" not in sheet.perks else "HA-22"
    return Explanation("ev_bonus", "EV bonus", sheet.ev_bonus, rule, parts)


def _recovery(seen: HalcyonState, character: str, sheet: HalcyonAcesSheet) -> Iterator[Explanation]:
    causes = seen.character(character).causes_of
    if "second-wind" in sheet.perks:
        why = (
            "Not used since the last Full Rest"
            if sheet.second_wind_ready
            else "Used since the last Full Rest"
        )
        wind = Cause(why, None, "HA-21", causes("second_wind_ready"))
    else:
        wind = Cause("Does not have the Perk", None, "HA-21", causes("perks"))
    yield Explanation("second_wind_ready", "Second Wind ready", sheet.second_wind_ready, "HA-21", [wind])
    why = f"{'No' if sheet.short_rest_ready else 'A'} Short Rest since their last combat or Full Rest"
    rest = Cause(why, None, "HA-19", causes("short_rest_ready"))
    yield Explanation("short_rest_ready", "A Short Rest would heal", sheet.short_rest_ready, "HA-19", [rest])


def _combat(seen: HalcyonState, character: str, sheet: HalcyonAcesSheet) -> Iterator[Explanation]:
    causes = seen.character(character).causes_of
    if sheet.broken:
        actions = reaction = [Cause("Broken", None, "HA-15", causes("vitality")[-1:])]
    else:
        why = "Not used this round" if sheet.reaction_ready else "Used this round"
        reaction = [Cause(why, None, "HA-14", causes("reaction_ready"))]
        actions = [Cause("Another's turn", None, "HA-9", causes("actions_left"))]
        if seen.table.turn == character:
            actions = [
                Cause("Actions a turn", sheet.actions, "HA-9", causes("actions")),
                Cause("Spent this turn", sheet.actions_left - sheet.actions, "HA-9", causes("actions_left")),
            ]
    yield Explanation("actions_left", "Actions left", sheet.actions_left, "HA-9", actions)
    yield Explanation("reaction_ready", "Reaction ready", sheet.reaction_ready, "HA-14", reaction)
    if sheet.initiative is not None:
        played = Cause("EV on entering the combat", sheet.initiative, "HA-7", causes("initiative"))
        yield Explanation("initiative", "Initiative", sheet.initiative, "HA-7", [played])
