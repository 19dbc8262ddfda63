"""Fated Hand, put together."""

from domain.campaign.game import Game, Waiting
from domain.campaign.state import GM
from domain.cards.piles import Visibility
from domain.games.fated_hand import (
    actions,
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
from domain.games.fated_hand.cards import Ability, FatedCard, SkillDesign, SkillEffect
from domain.games.fated_hand.rules import RULES
from domain.games.fated_hand.starters import STARTER_DECKS
from domain.games.fated_hand.state import (
    ACTIVE,
    DECK,
    DISCARD,
    EXHAUST,
    HAND,
    Attributes,
    FatedState,
    HouseRules,
    Ref,
    Sheet,
    SheetValues,
    Table,
    TableValues,
)
from domain.mechanics import commitments
from domain.mechanics import conditions as shared_conditions

READY_MADE = (
    characters.AddCharacter(
        id="brannoch",
        name="Brannoch",
        attributes=Attributes(might=4, agility=2, wits=2, presence=3, essence=1),
        deck="warden",
        health=12,
        abilities=[Ability(name="Longaxe", effects=[SkillEffect(damage=2)])],
    ),
    characters.AddCharacter(
        id="sefa",
        name="Sefa",
        attributes=Attributes(might=2, agility=4, wits=3, presence=2, essence=1),
        deck="outrider",
        abilities=[Ability(name="Hunting Bow", effects=[SkillEffect(damage=2)])],
        reactive_burn="exhaust",
    ),
    characters.AddCharacter(
        id="ilvane",
        name="Ilvane",
        attributes=Attributes(might=1, agility=2, wits=3, presence=2, essence=4),
        deck="lamplighter",
        hand_size=6,
        health=8,
        band="far",
        abilities=[Ability(name="Warding Wick", timing="reaction", effects=[SkillEffect(heal=1)])],
    ),
)


class FatedHand(Game[FatedCard, Sheet, Table, HouseRules]):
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
    settings = HouseRules
    chapters = (
        commitments,
        shared_conditions,
        characters,
        rounds,
        burns,
        actions,
        declaration,
        commitment,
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
                return [self._waits(GM, f"The GM is to adjudicate {name}'s complication.", "adjudicate")]
            return [self._waits(due.character, f"{name} is to pay what the GM demanded.", "pay")]
        if table.open_actions:
            newest = table.open_actions[-1]
            resolver = GM if resolution.could_be_answered(state, newest) else newest.character
            return [self._waits(resolver, f"{state.name(newest.character)}'s action is open.", "resolve")]
        if table.active:
            text = f"It is {state.name(table.active)}'s activation."
            return [self._waits(table.active, text, "play", "use", "move", "act", "burn", "end-activation")]
        if table.mode == "freeform":
            return []
        return [
            self._waits(character, f"{state.name(character)} may activate.", "activate")
            for character in rounds.next_to_activate(state)
        ] or [self._waits(GM, "Nobody is left to activate in this Round.", "start-round", "end-round")]

    def _waits(self, character: str, text: str, *verbs: str) -> Waiting:
        return Waiting(character, tuple(f"{self.id}.{verb}" for verb in verbs), text)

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
        for character, them in state.play.characters.items():
            if them.sheet.health > them.sheet.max_health:
                return f"{state.name(character)} cannot have more than {them.sheet.max_health} health."
        if any(card.public for owner in state.play.holdings for card in state.pile(owner, ACTIVE)):
            return "A Condition cannot lie in the active pile."
        return None
