"""Characters and enemies join the table, and change over the years."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from domain import kit
from .state import (
    ACTIONS_A_TURN,
    Actions,
    HalcyonState,
    MaxVitality,
    Perk,
    Rating,
    Ref,
    Score,
    Sheet,
    StarSign,
    Stats,
    Technique,
    Weapon,
    is_enemy,
)
from .vitality import VITALITY

FixedValue = Annotated[int, kit.shape("Used in place of every card.", minimum=1, maximum=1_000)]


class CharacterAdded(kit.CharacterAdded):
    """A character or an enemy joined."""

    sheet: Sheet


def _new_sheet(joining: "AddCharacter | AddEnemy") -> Sheet:
    return Sheet(
        stats=joining.stats,
        vitality=joining.vitality,
        max_vitality=joining.vitality,
        guard=joining.guard,
        resolve=joining.resolve,
        weapon=joining.weapon,
        techniques=kit.with_ids(joining.techniques, "/techniques"),
    )


def _each_once(perks: Sequence[Perk]) -> list[Perk]:
    return list(dict.fromkeys(perks))


class AddCharacter(kit.AddCharacter, kw_only=True):
    """Add a character, with a deck of 52."""

    verb = "add-character"
    offers_last = True
    public_fields = ("stats", "vitality", "guard", "resolve", "perks", "star_sign", "weapon", "techniques")

    stats: Stats
    vitality: MaxVitality
    guard: Score
    resolve: Score
    perks: list[Perk] = []
    star_sign: StarSign | None = None
    weapon: Weapon | None = None
    techniques: list[Technique] = []

    def decide(self, ref: Ref) -> None:
        sheet = replace(_new_sheet(self), perks=_each_once(self.perks), star_sign=self.star_sign)
        self.require_seat(ref)
        ref.checks_passed()
        kit.give_standard_deck(ref, self.seat(ref, sheet))


class EnemyStats(Stats, frozen=True):
    """An enemy's stats, which size its draws."""

    body: Rating = 2
    heart: Rating = 2
    mind: Rating = 2
    spirit: Rating = 2


class AddEnemy(kit.AddUnit, kw_only=True):
    """Add an enemy. It draws from the GM's deck, unless it has a fixed value."""

    verb = "add-enemy"
    offers_last = True
    public_fields = (
        "stats",
        "vitality",
        "guard",
        "resolve",
        "actions",
        "weapon",
        "techniques",
        "fixed_value",
    )

    stats: EnemyStats = EnemyStats()
    vitality: MaxVitality
    guard: Score
    resolve: Score
    actions: Actions = ACTIONS_A_TURN
    weapon: Weapon | None = None
    techniques: list[Technique] = []
    fixed_value: FixedValue | None = None

    def decide(self, ref: Ref) -> None:
        sheet = replace(
            _new_sheet(self), fixed_value=self.fixed_value, actions=self.actions, actions_left=self.actions
        )
        self.require_seat(ref)
        ref.checks_passed()
        # The deck comes first, so that no position shows an enemy with no piles to play from.
        if kit.GM not in ref.state.play.holdings:
            kit.give_standard_deck(ref, kit.GM)
        self.seat(ref, sheet)

    @classmethod
    def offers(cls, ref: Ref, seen: HalcyonState) -> kit.Offers:
        raider = cls(id="raider", name="Raider", vitality=14, guard=8, resolve=7, actions=2)
        minion = cls(id="minion", name="Minion", vitality=6, guard=6, resolve=6, actions=1, fixed_value=10)
        asks = ["name", "vitality", "guard", "resolve", "actions"]
        for label, enemy, more in (
            ("Add an enemy", raider, "stats"),
            ("Add a fixed-value enemy", minion, "fixed_value"),
        ):
            yield kit.Offer(
                label, replace(enemy, id=kit.unused_id(seen, enemy.new_id(seen))), asks=[*asks, more]
            )


class StatsChange(kit.Struct):
    """The stats that change."""

    body: Rating | kit.UnsetType = kit.UNSET
    heart: Rating | kit.UnsetType = kit.UNSET
    mind: Rating | kit.UnsetType = kit.UNSET
    spirit: Rating | kit.UnsetType = kit.UNSET


class AmendCharacter(kit.AmendCharacter, kw_only=True):
    """Change a sheet or a deck for good. A list replaces the old one; `vitality` is the new maximum."""

    verb = "amend-character"
    public_fields = (
        "stats",
        "vitality",
        "guard",
        "resolve",
        "perks",
        "star_sign",
        "weapon",
        "techniques",
        "actions",
        "fixed_value",
    )

    stats: StatsChange | kit.UnsetType = kit.UNSET
    vitality: MaxVitality | kit.UnsetType = kit.UNSET
    guard: Score | kit.UnsetType = kit.UNSET
    resolve: Score | kit.UnsetType = kit.UNSET
    perks: list[Perk] | kit.UnsetType = kit.UNSET
    star_sign: StarSign | kit.UnsetType | None = kit.UNSET
    weapon: Weapon | kit.UnsetType | None = kit.UNSET
    techniques: list[Technique] | kit.UnsetType = kit.UNSET
    actions: Actions | kit.UnsetType = kit.UNSET
    fixed_value: FixedValue | kit.UnsetType | None = kit.UNSET
    add_cards: kit.PlayingCards = []

    def decide(self, ref: Ref) -> None:
        changes: dict[str, Any] = {
            "stats": self.stats,
            **VITALITY.amended(ref.state, self.character, self.vitality),
            "guard": self.guard,
            "resolve": self.resolve,
            "perks": kit.UNSET if self.perks is kit.UNSET else _each_once(self.perks),
            "star_sign": self.star_sign,
            "weapon": self.weapon,
            "techniques": kit.UNSET
            if self.techniques is kit.UNSET
            else kit.with_ids(self.techniques, "/techniques"),
            "actions": self.actions,
            "fixed_value": self.fixed_value,
        }
        if self.character != kit.GM:
            self._require_fit(ref)
        self.amend(ref, changes, kit.playing_cards(self.add_cards, "/add_cards"))

    def _require_fit(self, ref: Ref) -> None:
        if is_enemy(ref.state, self.character):
            if self.perks or self.star_sign:
                raise kit.Refusal("gm-unit", "An enemy has no Perks or star sign.", "HA-12")
        else:
            ref.require(not self.fixed_value, "HA-12", "not-an-enemy", "Only an enemy has a fixed value.")

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        return kit.offering_missing_cards(seen, character, super().offers_for(seen, character))
