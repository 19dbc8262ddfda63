"""The events of Halcyon Aces, in sentences."""

from domain.games.halcyon_aces.attacks import ActiveGuardDeclined
from domain.games.halcyon_aces.combat import CombatEnded, CombatJoined, CombatLeft, CombatStarted, OrderSet
from domain.games.halcyon_aces.draws import (
    CardCycled,
    CardPlayed,
    CheckCancelled,
    CheckStarted,
    DeckExhausted,
    FixedValueUsed,
)
from domain.games.halcyon_aces.outcomes import CheckResolved
from domain.games.halcyon_aces.recovery import REST_NAMES, CardsRecovered, RestTaken, SecondWindUsed
from domain.games.halcyon_aces.state import Purpose
from domain.games.halcyon_aces.turns import ActionsSpent, TurnStarted
from domain.games.halcyon_aces.values import Reprieve
from domain.games.halcyon_aces.vitality import DamageHealed, DamageTaken
from domain.mechanics.commitments import Part, total
from projections.narration import Telling, cards_in, counted, ending, listed, narrate, summed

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


def _worked(parts: list[Part], value: int) -> str:
    """`Q♣ 12 + Resonance 3 = 15`, or just `Q♣ 12`."""
    return summed(parts) if len(parts) == 1 else f"{summed(parts)} = {value}".replace("= -", "= −")


@narrate.register
def _opened(fact: CheckStarted, telling: Telling) -> str:
    check = fact.check
    target = telling.name(check.target) if check.target else None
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
    return f"{telling.who} {deed}{cost}, with {test}{ending(check.description)}"


@narrate.register
def _played(fact: CardPlayed, telling: Telling) -> str:
    text = f"{telling.who} plays {fact.card.name} for {PURPOSES[fact.purpose]}"
    text += f", at EV {fact.value}"
    # The sum of any other play is told when it is settled.
    if fact.purpose in ("initiative", "active-guard") and len(fact.breakdown) > 1:
        text += f" ({summed(fact.breakdown)})"
    if unplayed := telling.event.moves[:-1]:
        text += f", and puts {cards_in(unplayed)} under the deck"
    if fact.returned_by:
        reasons = listed(REPRIEVES[reason] for reason in fact.returned_by)
        text += f". Thanks to {reasons}, {fact.card.name} is spared from fatigue"
    return f"{text}."


@narrate.register
def _fixed(fact: FixedValueUsed, telling: Telling) -> str:
    return f"{telling.who} needs no card for {PURPOSES[fact.purpose]}: {_worked(fact.breakdown, fact.value)}."


@narrate.register
def _exhausted(fact: DeckExhausted, telling: Telling) -> str:
    last = ", and so acts last" if fact.purpose == "initiative" else ""
    return f"{telling.who} has no card left to draw for {PURPOSES[fact.purpose]}{last}."


@narrate.register
def _cycled(fact: CardCycled, telling: Telling) -> str:
    return f"Resonant Soul moves the top card of {telling.who}'s deck to the bottom, unseen."


@narrate.register
def _cancelled(fact: CheckCancelled, telling: Telling) -> str:
    returned = f", and puts {telling.cards} under the deck" if telling.event.moves else ""
    return f"{telling.who} breaks off {PURPOSES[fact.purpose]}{returned}."


@narrate.register
def _settled(fact: CheckResolved, telling: Telling) -> str:
    subject = f"{telling.who}'s {fact.technique}" if fact.technique else telling.who
    if fact.against == "dc":
        verdict = "succeeds" if fact.success else "fails"
    else:
        verdict = f"{'hits' if fact.success else 'misses'} {telling.name(fact.target or '')}"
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


@narrate.register
def _declined(fact: ActiveGuardDeclined, telling: Telling) -> str:
    return f"{telling.who} relies on Guard."


@narrate.register
def _damaged(fact: DamageTaken, telling: Telling) -> str:
    state = f"has {fact.remaining} Vitality left" if fact.remaining else "is Broken"
    if fact.attacker:
        return f"{telling.who} takes {fact.amount} damage from {telling.name(fact.attacker)}, and {state}."
    return f"{telling.who} takes {fact.amount} damage, and {state}{ending(fact.source)}"


@narrate.register
def _healed(fact: DamageHealed, telling: Telling) -> str:
    mended = ", and is no longer Broken" if fact.amount == fact.remaining else ""
    return f"{telling.who} heals {fact.amount}, to {fact.remaining} Vitality{mended}{ending(fact.source)}"


@narrate.register
def _started(fact: CombatStarted, telling: Telling) -> str:
    return f"Combat begins for {listed(map(telling.name, fact.characters))}."


@narrate.register
def _joined(fact: CombatJoined, telling: Telling) -> str:
    return f"The combat draws in {listed(map(telling.name, fact.characters))}."


@narrate.register
def _ordered(fact: OrderSet, telling: Telling) -> str:
    return f"The turn order is {', '.join(map(telling.name, fact.order))}."


@narrate.register
def _left(fact: CombatLeft, telling: Telling) -> str:
    return f"{telling.who} leaves the combat."


@narrate.register
def _ended(fact: CombatEnded, telling: Telling) -> str:
    totals = ", ".join(f"{telling.name(who)} {cards}" for who, cards in fact.fatigue.items())
    return f"Combat ends in round {fact.rounds}." + (f" Cards in fatigue: {totals}." if totals else "")


@narrate.register
def _turn(fact: TurnStarted, telling: Telling) -> str:
    text = f"Round {fact.round} begins. " if fact.new_round else ""
    if fact.skipped:
        text += f"The turn passes over {listed(map(telling.name, fact.skipped))} (Broken). "
    return f"{text}It is {telling.who}'s turn."


@narrate.register
def _spent(fact: ActionsSpent, telling: Telling) -> str:
    return f"{telling.who} spends {counted(fact.count, 'action')}{ending(fact.description)}"


@narrate.register
def _rested(fact: RestTaken, telling: Telling) -> str:
    text = f"{telling.who} takes a {REST_NAMES[fact.kind]}, and gets back {telling.cards}."
    if fact.repeated:
        return f"{text} Another Short Rest so soon heals nothing."
    return f"{text} It heals {fact.healed}, to {fact.vitality} Vitality." if fact.healed else text


@narrate.register
def _recovered(fact: CardsRecovered, telling: Telling) -> str:
    return f"{telling.who} spends {counted(fact.actions, 'action')} to Recover {telling.cards}."


@narrate.register
def _second_wind(fact: SecondWindUsed, telling: Telling) -> str:
    return f"{telling.who} uses Second Wind, and gets back {telling.cards}."
