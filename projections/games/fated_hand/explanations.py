"""How each value on a sheet came about."""

from domain.games.fated_hand.attributes import current, traced
from domain.games.fated_hand.cards import ATTRIBUTES
from domain.games.fated_hand.state import FatedState
from projections.mechanics.conditions import conditions_held
from projections.presentation import Cause, Explanation


def explain(seen: FatedState, character: str) -> list[Explanation]:
    who = seen.character(character)
    sheet = who.sheet
    attributes = [
        Explanation(
            f"current.{attribute}",
            f"Current {attribute.title()}",
            current(seen, character, attribute),
            "FH-19",
            [
                Cause(part.label, part.amount, part.rule, at)
                for part, at in traced(seen, character, attribute)
            ],
        )
        for attribute in ATTRIBUTES
    ]
    health = [Cause("Maximum", sheet.max_health, "FH-27", who.causes_of("max_health"))]
    if lost := sheet.max_health - sheet.health:
        health.append(Cause("Damage not yet healed", -lost, "FH-27", who.causes_of("health")))
    left = Cause("Health", sheet.health, "FH-27", who.causes_of("health")[-1:])
    arrival = Cause(sheet.band.title(), None, "FH-16", who.causes_of("band"))
    conditions = [
        Explanation(
            f"conditions.{n}",
            held.name,
            held.pile,
            "FH-31",
            [Cause(held.text or held.name, None, "FH-32", who.causes_of(held.id))],
        )
        for n, held in enumerate(conditions_held(seen, character))
    ]
    return [
        *attributes,
        Explanation("health", "Health", sheet.health, "FH-27", health),
        Explanation("incapacitated", "Incapacitated", sheet.incapacitated, "FH-27", [left]),
        Explanation("band", "Band", sheet.band, "FH-16", [arrival]),
        *conditions,
    ]
