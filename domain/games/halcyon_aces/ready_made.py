"""Characters to start playing with. Between them they have every Perk and the Comet."""

from .characters import AddCharacter
from .state import Stats, Technique, Weapon

KAEL = AddCharacter(
    id="kael",
    name="Kael",
    stats=Stats(body=4, heart=2, mind=2, spirit=1),
    vitality=24,
    guard=9,
    resolve=7,
    perks=["efficient-fighter", "iron-will"],
    weapon=Weapon("Boarding axe", 2, "body"),
    techniques=[
        Technique(
            name="Keelbreaker", affinity="body", actions=2, bonus_damage=4, text="The target is knocked flat."
        )
    ],
)

ISOLDE = AddCharacter(
    id="isolde",
    name="Isolde",
    stats=Stats(body=1, heart=2, mind=2, spirit=4),
    vitality=16,
    guard=7,
    resolve=10,
    perks=["arcane-battery", "resonant-soul"],
    weapon=Weapon("Lantern staff", 0, "body"),
    techniques=[
        Technique(
            name="Glass Lightning",
            affinity="spirit",
            actions=2,
            against="resolve",
            bonus_damage=3,
            text="The target is dazzled until its next turn.",
        ),
        Technique(name="Fair Wind", affinity="spirit", against=10, text="An ally Strides for no action."),
    ],
)

PELL = AddCharacter(
    id="pell",
    name="Pell",
    stats=Stats(body=2, heart=3, mind=3, spirit=1),
    vitality=19,
    guard=8,
    resolve=8,
    perks=["second-wind"],
    star_sign="comet",
    weapon=Weapon("Harpoon bow", 1, "mind"),
    techniques=[
        Technique(
            name="Pinning Shot", affinity="mind", bonus_damage=2, text="The target cannot Stride next turn."
        )
    ],
)
