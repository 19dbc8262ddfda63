"""Fated Hand, put together."""

from domain.campaign.game import Game, Waiting
from domain.campaign.state import GM
from domain.cards.piles import Visibility
from domain.games.fated_hand import (
    actions,
    active_pile,
    burns,
    characters,
    commitment,
    conditions,
    costs,
    declaration,
    drawing,
    effects,
    freeform,
    health,
    resolution,
    rests,
    rounds,
)
from domain.games.fated_hand.cards import FatedCard, SkillDesign
from domain.games.fated_hand.ready_made import READY_MADE
from domain.games.fated_hand.rules import RULES
from domain.games.fated_hand.starters import STARTER_DECKS
from domain.games.fated_hand.state import (
    ACTIVE,
    DECK,
    DISCARD,
    EXHAUST,
    HAND,
    FatedSettings,
    FatedState,
    Ref,
    Sheet,
    SheetValues,
    Table,
    TableValues,
)
from domain.mechanics import commitments
from domain.mechanics import conditions as shared_conditions


class FatedHand(Game[FatedCard, Sheet, Table, FatedSettings]):
    id = "fated-hand"
    name = "Fated Hand V2"
    summary = "No dice: each action commits a card, which is Played for its Skill, Burned or Discarded."
    rules = RULES

    piles = {
        DECK: Visibility.SECRET,
        HAND: Visibility.PRIVATE,
        ACTIVE: Visibility.PUBLIC,
        DISCARD: Visibility.PUBLIC,
        EXHAUST: Visibility.PUBLIC,
        shared_conditions.TRASH: Visibility.PUBLIC,
    }
    card = FatedCard
    sheet = Sheet
    table = Table
    settings = FatedSettings
    chapters = (
        commitments,
        shared_conditions,
        characters,
        rounds,
        burns,
        actions,
        declaration,
        commitment,
        active_pile,
        resolution,
        costs,
        freeform,
        drawing,
        effects,
        health,
        rests,
        conditions,
    )
    sheet_values = SheetValues
    table_values = TableValues
    design = SkillDesign
    starter_decks = STARTER_DECKS
    ready_made = READY_MADE

    def waiting(self, state: FatedState) -> list[Waiting]:
        table = state.table
        if due := table.awaiting_cost:
            name = state.name(due.character)
            if due.complication:
                return [Waiting(GM, ("adjudicate",), f"The GM is to adjudicate {name}'s complication.")]
            return [Waiting(due.character, ("pay",), f"{name} is to pay what the GM demanded.")]
        if table.open_actions:
            newest = table.open_actions[-1]
            resolver = GM if resolution.could_be_answered(state, newest) else newest.character
            return [Waiting(resolver, ("resolve",), f"{state.name(newest.character)}'s action is open.")]
        if table.active:
            text = f"It is {state.name(table.active)}'s activation."
            return [Waiting(table.active, ("play", "use", "move", "act", "burn", "end-activation"), text)]
        if table.mode == "freeform":
            return []
        return [
            Waiting(character, ("activate",), f"{state.name(character)} may activate.")
            for character in rounds.next_to_activate(state)
        ] or [Waiting(GM, ("start-round", "end-round"), "Nobody is left to activate in this Round.")]

    def pending(self, state: FatedState) -> bool:
        return bool(state.table.open_actions)

    def cancel_pending(self, ref: Ref) -> None:
        while ref.table.open_actions:
            resolution.interrupt(ref, ref.table.open_actions[-1], "The GM cancelled it.")

    def session_started(self, ref: Ref) -> None:
        effects.deal_opening_hands(ref, ref.state.play.holdings)

    def retiring(self, ref: Ref, character: str) -> None:
        burns.expire_burns(ref, [character], "retirement", "FH-20")

    def settle(self, ref: Ref) -> None:
        burns.match_burns_to_piles(ref)
        costs.notice_complication(ref)

    def fault(self, state: FatedState) -> str | None:
        table = state.table
        turns = table.activated + ([table.active] if table.active else [])
        if strangers := [character for character in turns if character not in state.play.characters]:
            return f"There is no character {strangers[0]} to activate."
        if len(turns) > len(set(turns)):
            return "A character activates once a Round, so active and activated cannot repeat one."
        if table.mode == "freeform" and turns:
            return "Nobody activates in freeform play. Clear active and activated too."
        if table.mode == "rounds" and not table.round:
            return "A Round needs a number. Set round too."
        if fault := next(health.HEALTH.faults(state), None):
            return fault
        # This comes last, or a correction that was bound to be refused could ask what tops a Deck.
        if any(card.public for owner in state.play.holdings for card in state.pile(owner, ACTIVE)):
            return "A Condition cannot lie in the active pile."
        return None
