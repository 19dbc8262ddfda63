"""Current Attributes, which are worked out when they are wanted and never stored."""

from operator import attrgetter

from domain import kit
from .cards import ATTRIBUTES, Attribute, ConditionCard
from .state import HAND, Attributes, FatedState

_in_order = attrgetter(*ATTRIBUTES)


def conditions_in_hand(state: FatedState, character: str) -> list[ConditionCard]:
    held = (card for card in state.pile(character, HAND) if isinstance(card, ConditionCard))
    return sorted(held, key=lambda card: card.id)


def traced(
    state: FatedState, character: str, attribute: Attribute
) -> list[tuple[kit.BreakdownPart, list[int]]]:
    """The parts that add up to a Current Attribute, each with the positions of the events behind it."""
    who = state.character(character)
    base = kit.BreakdownPart("Base", getattr(who.sheet.base, attribute), "FH-19")
    parts = [(base, who.causes_of(f"base.{attribute}"))]
    for burn in who.sheet.burns:
        if modifier := burn.strip.of(attribute):
            parts.append((kit.BreakdownPart(burn.name, modifier, "FH-17"), [burn.position]))
    for card in conditions_in_hand(state, character):
        if modifier := card.while_held.of(attribute):
            parts.append((kit.BreakdownPart(card.name, modifier, "FH-32"), who.causes_of(card.id)))
    if (unfloored := kit.total(part for part, _ in parts)) < 0:
        parts.append((kit.BreakdownPart("Floor", -unfloored, "FH-19"), []))
    return parts


def parts_of(state: FatedState, character: str, attribute: Attribute) -> list[kit.BreakdownPart]:
    return [part for part, _ in traced(state, character, attribute)]


def current(state: FatedState, character: str, attribute: Attribute) -> int:
    return kit.total(parts_of(state, character, attribute))


def all_current(state: FatedState, character: str) -> Attributes:
    sheet = state.sheet(character)
    strips = [burn.strip for burn in sheet.burns]
    strips += [card.while_held for card in conditions_in_hand(state, character)]
    if not strips:
        return sheet.base
    # The same totals as `traced` gives, without their parts. Every page wants these after every move.
    columns = zip(*map(_in_order, [sheet.base, *strips]), strict=True)
    return Attributes(*[max(0, sum(column)) for column in columns])
