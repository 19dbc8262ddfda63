"""Halcyon Aces, as the campaign sees it."""

from collections.abc import Iterator

from domain import kit
from . import attacks, characters, checks, combat, draws, outcomes, recovery, turns, vitality
from .ready_made import ISOLDE, KAEL, PELL
from .rules import RULES
from .state import (
    DECK,
    DRAWN,
    FATIGUE,
    HalcyonSettings,
    HalcyonState,
    Ref,
    Sheet,
    SheetValues,
    Table,
    TableValues,
)


class HalcyonAces(kit.Game[kit.PlayingCard, Sheet, Table, HalcyonSettings]):
    id = "halcyon-aces"
    name = "Halcyon Aces"
    summary = "Draw from a deck of 52 and play one card. It stays in your fatigue pile until you rest."
    site = "https://31macchia.xyz/projects/halcyon-aces"
    rules = RULES

    piles = {DECK: kit.Visibility.SECRET, DRAWN: kit.Visibility.PRIVATE, FATIGUE: kit.Visibility.PUBLIC}
    card = kit.PlayingCard
    sheet = Sheet
    table = Table
    settings = HalcyonSettings
    package = __package__
    facts = (
        *(attacks.ActiveGuardDeclined, characters.CharacterAdded, combat.CombatStarted, combat.CombatJoined),
        *(combat.OrderSet, combat.CombatLeft, combat.CombatEnded, draws.CheckStarted, draws.CardPlayed),
        *(draws.FixedValueUsed, draws.DeckExhausted, draws.CardCycled, draws.CheckCancelled),
        *(outcomes.CheckResolved, recovery.RestTaken, recovery.CardsRecovered, recovery.SecondWindUsed),
        *(turns.TurnStarted, turns.ActionsSpent, vitality.DamageTaken, vitality.DamageHealed),
    )
    commands = (
        *(characters.AddCharacter, characters.AddEnemy, characters.AmendCharacter, checks.MakeCheck),
        *(checks.PlayCard, combat.StartCombat, combat.JoinCombat, combat.LeaveCombat, combat.EndCombat),
        *(turns.SpendAction, turns.EndTurn, attacks.Strike, attacks.UseTechnique, attacks.Defend),
        *(recovery.Rest, recovery.Recover, recovery.SecondWind, vitality.Harm, vitality.Heal),
    )
    sheet_values = SheetValues
    table_values = TableValues
    ready_made = (KAEL, ISOLDE, PELL)

    def names_of(self, thing: str, table: Table, sheet: Sheet | None) -> dict[str, str]:
        return kit.names_by_id(sheet.techniques) if thing == "technique" and sheet else {}

    def card_id(self, typed: str) -> str:
        return kit.playing_card_id(typed)

    def waiting(self, state: HalcyonState) -> list[kit.Waiting]:
        table = state.table
        waits = [kit.Waiting(who, ("play",), f"{state.name(who)} is to play a card.") for who in table.checks]
        if (attack := table.attack) and attack.awaits_defence:
            text = f"{state.name(attack.target)} is to defend against {state.name(attack.attacker)}."
            waits.append(kit.Waiting(attack.target, ("defend",), text))
        if table.turn and not table.attack and not state.count(table.turn, DRAWN):
            verbs = ("strike", "technique", "recover", "spend-action", "end-turn")
            waits.append(kit.Waiting(table.turn, verbs, f"It is {state.name(table.turn)}'s turn."))
        return waits

    def pending(self, state: HalcyonState) -> bool:
        return bool(state.table.checks or state.table.attack)

    def cancel_pending(self, ref: Ref) -> None:
        draws.cancel_checks(ref)

    def retiring(self, ref: Ref, character: str) -> None:
        if character in ref.table.order:
            combat.leave_combat(ref, character)

    def benched(self, ref: Ref, character: str) -> None:
        draws.cancel_checks(ref, character)
        self.retiring(ref, character)

    def fault(self, state: HalcyonState) -> str | None:
        return next(_faults(state), None)


def _faults(state: HalcyonState) -> Iterator[str]:
    table = state.table
    yield from vitality.VITALITY.faults(state)
    checking = {state.owner(who) for who in table.checks}
    for owner in state.play.holdings:
        if owner in checking and not state.count(owner, DRAWN):
            yield f"{state.name(owner)} would have no card for an open check. Cancel what is pending first."
        if owner not in checking and state.count(owner, DRAWN):
            yield f"{state.name(owner)} would hold drawn cards with no check to play them for."
    if not table.initiative and (table.order or table.turn or table.round):
        yield "There is no order, turn or round outside combat. Start a combat first."
    if sorted(table.order) != sorted(table.initiative):
        yield "The order must list each combatant once. Others have to join or leave the combat."
    if table.order and table.turn not in table.order:
        yield "The turn must be a combatant's."
