"""Getting cards back from fatigue: the three rests, Recover and Second Wind."""

from collections.abc import Sequence
from typing import Annotated, Literal

from domain import kit
from .checks import require_not_attacking
from .draws import require_no_open_draw
from .state import DECK, FATIGUE, HalcyonState, Ref, is_enemy
from .turns import require_actions, require_turn, spend_actions
from .values import BASE_VALUES
from .vitality import VITALITY, require_unbroken

RECOVER_ACTIONS = 2
SECOND_WIND_CARDS = 3

RestKind = Literal["breather", "short", "full"]
REST_NAMES: dict[str, str] = {"breather": "Breather", "short": "Short Rest", "full": "Full Rest"}
REST_RULES: dict[RestKind, str] = {"breather": "HA-18", "short": "HA-19", "full": "HA-20"}

Chosen = Annotated[
    kit.CardIds, kit.shape("The fatigue cards to get back. Leave it out where that is all of them.")
]


class RestTaken(kit.RestTaken):
    """A character rested, and has `vitality`. A `repeated` Short Rest heals nothing."""

    vitality: int
    repeated: bool

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        character = state.character(event.character)
        VITALITY.evolve(state, event, self.vitality)
        if self.kind != "breather" and not self.repeated:
            character.sheet.short_rest_ready = self.kind == "full"
            character.caused("short_rest_ready", event.position, afresh=True)
        if self.kind == "full":
            character.sheet.second_wind_ready = True
            character.caused("second_wind_ready", event.position, afresh=True)


class CardsRecovered(kit.Fact):
    """A combatant spent `actions` to Recover cards from fatigue."""

    stored_as = "CardsRecovered"

    actions: int

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        spend_actions(state, event, self.actions)


class SecondWindUsed(kit.Fact):
    """A character used Second Wind to get cards back from fatigue."""

    stored_as = "SecondWindUsed"

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        state.sheet(event.character).second_wind_ready = False
        state.character(event.character).caused("second_wind_ready", event.position, afresh=True)


def _require_own_deck(ref: Ref, character: str) -> None:
    if is_enemy(ref.state, character):
        detail = "An enemy plays from the GM's deck, which refills by itself. To give it Vitality, use heal."
        raise kit.Refusal("gm-unit", detail, "HA-12")


def _chosen(ref: Ref, character: str, named: Sequence[str], count: int, rule: str) -> list[kit.PlayingCard]:
    if not ref.state.count(character, FATIGUE):
        raise kit.Refusal("no-fatigue", f"{ref.name(character)}'s fatigue pile is empty.", rule)
    return kit.choose_cards(ref, character, FATIGUE, named, count, rule)


def _shuffle_back(
    ref: Ref, character: str, fact: kit.Fact, cards: Sequence[kit.PlayingCard], rule: str
) -> None:
    ref.record(fact, character, ref.move(character, FATIGUE, DECK, cards), rules=rule)
    ref.dealer.shuffle(character, rules=rule)


def _suggestion(seen: HalcyonState, character: str, count: int) -> tuple[list[str], dict[str, kit.Choice]]:
    """The highest fatigue cards and the choice of others, or neither if the whole pile comes back."""
    pile = sorted(seen.pile(character, FATIGUE), key=lambda card: -BASE_VALUES[card.rank])
    if count >= len(pile):
        return [], {}
    return [card.id for card in pile[:count]], {"cards": kit.among_cards(seen, character, pile, count, count)}


def _cards_returned(state: HalcyonState, character: str, kind: RestKind) -> int:
    tired = state.count(character, FATIGUE)
    halved = kind == "short" or (kind == "breather" and state.settings.breather_returns == "half")
    return kit.half(tired) if halved else tired


def short_rest_healing(state: HalcyonState, character: str) -> int:
    """What a Short Rest would heal now. The last point takes a Full Rest, unless the table's share is all."""
    sheet, percent = state.sheet(character), state.settings.short_rest_heals
    if not sheet.short_rest_ready:
        return 0
    lost = VITALITY.lost(state, character)
    healable = lost if percent == 100 else max(0, lost - 1)
    return min(healable, (sheet.max_vitality * percent + 99) // 100)


class Rest(kit.CharacterCommand):
    """Take a Breather, a Short Rest or a Full Rest. A player's Full Rest always waits for the GM."""

    verb = "rest"
    is_upkeep = True
    public_fields = ("kind",)

    kind: RestKind
    cards: Chosen = []

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.ALWAYS if self.kind == "full" else kit.Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        character, sheet, rule = self.character, ref.sheet(self.character), REST_RULES[self.kind]
        _require_own_deck(ref, character)
        if character in ref.table.order:
            raise kit.Refusal("in-combat", "Nobody rests in the middle of a combat.", rule)
        require_no_open_draw(ref, character, rule)
        require_not_attacking(ref, character, rule)
        count = _cards_returned(ref.state, character, self.kind)
        cards = kit.choose_cards(ref, character, FATIGUE, self.cards, count, rule)
        ref.checks_passed()
        lost = VITALITY.lost(ref.state, character)
        healed = {"breather": 0, "short": short_rest_healing(ref.state, character), "full": lost}[self.kind]
        repeated = self.kind == "short" and not sheet.short_rest_ready
        _shuffle_back(
            ref, character, RestTaken(self.kind, healed, [], sheet.vitality + healed, repeated), cards, rule
        )

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if character not in seen.table.order and not is_enemy(seen, character):
            for kind in REST_RULES:
                cards, choices = _suggestion(seen, character, _cards_returned(seen, character, kind))
                yield kit.Offer(f"Take a {REST_NAMES[kind]}", cls(character, kind, cards), choices)


class Recover(kit.CharacterCommand):
    """Spend 2 actions to shuffle back as many fatigue cards as one's highest stat."""

    verb = "recover"

    cards: Chosen = []

    def decide(self, ref: Ref) -> None:
        character = self.character
        _require_own_deck(ref, character)
        require_actions(ref, character, RECOVER_ACTIONS, "HA-16")
        cards = _chosen(ref, character, self.cards, ref.sheet(character).stats.highest, "HA-16")
        _shuffle_back(ref, character, CardsRecovered(RECOVER_ACTIONS), cards, "HA-16")

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if seen.table.turn == character and not is_enemy(seen, character):
            cards, choices = _suggestion(seen, character, seen.sheet(character).stats.highest)
            yield kit.Offer("Recover", cls(character, cards), choices)


class SecondWind(kit.CharacterCommand):
    """Shuffle 3 fatigue cards back for no action, once between Full Rests."""

    verb = "second-wind"

    cards: Chosen = []

    def decide(self, ref: Ref) -> None:
        character, sheet, name = self.character, ref.sheet(self.character), ref.name(self.character)
        ref.require("second-wind" in sheet.perks, "HA-21", "no-perk", f"{name} does not have Second Wind.")
        require_unbroken(ref, character, "HA-21")
        if not sheet.second_wind_ready:
            detail = f"{name}'s Second Wind is spent until a Full Rest."
            raise kit.Refusal("second-wind-used", detail, "HA-21")
        require_no_open_draw(ref, character, "HA-21")
        if character in ref.table.order:
            require_turn(ref, character, "HA-21")
        cards = _chosen(ref, character, self.cards, SECOND_WIND_CARDS, "HA-21")
        _shuffle_back(ref, character, SecondWindUsed(), cards, "HA-21")

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if "second-wind" in seen.sheet(character).perks:
            cards, choices = _suggestion(seen, character, SECOND_WIND_CARDS)
            yield kit.Offer("Use Second Wind", cls(character, cards), choices)
