"""The decks and Conditions that come with the game."""

from typing import Any

from .cards import ConditionDefinition, SkillDesign, SkillEffect, Strip

PLAYERS_DECK = "warden"
GM_DECK = "opposition"


def _skill(name: str, copies: int, strip: str, text: str, *effects: SkillEffect, **rest: Any) -> SkillDesign:
    """`strip` lists Might, Agility, Wits, Presence and Essence."""
    burn = Strip(*map(int, strip.split()))
    return SkillDesign(name=name, copies=copies, burn=burn, text=text, effects=list(effects), **rest)


def _damage(amount: int) -> SkillEffect:
    return SkillEffect(damage=amount)


def _heal(amount: int) -> SkillEffect:
    return SkillEffect(heal=amount)


def _draw(count: int) -> SkillEffect:
    return SkillEffect(draw=count)


def _gain(condition: str) -> SkillEffect:
    return SkillEffect(gain_condition=condition)


def _cure(condition: str) -> SkillEffect:
    return SkillEffect(remove_condition=condition)


# fmt: off
STARTER_DECKS = {
    PLAYERS_DECK: [
        _skill("Cleave", 4, "+2 +1 0 -1 -2", "One wide, heavy swing.", _damage(3)),
        _skill("Shield Rush", 3, "+1 +2 -1 0 -2", "Drive a foe back a pace.", _damage(2)),
        _skill("Counterblow", 3, "+2 0 +1 -2 -1", "Hit them as they commit.", _damage(2), timing="reaction"),
        _skill("Hold the Gate", 2, "+1 -2 0 +2 -1", "Nobody passes you unopposed.", ongoing=True),
        _skill("Rallying Shout", 3, "0 -1 +1 +2 -2", "Steady a friend.", _heal(1), _cure("shaken")),
        _skill("Size Them Up", 2, "-1 0 +2 +1 -2", "Watch before you move.", _draw(2)),
        _skill("Grit", 2, "+1 -1 -2 0 +2", "Bind it and go on.", _heal(4), exhaust="play"),
        _skill("Sunder", 1, "+2 -1 -2 +1 0", "Put all you have behind it.", _damage(7),
               cost=1, exhaust="always"),
    ],
    "outrider": [
        _skill("Quick Shot", 4, "0 +2 +1 -1 -2", "Loose from the hip.", _damage(2)),
        _skill("Patient Aim", 3, "-1 +1 +2 -2 0", "Wait for the gap.", _damage(5), cost=1),
        _skill("Snap Throw", 3, "+1 +2 0 -2 -1", "A knife, before they finish.", _damage(1), _draw(1),
               timing="reaction"),
        _skill("Read the Ground", 3, "-2 +1 +2 -1 0", "Tracks tell you what comes next.", _draw(2)),
        _skill("Lie Low", 2, "-1 +2 +1 -2 0", "You go unseen until you strike or run.", ongoing=True),
        _skill("Tall Tale", 2, "-2 0 +1 +2 -1", "Someone believes you, for now."),
        _skill("Trail Supper", 2, "+2 -1 0 +1 -2", "Snared and stewed.", _heal(2), _cure("starving")),
        _skill("Breakneck", 1, "0 +4 -2 -1 -1", "Outrun anything, and pay for it.", _gain("exhausted"),
               custom_strip=True, exhaust="burn"),
    ],
    "lamplighter": [
        _skill("Cinder", 4, "-2 0 +1 -1 +2", "A spark that seeks.", _damage(2)),
        _skill("Warm Hands", 3, "-2 -1 0 +1 +2", "Close a cut.", _heal(3), _cure("wounded")),
        _skill("Flare", 3, "-1 +2 0 -2 +1", "Light, full in their eyes.", _damage(1), timing="reaction"),
        _skill("Old Lore", 3, "-2 -1 +2 0 +1", "You read of this once.", _draw(2)),
        _skill("Steady Voice", 2, "-1 -2 +1 +2 0", "The room stops to listen."),
        _skill("Ring of Lamps", 2, "0 -2 -1 +1 +2", "The dead will not cross it.", ongoing=True,
               exhaust="play"),
        _skill("Lay to Rest", 2, "+1 -2 -1 +2 0", "Send a ghost home.", _cure("haunted"), _draw(1)),
        _skill("Beacon Fire", 1, "-1 -1 -1 0 +3", "Empty the lamp at once.", _damage(9),
               cost=2, custom_strip=True, exhaust="always"),
    ],
    GM_DECK: [
        _skill("Press the Attack", 5, "+2 +1 -1 0 -2", "No room to breathe.", _damage(2)),
        _skill("Cruel Cut", 3, "+1 +2 0 -1 -2", "It will not close by itself.", _damage(2), _gain("wounded")),
        _skill("Dreadful Cry", 2, "0 -1 -2 +2 +1", "It stays in the ears.", _damage(1), _gain("shaken")),
        _skill("Grave Chill", 2, "-2 -1 0 +1 +2", "Something follows.", _damage(1), _gain("haunted")),
        _skill("Lash Out", 3, "+2 0 +1 -2 -1", "A cornered swipe.", _damage(1), timing="reaction"),
        _skill("Regroup", 2, "-1 0 +2 +1 -2", "They find their nerve.", _heal(2), _draw(1)),
        _skill("Bar the Way", 2, "+1 -2 +2 0 -1", "One exit is closed.", ongoing=True),
        _skill("Overwhelm", 1, "+2 -1 -2 +1 0", "All of them at once.", _damage(5), cost=1, exhaust="play"),
    ],
}
# fmt: on

BUILT_IN_CONDITIONS = {
    "exhausted": ConditionDefinition(
        name="Exhausted", text="-1 Agility while held.", while_held=Strip(agility=-1)
    ),
    "wounded": ConditionDefinition(name="Wounded", text="-1 Might while held.", while_held=Strip(might=-1)),
    "shaken": ConditionDefinition(
        name="Shaken", text="-1 Presence while held.", while_held=Strip(presence=-1)
    ),
    "haunted": ConditionDefinition(
        name="Haunted", text="-1 Essence while held.", while_held=Strip(essence=-1)
    ),
    "indebted": ConditionDefinition(
        name="Indebted", text="A debt weighs on you, and fills a place in your Hand."
    ),
    "starving": ConditionDefinition(
        name="Starving", text="1 damage each time it is drawn.", on_ready=[_damage(1)]
    ),
}
