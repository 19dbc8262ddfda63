"""Worlds That Remember, as the campaign sees it."""

from domain.campaign.game import Game, Waiting
from domain.cards.piles import Visibility
from domain.games.worlds_that_remember import (
    actions,
    afflictions,
    arbitration,
    characters,
    consequences,
    definitions,
    downtime,
    hands,
    readying,
    rolls,
    scars,
    scenes,
    support,
    tags,
    tracks,
    world,
)
from domain.games.worlds_that_remember.cards import WorldsCard, WorldsDesign
from domain.games.worlds_that_remember.consequences import Consequences
from domain.games.worlds_that_remember.ready_made import READY_MADE
from domain.games.worlds_that_remember.rules import RULES
from domain.games.worlds_that_remember.starters import STARTER_DECKS
from domain.games.worlds_that_remember.state import (
    READY,
    SPENT,
    UNREADY,
    Ref,
    WorldsSettings,
    WorldsSheet,
    WorldsSheetValues,
    WorldsState,
    WorldsTable,
    WorldsTableValues,
)
from domain.mechanics import commitments, conditions, rests


class WorldsThatRemember(Game[WorldsCard, WorldsSheet, WorldsTable, WorldsSettings]):
    id = "worlds-that-remember"
    name = "Worlds That Remember"
    summary = "A game without a GM, in which what the world does to you becomes cards in your deck."
    site = "https://worlds-that-remember.pages.dev"
    rules = RULES

    piles = dict.fromkeys((READY, UNREADY, SPENT, conditions.TRASH), Visibility.PUBLIC)
    deck = UNREADY

    card = WorldsCard
    sheet = WorldsSheet
    table = WorldsTable
    settings = WorldsSettings
    chapters = (
        *(commitments, conditions, rests),
        *(characters, definitions, scenes, hands, readying, actions, support, rolls),
        *(consequences, afflictions, tracks, tags, scars, downtime, arbitration, world),
    )

    sheet_values = WorldsSheetValues
    table_values = WorldsTableValues

    design = WorldsDesign
    starter_decks = STARTER_DECKS
    ready_made = READY_MADE

    def waiting(self, state: WorldsState) -> list[Waiting]:
        waits = []
        if action := state.table.action:
            text = f"{state.name(action.character)} is to roll for {action.card.name}. Others may Support."
            waits.append(Waiting(action.character, ("roll",), text))
        for character in state.play.characters:
            who = state.name(character)
            if hands.must_ready(state, character):
                waits.append(Waiting(character, ("ready",), f"{who} is to ready cards."))
            if any(scar.name is None and not scar.contexts for scar in state.sheet(character).scars):
                waits.append(Waiting(character, ("name-scar",), f"{who} has a Scar to name."))
        return waits

    def pending(self, state: WorldsState) -> bool:
        return state.table.action is not None or any(
            character.sheet.scene.to_ready for character in state.play.characters.values()
        )

    def cancel_pending(self, ref: Ref) -> None:
        if action := ref.table.action:
            ref.record(rolls.ActionCancelled(action.card), action.character, rules="WR-10")
        for character in ref.state.play.characters:
            Consequences(ref).hand_of(character).owe(0)

    def session_started(self, ref: Ref) -> None:
        triggers = Consequences(ref)
        for character in ref.state.play.characters:
            for card in triggers.held(character):
                # An earlier card's effects may have trashed this one.
                if card.each_session and card in triggers.held(character):
                    triggers.set_off(character, card)

    def settle(self, ref: Ref) -> None:
        """A repair deals no card. A hand that it leaves without an Action waits for `ready`."""
        for character in ref.state.play.characters:
            owed = min(ref.sheet(character).scene.to_ready, hands.room_in_hand(ref.state, character))
            Consequences(ref).hand_of(character).owe(owed)

    def fault(self, state: WorldsState) -> str | None:
        for character in state.play.characters:
            ids = [scar.id for scar in state.sheet(character).scars]
            if len(set(ids)) < len(ids):
                return f"Two of {state.name(character)}'s Scars have the same id."
        return None
