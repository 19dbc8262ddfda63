"""A combat begins, settles its order, gains and loses combatants, and ends."""

from collections.abc import Sequence
from typing import Annotated

from domain import kit
from . import turns, values
from .draws import CardPlayed, DeckExhausted, FixedValueUsed, draw, refill_gm_deck, require_no_open_draw
from .state import DRAWN, FATIGUE, HalcyonState, Initiative, Ref, is_enemy

TIES: tuple[kit.Suit | None, ...] = ("S", "D", "C", "H", None)

Combatants = Annotated[list[kit.CharacterId], kit.shape(maxItems=kit.limits.CHARACTERS)]


class CombatStarted(kit.Fact):
    """A combat began. The events after it are its initiative."""

    stored_as = "CombatStarted"

    characters: list[str]


class CombatJoined(kit.Fact):
    """More combatants entered the combat. The events after it are their initiative."""

    stored_as = "CombatJoined"

    characters: list[str]


class OrderSet(kit.Fact):
    """The turn order was settled. `initiative` is that of the combatants who are new to it."""

    stored_as = "OrderSet"

    order: list[str]
    initiative: dict[str, Initiative]

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        state.table.order = self.order.copy()
        state.table.initiative |= self.initiative
        state.table.fought = list(dict.fromkeys([*state.table.fought, *self.initiative]))
        for character in self.initiative:
            turns.renew_actions(state, character, event.position)
            turns.renew_reaction(state, character, event.position)
            state.character(character).caused("initiative", event.position, afresh=True)


class CombatLeft(kit.Fact):
    """A combatant left a combat that goes on without them."""

    stored_as = "CombatLeft"

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        state.table.order.remove(event.character or "")
        del state.table.initiative[event.character or ""]


class CombatEnded(kit.Fact):
    """A combat ended. `fatigue` is the size of each character's fatigue pile.

    A Short Rest will heal those who `fought` again. Where that is null, it will heal everyone.
    """

    stored_as = "CombatEnded"

    rounds: int
    fatigue: dict[str, int]
    fought: list[str] | None = None

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        table = state.table
        table.order, table.turn, table.round, table.initiative = [], None, 0, {}
        table.fought = []
        for id, character in state.play.characters.items():
            if self.fought is None or id in self.fought:
                character.sheet.short_rest_ready = True
                character.caused("short_rest_ready", event.position, afresh=True)


def _require_ready(ref: Ref, characters: Sequence[str]) -> None:
    if len(set(characters)) < len(characters):
        raise kit.Invalid({"/characters": "Name each combatant once."})
    ref.require(characters, "HA-7", "no-combatants", "There is nobody to bring into the combat.")
    for character in characters:
        ref.state.character(character)
        if character in ref.table.order:
            raise kit.Refusal("in-combat", f"{ref.name(character)} is in the combat already.", "HA-7")
        require_no_open_draw(ref, character)
    turns.require_no_attack(ref)


def _play_initiative(ref: Ref, character: str) -> Initiative:
    if (fixed := ref.sheet(character).fixed_value) is not None:
        ref.record(FixedValueUsed("initiative", fixed, [values.fixed_value(fixed)]), character, rules="HA-12")
        return Initiative(fixed, None)
    bonuses = values.thin_deck_bonuses(ref.state, character)
    for card in draw(ref, character, 1, "initiative", "HA-7"):
        parts = [values.base_value(card), *bonuses]
        played = CardPlayed(card.named, "initiative", kit.total(parts), parts)
        rules = ["HA-1", "HA-7", "HA-8", *(part.rule for part in bonuses if part.rule)]
        ref.record(played, character, ref.move(character, DRAWN, FATIGUE, [card]), rules=rules)
        return Initiative(played.value, card.suit)
    ref.record(DeckExhausted("initiative"), character, rules=["HA-5", "HA-8"])
    return Initiative(None, None)


def _lateness(initiative: Initiative) -> tuple[bool, int, int]:
    return initiative.value is None, -(initiative.value or 0), TIES.index(initiative.suit)


def _take_places(ref: Ref, characters: Sequence[str]) -> None:
    """Put each newcomer ahead of the first combatant that they beat. The others keep their order."""
    played = {character: _play_initiative(ref, character) for character in characters}
    lateness = {who: _lateness(initiative) for who, initiative in (ref.table.initiative | played).items()}
    order = ref.table.order.copy()
    for character in characters:
        beaten = (place for place, other in enumerate(order) if lateness[other] > lateness[character])
        order.insert(next(beaten, len(order)), character)
    ref.record(OrderSet(order, played), rules="HA-7")


def _onlookers(state: HalcyonState) -> list[str]:
    return [who for who in state.in_play if who not in state.table.order and not state.sheet(who).broken]


def end_combat(ref: Ref) -> None:
    state = ref.state
    fatigue = {who: state.count(who, FATIGUE) for who in state.play.characters if not is_enemy(state, who)}
    ref.record(CombatEnded(ref.table.round, fatigue, ref.table.fought), rules="HA-17")
    refill_gm_deck(ref)


def leave_combat(ref: Ref, character: str) -> None:
    if ref.table.order == [character]:
        end_combat(ref)
        return
    if ref.table.turn == character:
        turns.pass_turn(ref, leaving=character)
    ref.record(CombatLeft(), character, rules="HA-7")


class StartCombat(kit.Command):
    """Start a combat. Each combatant plays their top card for initiative."""

    verb = "start-combat"
    sender = "gm"
    public_fields = ("characters",)

    characters: Annotated[Combatants, kit.shape("Who fights: by default, everyone who is not Broken.")] = []

    def decide(self, ref: Ref) -> None:
        if ref.table.order:
            raise kit.Refusal("in-combat", "A combat is running. Bring newcomers into it instead.", "HA-7")
        characters = self.characters or _onlookers(ref.state)
        _require_ready(ref, characters)
        ref.record(CombatStarted(characters), rules="HA-7")
        _take_places(ref, characters)
        turns.pass_turn(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: HalcyonState) -> kit.Offers:
        if not seen.table.order and (standing := _onlookers(seen)):
            choice = kit.among_characters(seen, standing, 1, len(standing))
            yield kit.Offer("Start a combat", cls(standing), {"characters": choice})


class JoinCombat(kit.Command):
    """Bring more combatants in. Each plays for initiative, and acts when the turn next reaches them."""

    verb = "join-combat"
    sender = "gm"
    public_fields = ("characters",)

    characters: Annotated[Combatants, kit.shape(minItems=1)]

    def decide(self, ref: Ref) -> None:
        turns.require_combat(ref, "HA-7")
        _require_ready(ref, self.characters)
        ref.record(CombatJoined(self.characters), rules="HA-7")
        _take_places(ref, self.characters)

    @classmethod
    def offers(cls, ref: Ref, seen: HalcyonState) -> kit.Offers:
        if seen.table.order and (standing := _onlookers(seen)):
            choice = kit.among_characters(seen, standing, 1, len(standing))
            yield kit.Offer("Bring into the combat", cls(standing), {"characters": choice})


class LeaveCombat(kit.CharacterCommand):
    """Take a combatant out of the turn order, as when they flee. The last to leave ends the combat."""

    verb = "leave-combat"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        turns.require_combatant(ref, self.character, "HA-7")
        require_no_open_draw(ref, self.character)
        turns.require_no_attack(ref)
        leave_combat(ref, self.character)

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if character in seen.table.order:
            yield kit.Offer("Leave the combat", cls(character))


class EndCombat(kit.Command):
    """End the combat, and announce everyone's fatigue."""

    verb = "end-combat"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        turns.require_combat(ref, "HA-17")
        turns.require_no_attack(ref)
        end_combat(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: HalcyonState) -> kit.Offers:
        if seen.table.order:
            yield kit.Offer("End the combat", cls())
