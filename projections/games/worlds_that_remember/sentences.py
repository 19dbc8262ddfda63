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
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import counted, ending, listed

_CAUSES = {
    "other": "Something",
    "world": "The world",
    "exposure": "Exposure",
    "catastrophe": "A Catastrophe",
    "tag": "A Tag",
}
_EFFECTS = {
    "gain_condition": "the Condition {}",
    "gain_ready_condition": "the Condition {}, Ready at once",
    "ready_condition": "the readying of {}",
    "discard": "{} to discard",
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


def _location_set(fact: LocationSet, event: NamedEvent) -> str:
    tagged = f", with {_tags(fact.tags)}" if fact.tags else ""
    return f"{fact.name} is on the map as {'a Safe' if fact.safe else 'an unsafe'} Location{tagged}."


def _scene_started(fact: SceneStarted, event: NamedEvent) -> str:
    place = f" at {fact.location_name}" if fact.location_name else ""
    return f"Scene {fact.number} ({fact.kind}) begins{place}{ending(fact.stakes)}"


def _condition_defined(fact: definitions.ConditionDefined, event: NamedEvent) -> str:
    return f"The table defines the Condition {fact.definition.name}{ending(fact.definition.text)}"


def _cards_readied(fact: hands.CardsDrawn, event: NamedEvent) -> str:
    how = {
        "effect": ", as an effect says",
        "random": " at random",
        "chosen": " by choice",
        "conditions-first": ", as Conditions come first",
    }
    return f"{event.who} readies {event.cards}{how.get(fact.purpose, '')}."


def _readying_owed(fact: hands.ReadyingOwed, event: NamedEvent) -> str:
    if not fact.count:
        return f"{event.who}'s choice of cards is closed."
    return f"{event.who} is to choose {counted(fact.count, 'card')} to ready."


def _discard_owed(fact: hands.DiscardOwed, event: NamedEvent) -> str:
    if not fact.count:
        return f"{event.who} has nothing more to discard."
    return f"{event.who} is to choose {counted(fact.count, 'Ready card')} to discard."


def _card_played(fact: actions.CardPlayed, event: NamedEvent) -> str:
    context = f" ({', '.join(fact.context)})" if fact.context else ""
    dice = f", with {listed(f'a {die.die} ({die.source})' for die in fact.dice)}" if fact.dice else ""
    verb = "forces" if fact.forced else "plays"
    return f"{event.who} {verb} {fact.card.name}{context}{dice}{ending(fact.intent)}"


def _action_rolled(fact: rolls.ActionRolled, event: NamedEvent) -> str:
    outcome = f"{fact.tier.capitalize()}, and the intent is {'achieved' if fact.achieved else 'not achieved'}"
    sentences = [f"{event.who}'s {fact.card.name}: Fate {fact.fate} is {outcome}."]
    for axis in dict.fromkeys(die.axis for die in fact.dice if die.axis):
        dice = "; ".join(f"{die.source}: {die.result}" for die in fact.dice if die.axis == axis)
        sentences.append(f"{axis.upper()} {fact.aspects[axis]} ({dice}).")
    return " ".join(sentences)


def _opportunity_noticed(fact: rolls.OpportunityNoticed, event: NamedEvent) -> str:
    return f"{event.who}'s {fact.card.name} stirs at OPPORTUNITY {fact.opportunity}, once this session."


def _fatigue_changed(fact: tracks.FatigueChanged, event: NamedEvent) -> str:
    verb = "takes" if fact.amount > 0 else "sheds"
    return f"{event.who} {verb} {abs(fact.amount)} Fatigue ({fact.source}), and has {fact.fatigue}."


def _debts_changed(fact: tracks.DebtsChanged, event: NamedEvent) -> str:
    verb = "notes" if fact.amount > 0 else "strikes off"
    return f"{event.who} {verb} {counted(abs(fact.amount), 'debt')} ({fact.source}), and has {fact.debts}."


def _tags_changed(fact: TagsChanged, event: NamedEvent) -> str:
    changes = [
        f"{verb} {_tags(tags)}" for verb, tags in (("loses", fact.removed), ("gains", fact.added)) if tags
    ]
    reason = f" ({fact.reason})" if fact.reason else ""
    return f"{event.who} {listed(changes)}{' for the Scene' * fact.for_scene}{reason}."


def _trauma_checked(fact: scars.TraumaChecked, event: NamedEvent) -> str:
    if fact.outcome == "condition":
        outcome = fact.condition_name
    elif fact.result > scars.HIGHEST_SCAR:
        outcome = f"a Scar, as they are {fact.condition_name} already"
    else:
        outcome = "a Scar"
    return f"{event.who} makes a Trauma Check ({fact.reason}): {fact.result} means {outcome}."


def _scar_gained(fact: scars.ScarGained, event: NamedEvent) -> str:
    scar = f"the Scar {fact.name}" if fact.name else "a Scar, yet to be named"
    return f"{event.who} takes {scar} ({fact.source})."


def _scar_named(fact: scars.ScarNamed, event: NamedEvent) -> str:
    bearing = f", which adds a d4 to {listed(fact.contexts)} rolls" if fact.contexts else ""
    return f"{event.who} bears the Scar {fact.name}{bearing}."


def _rest_taken(fact: RestTaken, event: NamedEvent) -> str:
    parts = [
        f"Fatigue falls by {fact.healed} to {fact.fatigue}"
        if fact.healed
        else f"Fatigue stays at {fact.fatigue}"
    ]
    if event.moves:
        parts.append(f"Unready again: {event.cards}")
    if fact.conditions_removed:
        parts.append(f"Rid of {listed(card.name for card in fact.conditions_removed)}")
    return f"{event.who} recovers. {'. '.join(parts)}."


def _effects_applied(fact: arbitration.EffectsApplied, event: NamedEvent) -> str:
    source = f"{fact.source} ({fact.cause})" if fact.source else _CAUSES.get(fact.cause, f"A {fact.cause}")
    whom = event.who if event.character else "the party"
    return f"{source} acts on {whom}: {_effects(fact.effects)}."


def _world_arbitrated(fact: arbitration.WorldArbitrated, event: NamedEvent) -> str:
    whom = event.who if event.character else "the party"
    effects = f" For {whom}: {_effects(fact.effects)}." if fact.effects else ""
    return f"World Arbitration on “{fact.question}”: “{fact.ruling}”{effects}"


def _attention_changed(fact: world.AttentionChanged, event: NamedEvent) -> str:
    verb = "rises" if fact.amount > 0 else "falls"
    return f"Attention {verb} by {abs(fact.amount)} to {fact.attention} ({fact.source})."


def _attention_spent(fact: world.AttentionSpent, event: NamedEvent) -> str:
    spending = f"{fact.spent} Attention is spent on a {fact.reaction} reaction, leaving {fact.attention}"
    return spending + ending(fact.description)


def _doom_advanced(fact: world.DoomAdvanced, event: NamedEvent) -> str:
    return f"Doom advances by {fact.amount}, to {fact.doom} of {fact.segments}{ending(fact.description)}"


SENTENCES = (
    sentence(LocationSet, _location_set),
    sentence(SceneStarted, _scene_started),
    sentence(SceneEnded, lambda fact, event: f"Scene {fact.number} ends."),
    sentence(definitions.ConditionDefined, _condition_defined),
    sentence(
        definitions.DefinitionPassedOver,
        lambda fact, event: f"The deck has its own text for {fact.name}, but the table's stands.",
    ),
    sentence(hands.CardsDrawn, _cards_readied),
    sentence(
        hands.SpentReturned, lambda fact, event: f"{event.who}'s Spent cards become Unready: {event.cards}."
    ),
    sentence(hands.ReadyingOwed, _readying_owed),
    sentence(hands.DiscardOwed, _discard_owed),
    sentence(actions.CardPlayed, _card_played),
    sentence(
        support.ActionSupported,
        lambda fact, event: f"{event.who} Supports {event.name(fact.supported)}, adding a {fact.die.die}.",
    ),
    sentence(rolls.ActionRolled, _action_rolled),
    sentence(rolls.OpportunityNoticed, _opportunity_noticed),
    sentence(
        rolls.ActionCancelled,
        lambda fact, event: f"{event.who}'s {fact.card.name} is called off unrolled, and stays Spent.",
    ),
    sentence(tracks.FatigueChanged, _fatigue_changed),
    sentence(tracks.DebtsChanged, _debts_changed),
    sentence(
        tracks.NextRollDieAdded,
        lambda fact, event: f"{event.who}'s next roll gains a {fact.die} ({fact.source}).",
    ),
    sentence(
        tracks.SupportBarred,
        lambda fact, event: f"{event.who} can give no Support until the Scene ends ({fact.source}).",
    ),
    sentence(TagsChanged, _tags_changed),
    sentence(scars.TraumaChecked, _trauma_checked),
    sentence(scars.ScarGained, _scar_gained),
    sentence(scars.ScarNamed, _scar_named),
    sentence(RestTaken, _rest_taken),
    sentence(arbitration.EffectsApplied, _effects_applied),
    sentence(arbitration.WorldArbitrated, _world_arbitrated),
    sentence(world.AttentionChanged, _attention_changed),
    sentence(world.AttentionSpent, _attention_spent),
    sentence(world.DoomAdvanced, _doom_advanced),
    sentence(
        world.FinalCatastropheCame,
        lambda fact, event: "The Doom clock is full. This is the Final Catastrophe.",
    ),
)
