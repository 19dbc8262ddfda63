"""Characters to start playing with."""

from .characters import AddCharacter
from .state import Facts, Skills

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
