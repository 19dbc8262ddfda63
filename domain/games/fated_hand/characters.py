"""Characters, the GM's units, and the decks that they play from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec.structs import replace

from domain import kit
from .active_pile import sharing_piles
from .burns import expire_burns
from .cards import Ability, Points, Skill, SkillDesign, SkillEffect, skills_among
from .declaration import PARTING_BLOWS
from .effects import deal_opening_hands
from .health import HEALTH
from .starters import GM_DECK, PLAYERS_DECK
from .state import (
    HAND_SIZE,
    MAX_HEALTH,
    AttributeChanges,
    Attributes,
    Band,
    FatedState,
    HandSize,
    ReactiveBurn,
    Ref,
    Sheet,
)
from .timing import is_unit, require_nothing_open

Designs = Annotated[list[SkillDesign], kit.shape(maxItems=kit.limits.DECK_CARDS)]
Deck = Annotated[kit.Name | Designs, kit.shape("Skill cards, or what a starter deck or an upload is called.")]
MaxHealth = Annotated[Points, kit.shape("Maximum health.")]


class CharacterAdded(kit.CharacterAdded):
    """A character, or one of the GM's units, joined."""

    sheet: Sheet


class CharacterRetired(kit.CharacterRetired):
    """A character left the table, and any Round that they were in."""

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        super().evolve(state, event)
        table = state.table
        table.active = None if table.active == event.character else table.active
        table.activated = [other for other in table.activated if other != event.character]
        table.dealt = [other for other in table.dealt if other != event.character]


class DeckGiven(kit.DeckGiven):
    """An owner got their cards, in place of any that they had. An opening Hand is due."""

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        super().evolve(state, event)
        state.table.dealt = [owner for owner in state.table.dealt if owner != event.character]


class GmHandSet(kit.Fact):
    """The GM's Hand has a size. With a `new_deck`, an opening Hand is due."""

    stored_as = "GmHandSet"

    hand_size: int
    new_deck: bool

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.gm_hand_size = self.hand_size
        if self.new_deck and kit.GM in state.table.dealt:
            state.table.dealt.remove(kit.GM)


@contextmanager
def _citing_the_strip_rule() -> Iterator[None]:
    try:
        yield
    except kit.Invalid as invalid:
        if any(pointer.endswith("/burn") for pointer in invalid.errors):
            invalid.rule = "FH-17"
        raise


def _skills(ref: Ref, deck: str | list[SkillDesign]) -> list[Skill]:
    with _citing_the_strip_rule():
        return [design.printed(card) for card, design in kit.cards_from(ref, deck, SkillDesign)]


def _is_starter(ref: Ref, deck: str | list[SkillDesign]) -> bool:
    """No starter deck is ever refused."""
    return isinstance(deck, str) and deck in ref.game.starter_decks


def _with_ids(abilities: Sequence[Ability]) -> list[Ability]:
    return kit.with_ids(abilities, "/abilities", built_in=[PARTING_BLOWS])


class AddCharacter(kit.AddCharacter, kw_only=True):
    """Add a character with a deck of their own. During a session, they draw an opening Hand at once."""

    verb = "add-character"
    offers_last = True
    public_fields = ("attributes", "hand_size", "health", "band", "abilities", "reactive_burn")

    attributes: Attributes = Attributes()
    deck: Deck = PLAYERS_DECK
    hand_size: HandSize = HAND_SIZE
    health: MaxHealth = MAX_HEALTH
    band: Band = "near"
    abilities: list[Ability] = []
    reactive_burn: ReactiveBurn = False

    def decide(self, ref: Ref) -> None:
        sheet = _new_sheet(self)
        self.require_seat(ref)
        if _is_starter(ref, self.deck):
            ref.checks_passed(draws=ref.in_session)
        character = self.seat(ref, replace(sheet, hand_size=self.hand_size, reactive_burn=self.reactive_burn))
        kit.give_deck(ref, character, _skills(ref, self.deck))
        deal_opening_hands(ref, [character])

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        return kit.offering_decks(ref, seen, super().offers(ref, seen))


class AddUnit(kit.AddUnit, kw_only=True):
    """Add one of the GM's units. If the GM has no deck yet, it brings the starter deck."""

    verb = "add-unit"
    offers_last = True
    public_fields = ("attributes", "health", "band", "abilities")

    attributes: Attributes = Attributes()
    health: MaxHealth = MAX_HEALTH
    band: Band = "near"
    abilities: list[Ability] = []

    def decide(self, ref: Ref) -> None:
        sheet = _new_sheet(self)
        self.require_seat(ref)
        ref.checks_passed(draws=ref.in_session)
        # The piles come first, so that no position has a unit without them.
        if kit.GM not in ref.state.play.holdings:
            kit.give_deck(ref, kit.GM, _skills(ref, GM_DECK))
        self.seat(ref, sheet)
        deal_opening_hands(ref, [kit.GM])

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        example = cls(
            id=kit.unused_id(seen, "brigand"),
            name="Brigand",
            attributes=Attributes(3, 2, 1, 1, 0),
            health=6,
            band="engaged",
            abilities=[Ability(name="Cudgel", effects=[SkillEffect(damage=2)])],
        )
        yield kit.Offer("Add a unit", example, asks=["name", "attributes", "health", "band"])


def _new_sheet(joining: AddCharacter | AddUnit) -> Sheet:
    return Sheet(
        base=joining.attributes,
        health=joining.health,
        max_health=joining.health,
        band=joining.band,
        abilities=_with_ids(joining.abilities),
    )


class SetGmDeck(kit.Command):
    """Give the GM a deck in place of any other, or change the size of the GM's Hand."""

    verb = "set-gm-deck"
    sender = "gm"
    needs_session = False
    public_fields = ("hand_size",)

    deck: Deck | None = None
    hand_size: HandSize | None = None

    def decide(self, ref: Ref) -> None:
        deck = GM_DECK if self.deck is None and kit.GM not in ref.state.play.holdings else self.deck
        if deck is not None:
            require_nothing_open(ref)
            if _is_starter(ref, deck):
                ref.checks_passed(draws=ref.in_session)
            expire_burns(ref, sharing_piles(ref.state, kit.GM), "new-deck", "FH-26")
            kit.give_deck(ref, kit.GM, _skills(ref, deck))
        ref.record(
            GmHandSet(self.hand_size or ref.table.gm_hand_size, deck is not None), kit.GM, rules="FH-26"
        )
        deal_opening_hands(ref, [kit.GM])

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        example = cls(GM_DECK, seen.table.gm_hand_size)
        yield kit.Offer("Set the GM's deck", example, {"deck": kit.among_decks(ref, seen)}, ["hand_size"])


class AmendCharacter(kit.AmendCharacter, kw_only=True):
    """Change a character's sheet or cards for good. New cards are shuffled into the Deck."""

    verb = "amend-character"
    public_fields = ("attributes", "hand_size", "health", "band", "abilities", "reactive_burn")

    attributes: AttributeChanges | kit.UnsetType = kit.UNSET
    hand_size: HandSize | kit.UnsetType = kit.UNSET
    health: MaxHealth | kit.UnsetType = kit.UNSET
    band: Band | kit.UnsetType = kit.UNSET
    abilities: Annotated[list[Ability], kit.shape("These replace all of the old ones.")] | kit.UnsetType = (
        kit.UNSET
    )
    reactive_burn: ReactiveBurn | kit.UnsetType = kit.UNSET
    deck: Annotated[Deck, kit.shape("Replaces every Skill card. Conditions stay.")] | kit.UnsetType = (
        kit.UNSET
    )
    more_copies: list[kit.MoreCopies] = []
    add_cards: Designs = []

    def decide(self, ref: Ref) -> None:
        if self.hand_size is not kit.UNSET and is_unit(ref.state, self.character):
            raise kit.Invalid(
                {"/hand_size": "Units share the GM's Hand, whose size is set with the GM's deck."}
            )
        changes: dict[str, Any] = {
            "base": self.attributes,
            "hand_size": self.hand_size,
            **HEALTH.amended(ref.state, self.character, self.health),
            "band": self.band,
            "abilities": kit.UNSET if self.abilities is kit.UNSET else _with_ids(self.abilities),
            "reactive_burn": self.reactive_burn,
        }
        with _citing_the_strip_rule():
            added = kit.cards_from(ref, self.add_cards, SkillDesign, "/add_cards", self._designs_held(ref))
        cards = [design.printed(card) for card, design in added]
        if self.deck is not kit.UNSET:
            self._replace_deck(ref, self.deck)
        new_cards = [*cards, *self.copies_wanted(ref, self.more_copies)]
        self.amend(ref, changes, new_cards, new_deck=self.deck is not kit.UNSET)
        if self.deck is not kit.UNSET:
            deal_opening_hands(ref, [self.character])

    def _designs_held(self, ref: Ref) -> dict[str, str]:
        held = ref.state.holding(self.character).cards.values() if self.add_cards else ()
        return {skill.design: skill.name for skill in skills_among(held)}

    def _replace_deck(self, ref: Ref, deck: str | list[SkillDesign]) -> None:
        if ref.state.owner(self.character) == kit.GM:
            raise kit.Invalid({"/deck": "The GM's units share the GM's deck. Set that instead."})
        require_nothing_open(ref)
        expire_burns(ref, [self.character], "new-deck", "FH-20")
        kit.give_deck(ref, self.character, _skills(ref, deck), keep_conditions=True)
