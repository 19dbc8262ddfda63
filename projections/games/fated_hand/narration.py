"""Fated Hand's events in sentences."""

from domain.games.fated_hand import actions, burns, costs, drawing, freeform, health, rounds
from domain.games.fated_hand.active_pile import EffectEnded
from domain.games.fated_hand.cards import ATTRIBUTES, Strip
from domain.games.fated_hand.characters import GmHandSet
from domain.games.fated_hand.commitment import CardsDiscarded
from domain.games.fated_hand.conditions import ConditionDefined
from domain.games.fated_hand.declaration import ActionDeclared
from domain.games.fated_hand.effects import EffectSkipped
from domain.games.fated_hand.resolution import ActionResolved, Reading
from domain.games.fated_hand.rests import RestTaken
from domain.games.fated_hand.state import Action
from projections.narration import Telling, cards_in, counted, ending, listed, narrate, summed

_EXPIRIES: dict[burns.Expiry, str] = {
    "round": "with the Round",
    "boundary": "with the scene",
    "draw-step": "at the Draw step",
    "rest": "with the rest",
    "correction": "by the GM's hand",
    "retirement": "as they leave",
    "new-deck": "with the GM's old deck",
}


def _strip(strip: Strip) -> str:
    changed = sorted(filter(strip.of, ATTRIBUTES), key=strip.of, reverse=True)
    return ", ".join(f"{a.title()} {strip.of(a):+}".replace("-", "−") for a in changed) or "no change"


def _named(action: Action) -> str:
    if action.kind == "act":
        return f"attempt “{action.name}”" if action.name else "action"
    if action.movement:
        return f"move from {action.movement.origin.title()} to {action.movement.to.title()}"
    return action.name


def _reading(reading: Reading) -> str:
    worked = f" ({summed(reading.breakdown)})" * (len(reading.breakdown) > 1)
    return f"{reading.attribute.title()} {reading.value}{worked}"


def _from(source: str) -> str:
    return f" from {source}" if source else ""


@narrate.register
def _played(fact: actions.CardPlayed, telling: Telling) -> str:
    pile = telling.event.moves[0].target or ""
    where = {"active": ", which stays active", "exhaust": ", which is Exhausted"}.get(pile, "")
    return f"{telling.who} plays {fact.card.name}{where}."


@narrate.register
def _drawn(fact: drawing.CardsDrawn, telling: Telling) -> str:
    return f"{telling.who} draws {telling.cards} for {fact.purpose}."


@narrate.register
def _discarded(fact: CardsDiscarded, telling: Telling) -> str:
    why = f"to pay for {fact.purpose}" if fact.payment else "freely"
    return f"{telling.who} discards {telling.cards} {why}."


@narrate.register
def _rested(fact: RestTaken, telling: Telling) -> str:
    deeds = [f"takes a {fact.kind}{' rest' * (fact.kind != 'breather')}{' in a safe place' * fact.safe}"]
    deeds += [
        f"gets back {cards_in([move])} from {(move.source or '').title()}" for move in telling.event.moves
    ]
    deeds += [f"regains {fact.healed} health"] if fact.healed else []
    deeds += (
        [f"is rid of {listed(card.name for card in fact.conditions_removed)}"]
        if fact.conditions_removed
        else []
    )
    return f"{telling.who} {listed(deeds)}."


@narrate.register
def _burned(fact: burns.CardBurned, telling: Telling) -> str:
    how = " off-turn" * fact.reactive + " to commit to an action" * fact.commits
    fate = " It will be Exhausted." * (fact.goes_to == "exhaust")
    return f"{telling.who} burns {fact.card.name}{how}: {_strip(fact.strip)}.{fate}"


@narrate.register
def _restored(fact: burns.BurnRestored, telling: Telling) -> str:
    return f"{fact.card.name} counts as a Burn of {telling.who}'s: {_strip(fact.strip)}."


@narrate.register
def _expired(fact: burns.BurnsExpired, telling: Telling) -> str:
    where = [f"{cards_in([move])} to {(move.target or '').title()}" for move in telling.event.moves]
    burning = "Burn expires" if len(fact.cards) == 1 else "Burns expire"
    cards = "; ".join(where) or listed(card.name for card in fact.cards)
    return f"{telling.who}'s {burning} {_EXPIRIES[fact.cause]}: {cards}."


@narrate.register
def _declared(fact: ActionDeclared, telling: Telling) -> str:
    action = fact.action
    what = _named(action)
    if action.kind in ("act", "move"):
        what = f"{'an' if action.kind == 'act' else 'a'} {what}"
    target = f", aimed at {telling.name(action.target)}" if action.target else ""
    needs = action.challenge and f", needing {action.challenge.attribute.title()} {action.challenge.target}"
    return f"{telling.who} {'reacts with' if action.reaction else 'declares'} {what}{target}{needs or ''}."


@narrate.register
def _resolved(fact: ActionResolved, telling: Telling) -> str:
    action = f"{telling.who}'s {_named(fact.action)}"
    if fact.outcome == "interrupted":
        return f"{action} is interrupted, and its cost stays paid{ending(fact.reason)}"
    readings = [f"{_reading(fact.challenge)} against {fact.challenge.target}"] if fact.challenge else []
    readings += [f"damage is {_reading(fact.damage)}"] if fact.damage else []
    how = f": {'; '.join(readings)}" if readings else ""
    return f"{action} {'succeeds' if fact.outcome == 'succeeded' else 'fails'}{how}."


@narrate.register
def _trivial(fact: actions.TrivialActionTaken, telling: Telling) -> str:
    return f"{telling.who} does something that needs no card{ending(fact.description)}"


@narrate.register
def _ended(fact: EffectEnded, telling: Telling) -> str:
    pile = telling.event.moves[0].target or ""
    return f"{telling.who}'s {fact.card.name} ends, and goes to {pile.title()}."


@narrate.register
def _skipped(fact: EffectSkipped, telling: Telling) -> str:
    return f"The {fact.effect} effect of {fact.source} does not apply. {fact.reason}"


@narrate.register
def _demanded(fact: costs.CostDemanded, telling: Telling) -> str:
    return (
        f"The GM demands {counted(fact.count, 'more card')} for {telling.who}'s action{ending(fact.reason)}"
    )


@narrate.register
def _met(fact: costs.CostMet, telling: Telling) -> str:
    return f"{telling.who} has met the cost, and the action goes on."


@narrate.register
def _complication(fact: costs.ComplicationArose, telling: Telling) -> str:
    owed = counted(fact.count, "Skill card")
    return f"A serious complication: {telling.who} owes {owed}, and holds {fact.held}."


@narrate.register
def _adjudicated(fact: costs.ComplicationAdjudicated, telling: Telling) -> str:
    ruling = "goes on" if fact.proceeds else "is stopped"
    return f"The GM rules that {telling.who}'s action {ruling}{ending(fact.narration)}"


@narrate.register
def _damaged(fact: health.DamageTaken, telling: Telling) -> str:
    left = f"has {fact.remaining} health left" if fact.remaining else "is incapacitated"
    return f"{telling.who} takes {fact.amount} damage{_from(fact.source)}, and {left}."


@narrate.register
def _healed(fact: health.DamageHealed, telling: Telling) -> str:
    return f"{telling.who} regains {fact.amount} health{_from(fact.source)}, and has {fact.remaining}."


@narrate.register
def _exhausted(fact: drawing.CardsExhausted, telling: Telling) -> str:
    return f"{telling.who} loses {telling.cards} to Exhaust, at random, for recycling Discard."


@narrate.register
def _short(fact: drawing.DrawFellShort, telling: Telling) -> str:
    return f"{telling.who} has nothing left to draw, and goes {counted(fact.missing, 'card')} short."


@narrate.register
def _round_started(fact: rounds.RoundStarted, telling: Telling) -> str:
    return f"Round {fact.number} begins."


@narrate.register
def _round_ended(fact: rounds.RoundEnded, telling: Telling) -> str:
    return f"Round {fact.number} ends."


@narrate.register
def _activated(fact: rounds.ActivationStarted, telling: Telling) -> str:
    return f"{telling.who} activates."


@narrate.register
def _activation_ended(fact: rounds.ActivationEnded, telling: Telling) -> str:
    return f"{telling.who}'s activation ends."


@narrate.register
def _boundary(fact: freeform.BoundaryReached, telling: Telling) -> str:
    return f"The scene changes{ending(fact.description)}"


@narrate.register
def _draw_step(fact: freeform.DrawStepGranted, telling: Telling) -> str:
    return f"{telling.who} is granted a Draw step."


@narrate.register
def _defined(fact: ConditionDefined, telling: Telling) -> str:
    return f"The GM defines the Condition {fact.definition.name}{ending(fact.definition.text)}"


@narrate.register
def _gm_hand(fact: GmHandSet, telling: Telling) -> str:
    return f"The GM plays with a Hand of {counted(fact.hand_size, 'card')}."
