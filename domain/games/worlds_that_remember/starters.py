"""The six Conditions that every table has, and a starter deck."""

from .cards import ConditionDefinition, Pressure, WorldsDesign, WorldsEffect

_WORN_DOWN = [WorldsEffect(fatigue=1), WorldsEffect(next_roll_die="d4")]

BUILT_IN_CONDITIONS = {
    "exhausted": ConditionDefinition(
        name="Exhausted",
        text="Each time this is readied, take 1 Fatigue, and your next roll gains a d4.",
        harm=True,
        on_ready=_WORN_DOWN,
    ),
    "wounded": ConditionDefinition(
        name="Wounded",
        text="Until this is trashed, your physical rolls gain a d4.",
        harm=True,
        pressure=[Pressure(context="physical", die="d4")],
    ),
    "shaken": ConditionDefinition(
        name="Shaken",
        text="Once this is readied, you give no Support for the rest of the Scene. Until it is trashed, your "
        "social rolls gain a d10, except for quiet ones.",
        on_ready=[WorldsEffect(no_support=True)],
        pressure=[Pressure(context="social", unless="quiet", die="d10")],
    ),
    "haunted": ConditionDefinition(
        name="Haunted",
        text="Once this is readied, you hold the Tag Haunted for the rest of the Scene. Until it is trashed, "
        "your first OPPORTUNITY of 9 or more in each session adds 1 Attention. Downtime is no cure.",
        on_ready=[WorldsEffect(scene_tag="Haunted")],
        attention_at=9,
        downtime_removes=False,
    ),
    "indebted": ConditionDefinition(
        name="Indebted",
        text="Each time this is readied, note a debt. Until it is trashed, your bargain rolls gain a d10. "
        "Downtime is no cure.",
        on_ready=[WorldsEffect(debt=1)],
        pressure=[Pressure(context="bargain", die="d10")],
        downtime_removes=False,
    ),
    "starving": ConditionDefinition(
        name="Starving",
        text="Each time this is readied, and as each session starts, take 1 Fatigue, and your next roll "
        "gains a d4. Downtime is no cure, but a proper meal is.",
        harm=True,
        on_ready=_WORN_DOWN,
        each_session=True,
        downtime_removes=False,
    ),
}

STARTER_DECKS = {
    "wayfarer": [
        WorldsDesign(name="Break Through", text="Put your weight against what is in the way.", die="d8"),
        WorldsDesign(name="Call Their Bluff", text="Stake something on their backing down.", die="d10"),
        WorldsDesign(name="Find the Path", text="Get everyone from here to there.", die="d6"),
        WorldsDesign(name="Hold Fast", text="Keep a place, a grip or a promise.", die="d6"),
        WorldsDesign(name="Leap the Gap", text="Go before you have measured it.", die="d10"),
        WorldsDesign(name="Make Do", text="Mend it or build it from what is lying about."),
        WorldsDesign(name="Offer Terms", text="Say what you want, and what you would give."),
        WorldsDesign(name="Read the Signs", text="Work out what happened here.", die="d12"),
        WorldsDesign(name="Seize the Moment", text="Act while they are looking elsewhere.", die="d12"),
        WorldsDesign(name="Slip Past", text="Move without being marked.", die="d6"),
        WorldsDesign(name="Strike True", text="Bring a weapon down where it matters.", die="d8"),
        WorldsDesign(name="Tend", text="Look after someone who needs it."),
    ]
}
