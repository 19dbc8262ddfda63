"""Fated Hand, put together."""

from domain import kit
from . import (
    actions,
    active_pile,
    burns,
    characters,
    commitment,
    conditions,
    corrections,
    costs,
    declaration,
    drawing,
    effects,
    freeform,
    health,
    passing,
    resolution,
    rests,
    rounds,
)
from .cards import FatedCard, SkillDesign
from .ready_made import READY_MADE
from .rules import RULES
from .starters import BUILT_IN_CONDITIONS, STARTER_DECKS
from .state import (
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


class FatedHand(kit.Game[FatedCard, Sheet, Table, FatedSettings]):
    id = "fated-hand"
    name = "Fated Hand V2"
    summary = "No dice: each action commits a card, which is Played for its Skill, Burned or Discarded."
    rules = RULES

    piles = {
        DECK: kit.Visibility.SECRET,
        HAND: kit.Visibility.PRIVATE,
        ACTIVE: kit.Visibility.PUBLIC,
        DISCARD: kit.Visibility.PUBLIC,
        EXHAUST: kit.Visibility.PUBLIC,
        kit.TRASH: kit.Visibility.PUBLIC,
    }
    picks_leave_out_conditions = True
    card = FatedCard
    sheet = Sheet
    table = Table
    settings = FatedSettings
    package = __package__
    facts = (
        *(kit.ConditionGained, kit.ConditionTriggered, kit.ConditionRemoved, actions.CardPlayed),
        *(actions.TrivialActionTaken, active_pile.EffectEnded, burns.CardBurned, burns.BurnRestored),
        *(burns.BurnsExpired, characters.CharacterAdded, characters.CharacterRetired, characters.GmHandSet),
        *(characters.DeckGiven, kit.TriggersStopped, declaration.TableRetconned),
        *(commitment.CardsDiscarded, conditions.ConditionDefined, costs.CostDemanded),
        *(costs.ComplicationArose, costs.CostMet, costs.ComplicationAdjudicated, declaration.ActionDeclared),
        *(drawing.CardsDrawn, drawing.CardsExhausted, drawing.DrawFellShort, effects.EffectSkipped),
        *(freeform.BoundaryReached, freeform.DrawStepGranted, health.DamageTaken, health.DamageHealed),
        *(resolution.ActionResolved, rests.RestTaken, rounds.RoundStarted, rounds.RoundEnded),
        *(rounds.ActivationStarted, rounds.ActivationEnded, passing.ReactionPassed, health.HealthPaid),
    )
    commands = (
        *(characters.AddCharacter, characters.AddUnit, characters.SetGmDeck, characters.AmendCharacter),
        *(rounds.StartRound, rounds.EndRound, rounds.Activate, rounds.EndActivation, burns.Burn),
        *(actions.Play, actions.Use, actions.Move, actions.Act, commitment.Discard, active_pile.EndEffect),
        passing.Pass,
        *(resolution.Resolve, resolution.Interrupt, costs.DemandCost, costs.Pay, costs.Adjudicate),
        *(freeform.Boundary, freeform.DrawStep, health.Harm, health.Heal, rests.Rest),
        *(conditions.GainCondition, conditions.RemoveCondition, conditions.DefineCondition),
    )
    sheet_values = SheetValues
    table_values = TableValues
    design = SkillDesign
    starter_decks = STARTER_DECKS
    conditions = {id: condition.name for id, condition in BUILT_IN_CONDITIONS.items()}
    ready_made = READY_MADE

    def names_of(self, thing: str, table: Table, sheet: Sheet | None) -> dict[str, str]:
        if thing == "ability" and sheet:
            return kit.names_by_id([*sheet.abilities, declaration.PARTING_BLOWS])
        return kit.condition_names(self, table) if thing == "condition" else {}

    def waiting(self, state: FatedState) -> list[kit.Waiting]:
        table = state.table
        if due := table.awaiting_cost:
            name = state.name(due.character)
            if due.complication:
                return [
                    kit.Waiting(kit.GM, ("adjudicate",), f"The GM is to adjudicate {name}'s complication.")
                ]
            return [kit.Waiting(due.character, ("pay",), f"{name} is to pay what the GM demanded.")]
        if table.open_actions:
            newest = table.open_actions[-1]
            reactions = passing.waiting_for_reactions(state, newest)
            text = f"{state.name(newest.character)}'s action is open."
            return [kit.Waiting(kit.GM if reactions else newest.character, ("resolve",), text), *reactions]
        if table.active:
            text = f"It is {state.name(table.active)}'s activation."
            return [kit.Waiting(table.active, ("play", "use", "move", "act", "burn", "end-activation"), text)]
        if table.mode == "freeform":
            return []
        return [
            kit.Waiting(character, ("activate",), f"{state.name(character)} may activate.")
            for character in rounds.next_to_activate(state)
        ] or [kit.Waiting(kit.GM, ("start-round", "end-round"), "Nobody is left to activate in this Round.")]

    def pending(self, state: FatedState) -> bool:
        return bool(state.table.open_actions)

    def cancel_pending(self, ref: Ref) -> None:
        while ref.table.open_actions:
            resolution.interrupt(ref, ref.table.open_actions[-1], "The GM cancelled it.")

    def session_started(self, ref: Ref) -> None:
        effects.deal_opening_hands(ref, ref.state.play.holdings)

    def retiring(self, ref: Ref, character: str) -> None:
        burns.expire_burns(ref, [character], "retirement", "FH-20")

    def benched(self, ref: Ref, character: str) -> None:
        for opened in reversed(ref.table.open_actions.copy()):
            if character in (opened.character, opened.action.target):
                resolution.interrupt(ref, opened, f"{ref.name(character)} sits out.")
        if ref.table.active == character:
            ref.record(rounds.ActivationEnded(), character, rules="FH-26")

    def unbenched(self, ref: Ref, character: str) -> None:
        effects.deal_opening_hands(ref, [ref.state.owner(character)])

    def settle(self, ref: Ref) -> None:
        corrections.discard_conditions_turned_up(ref)
        burns.match_burns_to_piles(ref)
        costs.notice_complication(ref)

    def fault(self, state: FatedState) -> str | None:
        table = state.table
        turns = table.activated + ([table.active] if table.active else [])
        if any(character not in state.play.characters for character in turns):
            return "Only a character who is at the table can activate."
        if table.active and state.is_benched(table.active):
            return "A character who is on the bench cannot activate."
        if len(turns) > len(set(turns)):
            return "A character activates once a Round, so active and activated cannot repeat one."
        if table.mode == "freeform" and turns:
            return "Nobody activates in freeform play. Clear active and activated too."
        if table.mode == "rounds" and not table.round:
            return "A Round needs a number. Set round too."
        if fault := next(health.HEALTH.faults(state), None):
            return fault
        if any(card.public for owner in state.play.holdings for card in state.pile(owner, ACTIVE)):
            return "A Condition cannot lie in the active pile."
        return None
