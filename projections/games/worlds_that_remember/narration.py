"""A sentence for each fact of Worlds That Remember."""

from collections.abc import Sequence

from domain.games.worlds_that_remember import (
    actions,
    arbitration,
    definitions,
    hands,
    rolls,
    scars,
    support,
    tracks,
    world,
)
from domain.games.worlds_that_remember.cards import WorldsEffect
from domain.games.worlds_that_remember.downtime import RestTaken
from domain.games.worlds_that_remember.scenes import LocationSet, SceneEnded, SceneStarted
from domain.games.worlds_that_remember.tags import TagsChanged
from domain.mechanics.effects import steps
from projections.narration import Telling, counted, ending, listed, narrate

_CAUSES = {"world": "The world", "exposure": "Exposure", "catastrophe": "A Catastrophe", "tag": "A Tag"}
_EFFECTS = {
    "gain_condition": "the Condition {}",
    "remove_condition": "the removal of {}",
    "fatigue": "{:+} Fatigue",
    "attention": "{:+} Attention",
    "doom": "{:+} Doom",
    "tag": "the Tag {}",
    "scene_tag": "the Tag {} for the Scene",
    "scar": "the Scar {}",
    "trauma_check": "a Trauma Check",
    "ready": "{} more to ready",
    "next_roll_die": "a {} on the next roll",
    "no_support": "no Support this Scene",
    "debt": "{:+} debt",
}


def _effects(effects: Sequence[WorldsEffect]) -> str:
    return listed(_effect(name, value) for name, value in steps(effects) if value is not False)


def _effect(name: str, value: int | str) -> str:
    if name == "scar" and value is True:
        return "a Scar"
    shown = (
        value.replace("-", " ").title() if isinstance(value, str) and name.endswith("condition") else value
    )
    return _EFFECTS[name].format(shown)


def _tags(tags: Sequence[str]) -> str:
    return f"the Tag{'s' * (len(tags) > 1)} {listed(tags)}"


@narrate.register
def _location_set(fact: LocationSet, telling: Telling) -> str:
    tagged = f", with {_tags(fact.tags)}" if fact.tags else ""
    return f"{fact.name} is on the map as {'a Safe' if fact.safe else 'an unsafe'} Location{tagged}."


@narrate.register
def _scene_started(fact: SceneStarted, telling: Telling) -> str:
    place = f" at {fact.location_name}" if fact.location_name else ""
    return f"Scene {fact.number} ({fact.kind}) begins{place}{ending(fact.stakes)}"


@narrate.register
def _scene_ended(fact: SceneEnded, telling: Telling) -> str:
    return f"Scene {fact.number} ends."


@narrate.register
def _condition_defined(fact: definitions.ConditionDefined, telling: Telling) -> str:
    return f"The table defines the Condition {fact.definition.name}{ending(fact.definition.text)}"


@narrate.register
def _definition_passed_over(fact: definitions.DefinitionPassedOver, telling: Telling) -> str:
    return f"The deck has its own text for {fact.name}, but the table's stands."


@narrate.register
def _cards_readied(fact: hands.CardsDrawn, telling: Telling) -> str:
    how = {"random": " at random", "chosen": " by choice", "conditions-first": ", as Conditions come first"}
    return f"{telling.who} readies {telling.cards}{how.get(fact.purpose, '')}."


@narrate.register
def _spent_returned(fact: hands.SpentReturned, telling: Telling) -> str:
    return f"{telling.who}'s Spent cards become Unready: {telling.cards}."


@narrate.register
def _readying_owed(fact: hands.ReadyingOwed, telling: Telling) -> str:
    if not fact.count:
        return f"{telling.who}'s choice of cards is closed."
    return f"{telling.who} is to choose {counted(fact.count, 'card')} to ready."


@narrate.register
def _card_played(fact: actions.CardPlayed, telling: Telling) -> str:
    context = f" ({', '.join(fact.context)})" if fact.context else ""
    dice = f", with {listed(f'a {die.die} ({die.source})' for die in fact.dice)}" if fact.dice else ""
    verb = "forces" if fact.forced else "plays"
    return f"{telling.who} {verb} {fact.card.name}{context}{dice}{ending(fact.intent)}"


@narrate.register
def _action_supported(fact: support.ActionSupported, telling: Telling) -> str:
    return f"{telling.who} Supports {telling.name(fact.supported)}, adding a {fact.die.die}."


@narrate.register
def _action_rolled(fact: rolls.ActionRolled, telling: Telling) -> str:
    outcome = f"{fact.tier.capitalize()}, and the intent is {'achieved' if fact.achieved else 'not achieved'}"
    sentences = [f"{telling.who}'s {fact.card.name}: Fate {fact.fate} is {outcome}."]
    for axis in dict.fromkeys(die.axis for die in fact.dice if die.axis):
        dice = "; ".join(f"{die.source}: {die.result}" for die in fact.dice if die.axis == axis)
        sentences.append(f"{axis.upper()} {fact.aspects[axis]} ({dice}).")
    return " ".join(sentences)


@narrate.register
def _opportunity_noticed(fact: rolls.OpportunityNoticed, telling: Telling) -> str:
    return f"{telling.who}'s {fact.card.name} stirs at OPPORTUNITY {fact.opportunity}, once this session."


@narrate.register
def _action_cancelled(fact: rolls.ActionCancelled, telling: Telling) -> str:
    return f"{telling.who}'s {fact.card.name} is called off unrolled, and stays Spent."


@narrate.register
def _fatigue_changed(fact: tracks.FatigueChanged, telling: Telling) -> str:
    verb = "takes" if fact.amount > 0 else "sheds"
    return f"{telling.who} {verb} {abs(fact.amount)} Fatigue ({fact.source}), and has {fact.fatigue}."


@narrate.register
def _debts_changed(fact: tracks.DebtsChanged, telling: Telling) -> str:
    verb = "notes" if fact.amount > 0 else "strikes off"
    return f"{telling.who} {verb} {counted(abs(fact.amount), 'debt')} ({fact.source}), and has {fact.debts}."


@narrate.register
def _next_roll_die_added(fact: tracks.NextRollDieAdded, telling: Telling) -> str:
    return f"{telling.who}'s next roll gains a {fact.die} ({fact.source})."


@narrate.register
def _support_barred(fact: tracks.SupportBarred, telling: Telling) -> str:
    return f"{telling.who} can give no Support until the Scene ends ({fact.source})."


@narrate.register
def _tags_changed(fact: TagsChanged, telling: Telling) -> str:
    changes = [
        f"{verb} {_tags(tags)}" for verb, tags in (("loses", fact.removed), ("gains", fact.added)) if tags
    ]
    reason = f" ({fact.reason})" if fact.reason else ""
    return f"{telling.who} {listed(changes)}{' for the Scene' * fact.for_scene}{reason}."


@narrate.register
def _trauma_checked(fact: scars.TraumaChecked, telling: Telling) -> str:
    if fact.outcome == "condition":
        outcome = fact.condition_name
    elif fact.result > scars.HIGHEST_SCAR:
        outcome = f"a Scar, as they are {fact.condition_name} already"
    else:
        outcome = "a Scar"
    return f"{telling.who} makes a Trauma Check ({fact.reason}): {fact.result} means {outcome}."


@narrate.register
def _scar_gained(fact: scars.ScarGained, telling: Telling) -> str:
    scar = f"the Scar {fact.name}" if fact.name else "a Scar, yet to be named"
    return f"{telling.who} takes {scar} ({fact.source})."


@narrate.register
def _scar_named(fact: scars.ScarNamed, telling: Telling) -> str:
    bearing = f", which adds a d4 to {listed(fact.contexts)} rolls" if fact.contexts else ""
    return f"{telling.who} bears the Scar {fact.name}{bearing}."


@narrate.register
def _rest_taken(fact: RestTaken, telling: Telling) -> str:
    parts = [
        f"Fatigue falls by {fact.healed} to {fact.fatigue}"
        if fact.healed
        else f"Fatigue stays at {fact.fatigue}"
    ]
    if telling.event.moves:
        parts.append(f"Unready again: {telling.cards}")
    if fact.conditions_removed:
        parts.append(f"Rid of {listed(card.name for card in fact.conditions_removed)}")
    return f"{telling.who} recovers. {'. '.join(parts)}."


@narrate.register
def _effects_applied(fact: arbitration.EffectsApplied, telling: Telling) -> str:
    source = f"{fact.source} ({fact.cause})" if fact.source else _CAUSES.get(fact.cause, f"A {fact.cause}")
    whom = telling.who if telling.event.character else "the party"
    return f"{source} acts on {whom}: {_effects(fact.effects)}."


@narrate.register
def _world_arbitrated(fact: arbitration.WorldArbitrated, telling: Telling) -> str:
    whom = telling.who if telling.event.character else "the party"
    effects = f" For {whom}: {_effects(fact.effects)}." if fact.effects else ""
    return f"World Arbitration on “{fact.question}”: “{fact.ruling}”{effects}"


@narrate.register
def _attention_changed(fact: world.AttentionChanged, telling: Telling) -> str:
    verb = "rises" if fact.amount > 0 else "falls"
    return f"Attention {verb} by {abs(fact.amount)} to {fact.attention} ({fact.source})."


@narrate.register
def _attention_spent(fact: world.AttentionSpent, telling: Telling) -> str:
    spending = f"{fact.spent} Attention is spent on a {fact.reaction} reaction, leaving {fact.attention}"
    return spending + ending(fact.description)


@narrate.register
def _doom_advanced(fact: world.DoomAdvanced, telling: Telling) -> str:
    return f"Doom advances by {fact.amount}, to {fact.doom} of {fact.segments}{ending(fact.description)}"


@narrate.register
def _final_catastrophe_came(fact: world.FinalCatastropheCame, telling: Telling) -> str:
    return "The Doom clock is full. This is the Final Catastrophe."
