"""Characters join and change."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from domain.campaign import amendments, characters
from domain.campaign.commands import Offer
from domain.fields import Name, shape
from domain.games.hand_of_exhaustion.hands import refill
from domain.games.hand_of_exhaustion.state import Facts, Interests, Ref, Sheet, Skills, State
from domain.mechanics.decks import PlayingCards, give_standard_deck, offering_missing_cards, playing_cards

Equipment = Annotated[Name, shape("The signature item.")]


class CharacterAdded(characters.CharacterAdded):
    """A character joined."""

    sheet: Sheet


class AddCharacter(characters.AddCharacter, kw_only=True):
    """Add a character, with a deck of 52. During a session they are dealt a hand at once."""

    verb = "add-character"

    facts: Facts
    skills: Skills
    equipment: Equipment

    def decide(self, ref: Ref) -> None:
        self.seat(ref, Sheet(self.facts, self.skills, self.equipment))
        give_standard_deck(ref, self.id)
        if ref.in_session:
            refill(ref, self.id, "HE-3")


class FactsChange(Struct):
    """The facts that change."""

    belief: Name | UnsetType = UNSET
    vice: Name | UnsetType = UNSET
    trait: Name | UnsetType = UNSET


class SkillsChange(Struct):
    """The skills that change."""

    profession: Name | UnsetType = UNSET
    interests: Interests | UnsetType = UNSET


class AmendCharacter(amendments.AmendCharacter, kw_only=True):
    """Change a character's facts, skills, equipment or cards for good."""

    verb = "amend-character"
    for_gm_piles = False

    facts: FactsChange | UnsetType = UNSET
    skills: SkillsChange | UnsetType = UNSET
    equipment: Equipment | UnsetType = UNSET
    add_cards: PlayingCards = []

    def decide(self, ref: Ref) -> None:
        changes = {"facts": self.facts, "skills": self.skills, "equipment": self.equipment}
        self.amend(ref, changes, playing_cards(self.add_cards, "/add_cards"))

    @classmethod
    def offers_for(cls, seen: State, character: str) -> Iterable[Offer]:
        return offering_missing_cards(seen, character, super().offers_for(seen, character))
