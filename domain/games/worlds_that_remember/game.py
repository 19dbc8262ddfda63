"""Worlds That Remember, as the campaign sees it."""

from domain import kit
from . import (
    actions,
    afflictions,
    arbitration,
    characters,
    consequences,
    definitions,
    discarding,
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
from .cards import WorldsCard, WorldsDesign
from .consequences import Consequences
from .ready_made import READY_MADE
from .rules import RULES
from .starters import BUILT_IN_CONDITIONS, STARTER_DECKS
from .state import (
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


class WorldsThatRemember(kit.Game[WorldsCard, WorldsSheet, WorldsTable, WorldsSettings]):
    id = "worlds-that-remember"
    name = "Worlds That Remember"
    summary = "A game without a GM, in which what the world does to you becomes cards in your deck."
    site = "https://worlds-that-remember.pages.dev"
    rules = RULES

    piles = dict.fromkeys((READY, UNREADY, SPENT, kit.TRASH), kit.Visibility.PUBLIC)
    deck = UNREADY

    card = WorldsCard
    sheet = WorldsSheet
    table = WorldsTable
    settings = WorldsSettings
    package = __package__
    facts = (
        *(kit.CardsDiscarded, kit.ConditionTriggered, kit.ConditionRemoved, actions.CardPlayed),
        *(arbitration.EffectsApplied, arbitration.WorldArbitrated, characters.CharacterAdded),
        *(consequences.ConditionGained, definitions.ConditionDefined, definitions.DefinitionPassedOver),
        *(downtime.RestTaken, hands.CardsDrawn, hands.SpentReturned, hands.ReadyingOwed, rolls.ActionRolled),
        *(rolls.OpportunityNoticed, rolls.ActionCancelled, scars.TraumaChecked, scars.ScarGained),
        *(scars.ScarNamed, scenes.LocationSet, scenes.SceneStarted, scenes.SceneEnded),
        *(support.ActionSupported, tags.TagsChanged, tracks.FatigueChanged, tracks.DebtsChanged),
        *(tracks.NextRollDieAdded, tracks.SupportBarred, world.AttentionChanged, world.AttentionSpent),
        *(world.DoomAdvanced, world.FinalCatastropheCame, hands.DiscardOwed),
        *(kit.TriggersStopped, kit.EffectSkipped),
    )
    commands = (
        *(characters.AddCharacter, characters.AmendCharacter, definitions.DefineCondition),
        *(scenes.SetLocation, scenes.StartScene, scenes.EndScene, readying.Ready, actions.Play),
        *(support.Support, rolls.Roll, afflictions.GainCondition, afflictions.RemoveCondition),
        *(tags.ChangeTag, scars.NameScar, downtime.Recover, arbitration.ApplyEffects, arbitration.Arbitrate),
        *(world.SpendAttention, world.AdvanceDoom, discarding.Discard),
    )
    sheet_values = WorldsSheetValues
    table_values = WorldsTableValues

    design = WorldsDesign
    starter_decks = STARTER_DECKS
    conditions = {id: condition.name for id, condition in BUILT_IN_CONDITIONS.items()}
    ready_made = READY_MADE

    def names_of(self, thing: str, table: WorldsTable, sheet: WorldsSheet | None) -> dict[str, str]:
        if thing == "location":
            return {id: location.name for id, location in table.locations.items()}
        if thing == "scar" and sheet:
            return {scar.id: scar.name or scar.id for scar in sheet.scars}
        return kit.condition_names(self, table) if thing == "condition" else {}

    def waiting(self, state: WorldsState) -> list[kit.Waiting]:
        waits = []
        if action := state.table.action:
            text = f"{state.name(action.character)} is to roll for {action.card.name}. Others may Support."
            waits.append(kit.Waiting(action.character, ("roll",), text))
        for character in state.in_play:
            who = state.name(character)
            if hands.discards_owed(state, character):
                waits.append(kit.Waiting(character, ("discard",), f"{who} is to discard."))
            if hands.must_ready(state, character):
                waits.append(kit.Waiting(character, ("ready",), f"{who} is to ready cards."))
            if any(scar.name is None and not scar.contexts for scar in state.sheet(character).scars):
                waits.append(kit.Waiting(character, ("name-scar",), f"{who} has a Scar to name."))
        return waits

    def pending(self, state: WorldsState) -> bool:
        return state.table.action is not None or any(
            state.sheet(character).scene.to_ready or hands.discards_owed(state, character)
            for character in state.in_play
        )

    def cancel_pending(self, ref: Ref) -> None:
        if action := ref.table.action:
            ref.record(rolls.ActionCancelled(action.card), action.character, rules="WR-10")
        for character in ref.state.play.characters:
            Consequences(ref).hand_of(character).owe(0)
            Consequences(ref).hand_of(character).owe_discards(0)

    def session_started(self, ref: Ref) -> None:
        triggers = Consequences(ref)
        for character in ref.state.in_play:
            for card in triggers.held(character):
                # An earlier card's effects may have trashed this one.
                if card.each_session and ref.state.holding(character).pile_of(card.id) not in (
                    None,
                    kit.TRASH,
                ):
                    triggers.set_off(character, card)

    def benched(self, ref: Ref, character: str) -> None:
        """Cards that they have yet to ready or discard wait for their return."""
        if (action := ref.table.action) and action.character == character:
            ref.record(rolls.ActionCancelled(action.card), character, rules="WR-10")

    def unbenched(self, ref: Ref, character: str) -> None:
        if ref.in_session:
            Consequences(ref).hand_of(character).refill()

    def settle(self, ref: Ref) -> None:
        """A repair deals no card. A hand that it leaves without an Action waits for `ready`."""
        for character in ref.state.play.characters:
            owed = min(ref.sheet(character).scene.to_ready, hands.room_in_hand(ref.state, character))
            Consequences(ref).hand_of(character).owe(owed)
            Consequences(ref).hand_of(character).owe_discards(hands.discards_owed(ref.state, character))

    def fault(self, state: WorldsState) -> str | None:
        for character in state.play.characters:
            ids = [scar.id for scar in state.sheet(character).scars]
            if len(set(ids)) < len(ids):
                return f"Two of {state.name(character)}'s Scars have the same id."
        return None
