"""What wears on a character: Fatigue, debts, dice that wait for the next roll, and the loss of Support."""

from domain import kit
from .cards import AspectDie
from .state import PoolDie, Ref, Strain, WorldsState


class FatigueChanged(kit.Fact):
    """A character took or shed Fatigue, and now has `fatigue`."""

    stored_as = "FatigueChanged"

    amount: int
    fatigue: int
    source: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        sheet = state.sheet(event.character)
        sheet.fatigue = self.fatigue
        strain = Strain(self.source, self.amount, event.rules[0], event.position)
        sheet.strains = [*sheet.strains, strain][-kit.CAUSES_KEPT :]


class DebtsChanged(kit.Fact):
    """Debts were noted or struck off, and a character now has `debts`."""

    stored_as = "DebtsChanged"

    amount: int
    debts: int
    source: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.sheet(event.character).debts = self.debts
        state.character(event.character).caused("debts", event.position)


class NextRollDieAdded(kit.Fact):
    """A die now waits for a character's next roll."""

    stored_as = "NextRollDieAdded"

    die: AspectDie
    source: str
    rule: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        character = state.character(event.character)
        character.caused("next_roll", event.position, afresh=not character.sheet.next_roll)
        character.sheet.next_roll.append(PoolDie(self.die, self.source, self.rule))


class SupportBarred(kit.Fact):
    """A character can give no Support until the Scene ends."""

    stored_as = "SupportBarred"

    source: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.sheet(event.character).scene.no_support = True
        state.character(event.character).caused("no_support", event.position, afresh=True)


def change_fatigue(ref: Ref, character: str, amount: int, source: str, rule: str) -> None:
    sheet = ref.sheet(character)
    fatigue = max(sheet.fatigue + amount, min(sheet.fatigue, sheet.burden))
    if fatigue != sheet.fatigue:
        ref.record(FatigueChanged(fatigue - sheet.fatigue, fatigue, source), character, rules=rule)


def change_debts(ref: Ref, character: str, amount: int, source: str, rule: str) -> None:
    debts = ref.sheet(character).debts
    if amount := max(amount, -debts):
        ref.record(DebtsChanged(amount, debts + amount, source), character, rules=rule)


def add_next_roll_die(ref: Ref, character: str, die: AspectDie, source: str, rule: str) -> None:
    # A Starving character whose player is away gains a die each session, and never rolls them.
    if sum(waiting.die == die for waiting in ref.sheet(character).next_roll) < kit.limits.WAITING_DICE:
        ref.record(NextRollDieAdded(die, source, rule), character, rules=rule)
