"""The events of Halcyon Aces, in sentences."""

from domain.games.halcyon_aces import draws
from domain.games.halcyon_aces.attacks import ActiveGuardDeclined
from domain.games.halcyon_aces.combat import CombatEnded, CombatJoined, CombatLeft, CombatStarted, OrderSet
from domain.games.halcyon_aces.outcomes import CheckResolved
from domain.games.halcyon_aces.recovery import REST_NAMES, CardsRecovered, RestTaken, SecondWindUsed
from domain.games.halcyon_aces.state import Purpose
from domain.games.halcyon_aces.turns import ActionsSpent, TurnStarted
from domain.games.halcyon_aces.values import Reprieve
from domain.games.halcyon_aces.vitality import DamageHealed, DamageTaken
from domain.mechanics.commitments import BreakdownPart, total
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import cards_in, counted, ending, listed, summed

PURPOSES: dict[Purpose, str] = {
    "check": "the check",
    "strike": "the Strike",
    "technique": "the Technique",
    "active-guard": "Active Guard",
    "initiative": "initiative",
}
REPRIEVES: dict[Reprieve, str] = {
    "critical": "a critical",
    "resonant-soul": "Resonant Soul",
    "efficient-fighter": "Efficient Fighter",
    "arcane-battery": "Arcane Battery",
}
AGAINST = {"dc": "DC", "guard": "Guard", "resolve": "Resolve", "active-guard": "Active Guard"}


def _worked(parts: list[BreakdownPart], value: int) -> str:
    """`Q♣ 12 + Resonance 3 = 15`, or just `Q♣ 12`."""
    return summed(parts) if len(parts) == 1 else f"{summed(parts)} = {value}".replace("= -", "= −")


def _opened(fact: draws.CheckStarted, event: NamedEvent) -> str:
    check = fact.check
    target = event.name(check.target) if check.target else None
    if check.technique:
        deed = f"uses {check.technique.name}" + (f" on {target}" if target else "")
    elif check.weapon:
        deed = f"strikes at {target} ({check.weapon.name})"
    else:
        deed = "raises Active Guard" if check.purpose == "active-guard" else "makes a check"
    cost = " as a Reaction" * fact.reaction + f" for {counted(fact.actions, 'action')}" * bool(fact.actions)
    test = f"{check.stat.title()} {check.rating}"
    if check.against is not None:
        test += (
            f" against {AGAINST[check.against] if isinstance(check.against, str) else f'DC {check.against}'}"
        )
    return f"{event.who} {deed}{cost}, with {test}{ending(check.description)}"


def _played(fact: draws.CardPlayed, event: NamedEvent) -> str:
    text = f"{event.who} plays {fact.card.name} for {PURPOSES[fact.purpose]}"
    text += f", at EV {fact.value}"
    # The sum of any other play is told when it is settled.
    if fact.purpose in ("initiative", "active-guard") and len(fact.breakdown) > 1:
        text += f" ({summed(fact.breakdown)})"
    if unplayed := event.moves[:-1]:
        text += f", and puts {cards_in(unplayed)} under the deck"
    if fact.returned_by:
        reasons = listed(REPRIEVES[reason] for reason in fact.returned_by)
        text += f". Thanks to {reasons}, {fact.card.name} is spared from fatigue"
    return f"{text}."


def _fixed(fact: draws.FixedValueUsed, event: NamedEvent) -> str:
    return f"{event.who} needs no card for {PURPOSES[fact.purpose]}: {_worked(fact.breakdown, fact.value)}."


def _exhausted(fact: draws.DeckExhausted, event: NamedEvent) -> str:
    last = ", and so acts last" if fact.purpose == "initiative" else ""
    return f"{event.who} has no card left to draw for {PURPOSES[fact.purpose]}{last}."


def _cancelled(fact: draws.CheckCancelled, event: NamedEvent) -> str:
    returned = f", and puts {event.cards} under the deck" if event.moves else ""
    return f"{event.who} breaks off {PURPOSES[fact.purpose]}{returned}."


def _settled(fact: CheckResolved, event: NamedEvent) -> str:
    subject = f"{event.who}'s {fact.technique}" if fact.technique else event.who
    if fact.against == "dc":
        verdict = "succeeds" if fact.success else "fails"
    else:
        verdict = f"{'hits' if fact.success else 'misses'} {event.name(fact.target or '')}"
    value = "an empty deck" if fact.value is None else _worked(fact.breakdown, fact.value)
    critical = " with a critical" if fact.critical and fact.success else ""
    text = f"{subject} {verdict}{critical}: {value} against {AGAINST[fact.against]} {fact.difficulty}."
    if total(fact.damage_breakdown) < 0:
        text += f" Damage: {summed(fact.damage_breakdown)}, which is none."
    elif fact.damage_breakdown:
        text += f" Damage: {_worked(fact.damage_breakdown, fact.damage)}."
    if "effect" in fact.took:
        text += f" It takes effect{ending(fact.effect)}"
    return text


def _damaged(fact: DamageTaken, event: NamedEvent) -> str:
    state = f"has {fact.remaining} Vitality left" if fact.remaining else "is Broken"
    if fact.attacker:
        return f"{event.who} takes {fact.amount} damage from {event.name(fact.attacker)}, and {state}."
    return f"{event.who} takes {fact.amount} damage, and {state}{ending(fact.source)}"


def _healed(fact: DamageHealed, event: NamedEvent) -> str:
    mended = ", and is no longer Broken" if fact.amount == fact.remaining else ""
    return f"{event.who} heals {fact.amount}, to {fact.remaining} Vitality{mended}{ending(fact.source)}"


def _ended(fact: CombatEnded, event: NamedEvent) -> str:
    totals = ", ".join(f"{event.name(who)} {cards}" for who, cards in fact.fatigue.items())
    return f"Combat ends in round {fact.rounds}." + (f" Cards in fatigue: {totals}." if totals else "")


def _turn(fact: TurnStarted, event: NamedEvent) -> str:
    text = f"Round {fact.round} begins. " if fact.new_round else ""
    if fact.skipped:
        text += f"The turn passes over {listed(map(event.name, fact.skipped))} (Broken). "
    return f"{text}It is {event.who}'s turn."


def _rested(fact: RestTaken, event: NamedEvent) -> str:
    text = f"{event.who} takes a {REST_NAMES[fact.kind]}, and gets back {event.cards}."
    if fact.repeated:
        return f"{text} Another Short Rest so soon heals nothing."
    return f"{text} It heals {fact.healed}, to {fact.vitality} Vitality." if fact.healed else text


SENTENCES = (
    sentence(draws.CheckStarted, _opened),
    sentence(draws.CardPlayed, _played),
    sentence(draws.FixedValueUsed, _fixed),
    sentence(draws.DeckExhausted, _exhausted),
    sentence(
        draws.CardCycled,
        lambda fact, event: f"Resonant Soul moves the top card of {event.who}'s deck to the bottom, unseen.",
    ),
    sentence(draws.CheckCancelled, _cancelled),
    sentence(CheckResolved, _settled),
    sentence(ActiveGuardDeclined, lambda fact, event: f"{event.who} relies on Guard."),
    sentence(DamageTaken, _damaged),
    sentence(DamageHealed, _healed),
    sentence(
        CombatStarted, lambda fact, event: f"Combat begins for {listed(map(event.name, fact.characters))}."
    ),
    sentence(
        CombatJoined, lambda fact, event: f"The combat draws in {listed(map(event.name, fact.characters))}."
    ),
    sentence(OrderSet, lambda fact, event: f"The turn order is {', '.join(map(event.name, fact.order))}."),
    sentence(CombatLeft, lambda fact, event: f"{event.who} leaves the combat."),
    sentence(CombatEnded, _ended),
    sentence(TurnStarted, _turn),
    sentence(
        ActionsSpent,
        lambda fact, event: f"{event.who} spends {counted(fact.count, 'action')}{ending(fact.description)}",
    ),
    sentence(RestTaken, _rested),
    sentence(
        CardsRecovered,
        lambda fact, event: f"{event.who} spends {counted(fact.actions, 'action')} to Recover {event.cards}.",
    ),
    sentence(
        SecondWindUsed, lambda fact, event: f"{event.who} uses Second Wind, and gets back {event.cards}."
    ),
)
