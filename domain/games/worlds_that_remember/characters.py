"""Characters join with Tags, a Burden and a deck, and any of those can be amended."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from domain import kit
from .cards import ActionCard, WorldsDesign
from .consequences import Consequences
from .definitions import define_from_deck
from .state import Level, Ref, Tags, WorldsSheet, WorldsState
from .tags import distinct_tags

Designs = Annotated[list[WorldsDesign], kit.shape(maxItems=kit.limits.DECK_CARDS)]
Deck = Annotated[kit.Name | Designs, kit.shape("Cards, or what a starter deck or an upload is called.")]
Burden = Annotated[Level, kit.shape("The Fatigue that no rest takes away.")]


class CharacterAdded(kit.CharacterAdded):
    """A character joined."""

    sheet: WorldsSheet


def _actions(ref: Ref, copies: Iterable[tuple[str, WorldsDesign]]) -> list[ActionCard]:
    """A list's Action cards, once its Conditions are defined for the table."""
    designs = dict(copies)
    define_from_deck(ref, list(designs.values()))
    return [design.action(card) for card, design in designs.items() if design.kind == "action"]


def _deck(ref: Ref, deck: str | list[WorldsDesign]) -> list[ActionCard]:
    cards = _actions(ref, kit.cards_from(ref, deck, WorldsDesign))
    if not cards:
        raise kit.Invalid({"/deck": "A deck needs at least one Action card."}, rule="WR-10")
    return cards


class AddCharacter(kit.AddCharacter, kw_only=True):
    """Add a character, whose cards all start Unready. In a running Scene, their hand is filled."""

    verb = "add-character"
    public_fields = ("tags", "burden")

    tags: Tags = []
    burden: Burden = 0
    deck: Deck = "wayfarer"

    def decide(self, ref: Ref) -> None:
        character = self.seat(ref, WorldsSheet(tags=distinct_tags(self.tags), burden=self.burden))
        kit.give_deck(ref, character, _deck(ref, self.deck))
        if ref.in_session:
            Consequences(ref).hand_of(character).refill()

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        return kit.offering_decks(ref, seen, super().offers(ref, seen))


class AmendCharacter(kit.AmendCharacter, kw_only=True):
    """Change a character's Tags, Burden or cards for good. New cards arrive Unready."""

    verb = "amend-character"
    for_gm_piles = False
    public_fields = ("tags", "burden")

    tags: Tags | kit.UnsetType = kit.UNSET
    burden: Burden | kit.UnsetType = kit.UNSET
    deck: Annotated[Deck, kit.shape("Replaces every Action card. Conditions stay.")] | kit.UnsetType = (
        kit.UNSET
    )
    more_copies: list[kit.MoreCopies] = []
    add_cards: Designs = []

    def decide(self, ref: Ref) -> None:
        new_cards = _actions(ref, kit.cards_from(ref, self.add_cards, WorldsDesign, "/add_cards"))
        removed = self.remove_cards
        if self.add_cards and not new_cards:
            fault = "No card here is an Action. A Condition is defined for the whole table instead."
            raise kit.Invalid({"/add_cards": fault})
        if self.deck is not kit.UNSET:
            new_cards += _deck(ref, self.deck)
            old = ref.state.holding(self.character).cards.values()
            removed = removed + [c.id for c in old if isinstance(c, ActionCard) and c.id not in removed]
        copies = self.copies_wanted(ref, self.more_copies)
        tags = self.tags if self.tags is kit.UNSET else distinct_tags(self.tags)
        replace(self, remove_cards=removed).amend(
            ref, {"tags": tags, "burden": self.burden}, [*new_cards, *copies]
        )
