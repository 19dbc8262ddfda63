"""Characters to start playing with."""

from .cards import Ability, SkillEffect
from .characters import AddCharacter
from .state import Attributes

READY_MADE = (
    AddCharacter(
        id="brannoch",
        name="Brannoch",
        attributes=Attributes(might=4, agility=2, wits=2, presence=3, essence=1),
        deck="warden",
        health=12,
        abilities=[Ability(name="Longaxe", effects=[SkillEffect(damage=2)])],
    ),
    AddCharacter(
        id="sefa",
        name="Sefa",
        attributes=Attributes(might=2, agility=4, wits=3, presence=2, essence=1),
        deck="outrider",
        abilities=[Ability(name="Hunting Bow", effects=[SkillEffect(damage=2)])],
        reactive_burn="exhaust",
    ),
    AddCharacter(
        id="ilvane",
        name="Ilvane",
        attributes=Attributes(might=1, agility=2, wits=3, presence=2, essence=4),
        deck="lamplighter",
        hand_size=6,
        health=8,
        band="far",
        abilities=[Ability(name="Warding Wick", timing="reaction", effects=[SkillEffect(heal=1)])],
    ),
)
