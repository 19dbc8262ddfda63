"""Halcyon Aces, as the campaign sees it."""

from collections.abc import Iterator

from domain.campaign.game import Game, Waiting
from domain.cards.piles import Visibility
from domain.cards.playing_cards import PlayingCard, playing_card_id
from domain.games.halcyon_aces import (
    attacks,
    characters,
    checks,
    combat,
    draws,
    outcomes,
    recovery,
    turns,
    vitality,
)
from domain.games.halcyon_aces.ready_made import ISOLDE, KAEL, PELL
from domain.games.halcyon_aces.rules import RULES
from domain.games.halcyon_aces.state import (
    DECK,
    DRAWN,
    FATIGUE,
    Campaign,
    CorrectableSheet,
    CorrectableTable,
    HalcyonAcesSettings,
    Ref,
    Sheet,
    Table,
)


class HalcyonAces(Game[PlayingCard, Sheet, Table, HalcyonAcesSettings]):
    id = "halcyon-aces"
    name = "Halcyon Aces"
    summary = "Draw from a deck of 52 and play one card. It stays in your fatigue pile until you rest."
    site = "https://31macchia.xyz/projects/halcyon-aces"
    rules = RULES

    piles = {DECK: Visibility.SECRET, DRAWN: Visibility.PRIVATE, FATIGUE: Visibility.PUBLIC}
    card = PlayingCard
    sheet = Sheet
    table = Table
    settings = HalcyonAcesSettings
    chapters = (characters, checks, draws, outcomes, combat, turns, attacks, recovery, vitality)
    sheet_values = CorrectableSheet
    table_values = CorrectableTable
    ready_made = (KAEL, ISOLDE, PELL)

    def card_id(self, typed: str) -> str:
        return playing_card_id(typed)

    def waiting(self, state: Campaign) -> list[Waiting]:
        table = state.table
        waits = [self._wait(who, f"{state.name(who)} to play a drawn card", "play") for who in table.checks]
        if (attack := table.attack) and attack.awaits_defence:
            text = f"{state.name(attack.target)} to defend against {state.name(attack.attacker)}"
            waits.append(self._wait(attack.target, text, "defend"))
        if table.turn and not table.attack and not state.count(table.turn, DRAWN):
            verbs = ("strike", "technique", "recover", "spend-action", "end-turn")
            waits.append(self._wait(table.turn, f"{state.name(table.turn)} to take their turn", *verbs))
        return waits

    def _wait(self, character: str, text: str, *verbs: str) -> Waiting:
        return Waiting(character, tuple(f"{self.id}.{verb}" for verb in verbs), text)

    def pending(self, state: Campaign) -> bool:
        return bool(state.table.checks or state.table.attack)

    def cancel_pending(self, ref: Ref) -> None:
        draws.cancel_checks(ref)

    def retiring(self, ref: Ref, character: str) -> None:
        if character in ref.table.order:
            combat.leave_combat(ref, character)

    def fault(self, state: Campaign) -> str | None:
        return next(_faults(state), None)


def _faults(state: Campaign) -> Iterator[str]:
    table = state.table
    for who, character in state.play.characters.items():
        if character.sheet.vitality > character.sheet.max_vitality:
            yield f"{state.name(who)}'s Vitality would be above its maximum."
    checking = {state.owner(who) for who in table.checks}
    for owner in state.play.holdings:
        if owner in checking and not state.count(owner, DRAWN):
            yield f"{state.name(owner)} would have no card for an open check. Use cancel-pending first."
        if owner not in checking and state.count(owner, DRAWN):
            yield f"{state.name(owner)} would hold drawn cards with no check to play them for."
    if not table.initiative and (table.order or table.turn or table.round):
        yield "There is no order, turn or round outside combat. Use start-combat."
    if sorted(table.order) != sorted(table.initiative):
        yield "The order must list each combatant once. Use join-combat or leave-combat to change who fights."
    if table.order and table.turn not in table.order:
        yield "The turn must be a combatant's."
