"""Characters join and change."""

from typing import Annotated

from domain import kit
from .hands import refill
from .state import Facts, Interests, Ref, Sheet, Skills, State

Equipment = Annotated[kit.Name, kit.shape("The signature item.")]


class CharacterAdded(kit.CharacterAdded):
    """A character joined."""

    sheet: Sheet


class AddCharacter(kit.AddCharacter, kw_only=True):
    """Add a character, with a deck of 52. During a session they are dealt a hand at once."""

    verb = "add-character"
    offers_last = True
    public_fields = ("facts", "skills", "equipment")

    facts: Facts
    skills: Skills
    equipment: Equipment

    def decide(self, ref: Ref) -> None:
        self.require_seat(ref)
        ref.checks_passed(draws=ref.in_session)
        character = self.seat(ref, Sheet(self.facts, self.skills, self.equipment))
        kit.give_standard_deck(ref, character)
        if ref.in_session:
            refill(ref, character, "HE-3")


class FactsChange(kit.Struct):
    """The facts that change."""

    belief: kit.Name | kit.UnsetType = kit.UNSET
    vice: kit.Name | kit.UnsetType = kit.UNSET
    trait: kit.Name | kit.UnsetType = kit.UNSET


class SkillsChange(kit.Struct):
    """The skills that change."""

    profession: kit.Name | kit.UnsetType = kit.UNSET
    interests: Interests | kit.UnsetType = kit.UNSET


class AmendCharacter(kit.AmendCharacter, kw_only=True):
    """Change a character's facts, skills, equipment or cards for good."""

    verb = "amend-character"
    for_gm_piles = False
    public_fields = ("facts", "skills", "equipment")

    facts: FactsChange | kit.UnsetType = kit.UNSET
    skills: SkillsChange | kit.UnsetType = kit.UNSET
    equipment: Equipment | kit.UnsetType = kit.UNSET
    add_cards: kit.PlayingCards = []

    def decide(self, ref: Ref) -> None:
        changes = {"facts": self.facts, "skills": self.skills, "equipment": self.equipment}
        self.amend(ref, changes, kit.playing_cards(self.add_cards, "/add_cards"))

    @classmethod
    def offers_for(cls, seen: State, character: str) -> kit.Offers:
        return kit.offering_missing_cards(seen, character, super().offers_for(seen, character))
