"""Characters to start playing with."""

from .characters import AddCharacter

READY_MADE = (
    AddCharacter(id="isaude", name="Isaude Marrow", tags=["Ferry pilot", "Knows the old songs"]),
    AddCharacter(id="tobren", name="Tobren Ash", tags=["Quarry strength", "Slow to anger"], burden=1),
    AddCharacter(id="nim", name="Nim Quillon", tags=["Light fingers", "Owed a favour"]),
)
