"""How each value on a sheet came about."""

from collections.abc import Iterator

from domain.engine.state import Character
from domain.games.worlds_that_remember.cards import ConditionCard
from domain.games.worlds_that_remember.hands import cards_owed, discards_owed
from domain.games.worlds_that_remember.scars import cause_of_scar
from domain.games.worlds_that_remember.state import READY, WorldsSheet, WorldsState
from domain.mechanics.conditions import conditions_of
from projections.presentation import Cause, Explanation
from projections.sentences.words import listed


def explain(seen: WorldsState, character: str) -> list[Explanation]:
    return [
        _fatigue(seen.character(character)),
        *_conditions(seen, character),
        *_scars(seen.character(character)),
        *_marks(seen, character),
    ]


def _fatigue(character: Character[WorldsSheet]) -> Explanation:
    """The latest changes one by one, on top of what the last rest or correction and older changes left."""
    sheet, reset = character.sheet, character.causes_of("fatigue")
    parts = [Cause(s.source, s.amount, s.rule, [s.position]) for s in sheet.strains if s.position > reset[-1]]
    earlier = sheet.fatigue - sum(part.amount or 0 for part in parts)
    base = [Cause("Earlier", earlier, None, reset)] if earlier or not parts else []
    return Explanation("fatigue", "Fatigue", sheet.fatigue, "WR-21", base + parts)


def _conditions(seen: WorldsState, character: str) -> Iterator[Explanation]:
    holding = seen.holding(character)
    for index, card in enumerate(conditions_of(seen, character, ConditionCard)):
        gained, *triggered = seen.character(character).causes_of(card.id)
        parts = [Cause("Gained", None, "WR-6", [gained])]
        parts += [Cause("Last triggered", None, "WR-2", [position]) for position in triggered]
        yield Explanation(f"conditions.{index}", card.name, holding.pile_of(card.id) or "", "WR-1", parts)


def _scars(character: Character[WorldsSheet]) -> Iterator[Explanation]:
    corrected = character.causes.get("scars", [])
    for index, scar in enumerate(character.sheet.scars):
        positions = sorted(character.causes.get(cause_of_scar(scar.id), []) + corrected)
        bearing = f"A d4 on {listed(scar.contexts)} rolls" if scar.contexts else "It bears on no roll yet"
        part = Cause(bearing, None, "WR-19", positions)
        yield Explanation(f"scars.{index}", "Scar", scar.name or "Unnamed", "WR-19", [part])


def _marks(seen: WorldsState, who: str) -> Iterator[Explanation]:
    character, sheet = seen.character(who), seen.sheet(who)

    def plain(path: str, label: str, value: int | str, rule: str, part: str) -> Explanation:
        amount = value if type(value) is int else None
        return Explanation(path, label, value, rule, [Cause(part, amount, rule, character.causes_of(path))])

    yield plain("burden", "Burden", sheet.burden, "WR-21", "As last set")
    if sheet.all_tags:
        yield plain("tags", "Tags", listed(sheet.all_tags), "WR-15", "As gained and lost")
    if sheet.debts:
        yield plain("debts", "Debts", sheet.debts, "WR-3", "As noted and struck off")
    if dice := sheet.next_roll:
        sources = listed(dict.fromkeys(die.source for die in dice))
        yield plain("next_roll", "Dice for the next roll", listed(die.die for die in dice), "WR-3", sources)
    if sheet.scene.no_support:
        yield plain("no_support", "No Support", True, "WR-3", "Until the Scene ends")
    if discards := discards_owed(seen, who):
        yield plain("to_discard", "Cards to discard", discards, "WR-4", "Owed")
    if owed := cards_owed(seen, who):
        changed = seen.holding(who).changed.get(READY, character.added)
        positions = character.causes_of("to_ready") if sheet.scene.to_ready else [changed]
        yield Explanation(
            "to_ready", "Cards to ready", owed, "WR-12", [Cause("Owed", owed, "WR-12", positions)]
        )
