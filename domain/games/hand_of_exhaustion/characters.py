"""Characters join and change."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from domain.campaign import characters
from domain.campaign.commands import Offer, among_cards
from domain.cards.playing_cards import STANDARD_DECK, playing_card_id
from domain.fields import CardIds, Name, shape
from domain.games.hand_of_exhaustion.hands import refill
from domain.games.hand_of_exhaustion.state import Facts, Interests, Ref, Sheet, Skills, State
from domain.refusals import Invalid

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
        characters.give_deck(ref, self.id, list(STANDARD_DECK.values()), standard=True)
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


class AmendCharacter(characters.AmendCharacter, kw_only=True):
    """Change a character's facts, skills, equipment or cards for good."""

    verb = "amend-character"
    for_gm_piles = False

    facts: FactsChange | UnsetType = UNSET
    skills: SkillsChange | UnsetType = UNSET
    equipment: Equipment | UnsetType = UNSET
    add_cards: Annotated[
        CardIds, shape("Playing cards, removed earlier, to shuffle back into the deck.")
    ] = []

    def decide(self, ref: Ref) -> None:
        cards = [playing_card_id(card) for card in self.add_cards]
        if faults := {
            f"/add_cards/{index}": f"{card} is not a playing card, such as 10H or QS."
            for index, card in enumerate(cards)
            if card not in STANDARD_DECK
        }:
            raise Invalid(faults)
        changes = {"facts": self.facts, "skills": self.skills, "equipment": self.equipment}
        self.amend(ref, changes, [STANDARD_DECK[card] for card in cards])

    @classmethod
    def offers_for(cls, seen: State, character: str) -> Iterable[Offer]:
        owned = seen.holding(character).cards
        removed = [card for card in STANDARD_DECK.values() if card.id not in owned]
        for offer in super().offers_for(seen, character):
            if removed and seen.unplaced(character) is not None:
                offer.choices["add_cards"] = among_cards(seen, character, removed, 0, len(removed))
            yield offer


READY_MADE = (
    AddCharacter(
        id="odile",
        name="Odile Marsh",
        facts=Facts("Nobody is left on the far bank", "Cannot refuse a wager", "Stubborn"),
        skills=Skills("Ferry pilot", ["Weather lore", "Knots"]),
        equipment="Ash boathook",
    ),
    AddCharacter(
        id="tobit",
        name="Tobit Crane",
        facts=Facts("Every mystery has a plain cause", "Reads other people's letters", "Soft-spoken"),
        skills=Skills("Surveyor", ["Old languages", "Sketching"]),
        equipment="Brass spyglass",
    ),
    AddCharacter(
        id="wren",
        name="Wren Halloway",
        facts=Facts("A debt is always paid", "Pockets whatever shines", "Light on her feet"),
        skills=Skills("Field medic", ["Climbing", "Folk songs"]),
        equipment="Storm lantern",
    ),
)
