"""What a card is worth, and where it goes once played."""

from typing import Literal, get_args

from domain import kit
from .state import DECK, DRAWN, Benefit, Check, HalcyonSettings, HalcyonState, Sheet, Stat

SUITS: dict[Stat, kit.Suit] = {"body": "C", "heart": "H", "mind": "D", "spirit": "S"}
BASE_VALUES: dict[kit.Rank, int] = {rank: value for value, rank in enumerate(get_args(kit.Rank), 1)} | {
    "A": 14
}
LEAST_DRAW = 2
IRON_WILL_AT = 10
COMET_AT = 15
ARCANE_BATTERY_UP_TO = 4

Reprieve = Literal["critical", "resonant-soul", "efficient-fighter", "arcane-battery"]
REPRIEVE_RULES: dict[Reprieve, str] = {
    "critical": "HA-13",
    "resonant-soul": "HA-24",
    "efficient-fighter": "HA-25",
    "arcane-battery": "HA-26",
}


def draw_size(rating: int) -> int:
    return max(rating, LEAST_DRAW)


def deck_before_draw(state: HalcyonState, character: str) -> int:
    return state.count(character, DECK) + state.count(character, DRAWN)


def thin_deck_bonuses(state: HalcyonState, character: str) -> list[kit.BreakdownPart]:
    sheet, cards = state.sheet(character), deck_before_draw(state, character)
    parts = []
    if "iron-will" in sheet.perks and cards <= IRON_WILL_AT:
        parts.append(kit.BreakdownPart("Iron Will", 1, "HA-22"))
    if sheet.star_sign == "comet" and cards <= COMET_AT:
        parts.append(kit.BreakdownPart("Comet", 1, "HA-23"))
    return parts


def base_value(card: kit.PlayingCard) -> kit.BreakdownPart:
    return kit.BreakdownPart(card.name, BASE_VALUES[card.rank], "HA-4")


def fixed_value(value: int) -> kit.BreakdownPart:
    return kit.BreakdownPart("Fixed value", value, "HA-12")


def resonates(card: kit.PlayingCard, check: Check) -> bool:
    return card.suit == SUITS[check.stat]


def breakdown(card: kit.PlayingCard, check: Check) -> list[kit.BreakdownPart]:
    resonance = [kit.BreakdownPart("Resonance", check.rating, "HA-4")] if resonates(card, check) else []
    return [base_value(card), *resonance, *check.modifiers]


def is_critical(card: kit.PlayingCard, check: Check, settings: HalcyonSettings) -> bool:
    if check.purpose != "strike" or card.rank != "A":
        return False
    return settings.critical_on == "ace" or (
        settings.critical_on == "resonant-ace" and resonates(card, check)
    )


def stirs_soul(card: kit.PlayingCard, check: Check, sheet: Sheet) -> bool:
    return "resonant-soul" in sheet.perks and resonates(card, check)


def reprieves(card: kit.PlayingCard, check: Check, sheet: Sheet, settings: HalcyonSettings) -> list[Reprieve]:
    """Each reason why a played card goes under the deck and not to fatigue. One is enough."""
    low = BASE_VALUES[card.rank] <= ARCANE_BATTERY_UP_TO
    reasons: dict[Reprieve, bool] = {
        "critical": is_critical(card, check, settings),
        "resonant-soul": stirs_soul(card, check, sheet) and settings.resonant_soul == "keeps-card",
        "efficient-fighter": "efficient-fighter" in sheet.perks and check.first_strike,
        "arcane-battery": "arcane-battery" in sheet.perks and check.purpose == "technique" and low,
    }
    return [reason for reason, holds in reasons.items() if holds]


def benefits_of(check: Check) -> list[Benefit]:
    """What a Technique has to give, the default first."""
    if check.technique is None:
        return []
    return ["damage", "effect"] if check.technique.bonus_damage and check.target else ["effect"]


def benefits_taken(check: Check, base: int, chosen: Benefit | None) -> list[Benefit]:
    offered = benefits_of(check)
    if base >= BASE_VALUES["J"]:
        return offered
    return [benefit for benefit in offered if chosen in (None, benefit)][:1]
