"""Characters and enemies join the table, and change over the years."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.campaign import amendments, characters
from domain.campaign.commands import Offer
from domain.campaign.state import GM
from domain.fields import shape
from domain.games.halcyon_aces.state import (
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
from domain.games.halcyon_aces.vitality import VITALITY
from domain.mechanics.abilities import with_ids
from domain.mechanics.decks import PlayingCards, give_standard_deck, offering_missing_cards, playing_cards

FixedValue = Annotated[int, shape("Used in place of every card.", minimum=1, maximum=1_000)]


class CharacterAdded(characters.CharacterAdded):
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
        techniques=with_ids(joining.techniques, "/techniques"),
    )


def _each_once(perks: Sequence[Perk]) -> list[Perk]:
    return list(dict.fromkeys(perks))


class AddCharacter(characters.AddCharacter, kw_only=True):
    """Add a character, with a deck of 52."""

    verb = "add-character"

    stats: Stats
    vitality: MaxVitality
    guard: Score
    resolve: Score
    perks: list[Perk] = []
    star_sign: StarSign | None = None
    weapon: Weapon | None = None
    techniques: list[Technique] = []

    def decide(self, ref: Ref) -> None:
        self.seat(ref, replace(_new_sheet(self), perks=_each_once(self.perks), star_sign=self.star_sign))
        give_standard_deck(ref, self.id)


class EnemyStats(Stats, frozen=True):
    """An enemy's stats, which size its draws."""

    body: Rating = 2
    heart: Rating = 2
    mind: Rating = 2
    spirit: Rating = 2


class AddEnemy(characters.AddUnit, kw_only=True):
    """Add an enemy. It draws from the GM's deck, unless it has a fixed value."""

    verb = "add-enemy"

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
        # The deck comes first, so that no position shows an enemy with no piles to play from.
        if GM not in ref.state.play.holdings:
            give_standard_deck(ref, GM)
        self.seat(ref, sheet)

    @classmethod
    def offers(cls, ref: Ref, seen: HalcyonState) -> Iterable[Offer]:
        raider = cls(id="raider", name="Raider", vitality=14, guard=8, resolve=7, actions=2)
        minion = cls(id="minion", name="Minion", vitality=6, guard=6, resolve=6, actions=1, fixed_value=10)
        asks = ["name", "vitality", "guard", "resolve", "actions"]
        for label, enemy, more in (
            ("Add an enemy", raider, "stats"),
            ("Add a fixed-value enemy", minion, "fixed_value"),
        ):
            yield Offer(label, replace(enemy, id=characters.unused_id(seen, enemy.id)), asks=[*asks, more])


class StatsChange(Struct):
    """The stats that change."""

    body: Rating | UnsetType = UNSET
    heart: Rating | UnsetType = UNSET
    mind: Rating | UnsetType = UNSET
    spirit: Rating | UnsetType = UNSET


class AmendCharacter(amendments.AmendCharacter, kw_only=True):
    """Change a sheet or a deck for good. A list replaces the old one; `vitality` is the new maximum."""

    verb = "amend-character"

    stats: StatsChange | UnsetType = UNSET
    vitality: MaxVitality | UnsetType = UNSET
    guard: Score | UnsetType = UNSET
    resolve: Score | UnsetType = UNSET
    perks: list[Perk] | UnsetType = UNSET
    star_sign: StarSign | UnsetType | None = UNSET
    weapon: Weapon | UnsetType | None = UNSET
    techniques: list[Technique] | UnsetType = UNSET
    actions: Actions | UnsetType = UNSET
    fixed_value: FixedValue | UnsetType | None = UNSET
    add_cards: PlayingCards = []

    def decide(self, ref: Ref) -> None:
        changes: dict[str, Any] = {
            "stats": self.stats,
            **VITALITY.amended(ref.state, self.character, self.vitality),
            "guard": self.guard,
            "resolve": self.resolve,
            "perks": UNSET if self.perks is UNSET else _each_once(self.perks),
            "star_sign": self.star_sign,
            "weapon": self.weapon,
            "techniques": UNSET if self.techniques is UNSET else with_ids(self.techniques, "/techniques"),
            "actions": self.actions,
            "fixed_value": self.fixed_value,
        }
        if self.character != GM:
            self._require_fit(ref)
        self.amend(ref, changes, playing_cards(self.add_cards, "/add_cards"))

    def _require_fit(self, ref: Ref) -> None:
        if is_enemy(ref.state, self.character):
            ref.require(
                not (self.perks or self.star_sign), "HA-12", "gm-unit", "An enemy has no Perks or star sign."
            )
        else:
            ref.require(not self.fixed_value, "HA-12", "not-an-enemy", "Only an enemy has a fixed value.")

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> Iterable[Offer]:
        return offering_missing_cards(seen, character, super().offers_for(seen, character))
