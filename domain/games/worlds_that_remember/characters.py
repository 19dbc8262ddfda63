"""Characters join with Tags, a Burden and a deck, and any of those can be amended."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain import limits
from domain.campaign import amendments, characters
from domain.campaign.commands import Offer
from domain.campaign.decks import cards_from
from domain.cards.card import copies_of
from domain.fields import Name, shape
from domain.games.worlds_that_remember.cards import ActionCard, WorldsDesign
from domain.games.worlds_that_remember.consequences import Consequences
from domain.games.worlds_that_remember.definitions import define_from_deck
from domain.games.worlds_that_remember.state import Level, Ref, Tags, WorldsSheet, WorldsState
from domain.games.worlds_that_remember.tags import distinct_tags
from domain.mechanics.decks import offering_decks
from domain.refusals import Invalid

Designs = Annotated[list[WorldsDesign], shape(maxItems=limits.DECK_CARDS)]
Deck = Annotated[Name | Designs, shape("Cards, or what a starter deck or an upload is called.")]
Burden = Annotated[Level, shape("The Fatigue that no rest takes away.")]


class CharacterAdded(characters.CharacterAdded):
    """A character joined."""

    sheet: WorldsSheet


def _actions(ref: Ref, copies: Iterable[tuple[str, WorldsDesign]]) -> list[ActionCard]:
    """A list's Action cards, once its Conditions are defined for the table."""
    designs = dict(copies)
    define_from_deck(ref, list(designs.values()))
    return [design.action(card) for card, design in designs.items() if design.kind == "action"]


def _deck(ref: Ref, deck: str | list[WorldsDesign]) -> list[ActionCard]:
    cards = _actions(ref, cards_from(ref, deck, WorldsDesign))
    if not cards:
        raise Invalid({"/deck": "A deck needs at least one Action card."}, rule="WR-10")
    return cards


class AddCharacter(characters.AddCharacter, kw_only=True):
    """Add a character, whose cards all start Unready. In a running Scene, their hand is filled."""

    verb = "add-character"

    tags: Tags = []
    burden: Burden = 0
    deck: Deck = "wayfarer"

    def decide(self, ref: Ref) -> None:
        self.seat(ref, WorldsSheet(tags=distinct_tags(self.tags), burden=self.burden))
        characters.give_deck(ref, self.id, _deck(ref, self.deck))
        if ref.in_session:
            Consequences(ref).hand_of(self.id).refill()

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> Iterable[Offer]:
        return offering_decks(ref, seen, super().offers(ref, seen))


class AmendCharacter(amendments.AmendCharacter, kw_only=True):
    """Change a character's Tags, Burden or cards for good. New cards arrive Unready."""

    verb = "amend-character"
    for_gm_piles = False

    tags: Tags | UnsetType = UNSET
    burden: Burden | UnsetType = UNSET
    deck: Annotated[Deck, shape("Replaces every Action card. Conditions stay.")] | UnsetType = UNSET
    add_cards: Designs = []

    def decide(self, ref: Ref) -> None:
        new_cards, removed = _actions(ref, copies_of(self.add_cards, "/add_cards")), self.remove_cards
        if self.add_cards and not new_cards:
            raise Invalid({"/add_cards": "None is an Action. For a Condition, use define-condition."})
        if self.deck is not UNSET:
            new_cards += _deck(ref, self.deck)
            old = ref.state.holding(self.character).cards.values()
            removed = removed + [c.id for c in old if isinstance(c, ActionCard) and c.id not in removed]
        tags = self.tags if self.tags is UNSET else distinct_tags(self.tags)
        replace(self, remove_cards=removed).amend(ref, {"tags": tags, "burden": self.burden}, new_cards)
