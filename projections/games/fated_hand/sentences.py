"""Fated Hand's events in sentences."""

from domain.games.fated_hand import actions, burns, costs, drawing, freeform, health, rounds
from domain.games.fated_hand.active_pile import EffectEnded
from domain.games.fated_hand.cards import ATTRIBUTES, Strip
from domain.games.fated_hand.characters import GmHandSet
from domain.games.fated_hand.commitment import CardsDiscarded
from domain.games.fated_hand.conditions import ConditionDefined
from domain.games.fated_hand.declaration import ActionDeclared
from domain.games.fated_hand.passing import ReactionPassed
from domain.games.fated_hand.resolution import ActionResolved, Reading
from domain.games.fated_hand.rests import RestTaken
from domain.games.fated_hand.state import Action
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import cards_in, counted, ending, listed, summed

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


def _played(fact: actions.CardPlayed, event: NamedEvent) -> str:
    pile = event.moves[0].target or ""
    where = {"active": ", which stays active", "exhaust": ", which is Exhausted"}.get(pile, "")
    return f"{event.who} plays {fact.card.name}{where}."


def _discarded(fact: CardsDiscarded, event: NamedEvent) -> str:
    why = f"to pay for {fact.purpose}" if fact.payment else "freely"
    return f"{event.who} discards {event.cards} {why}."


def _rested(fact: RestTaken, event: NamedEvent) -> str:
    deeds = [f"takes a {fact.kind}{' rest' * (fact.kind != 'breather')}{' in a safe place' * fact.safe}"]
    deeds += [f"gets back {cards_in([move])} from {(move.source or '').title()}" for move in event.moves]
    deeds += [f"regains {fact.healed} health"] if fact.healed else []
    deeds += (
        [f"is rid of {listed(card.name for card in fact.conditions_removed)}"]
        if fact.conditions_removed
        else []
    )
    return f"{event.who} {listed(deeds)}."


def _burned(fact: burns.CardBurned, event: NamedEvent) -> str:
    how = " off-turn" * fact.reactive + " to commit to an action" * fact.commits
    fate = " It will be Exhausted." * (fact.goes_to == "exhaust")
    return f"{event.who} burns {fact.card.name}{how}: {_strip(fact.strip)}.{fate}"


def _expired(fact: burns.BurnsExpired, event: NamedEvent) -> str:
    where = [f"{cards_in([move])} to {(move.target or '').title()}" for move in event.moves]
    burning = "Burn expires" if len(fact.cards) == 1 else "Burns expire"
    cards = "; ".join(where) or listed(card.name for card in fact.cards)
    return f"{event.who}'s {burning} {_EXPIRIES[fact.cause]}: {cards}."


def _declared(fact: ActionDeclared, event: NamedEvent) -> str:
    action = fact.action
    what = _named(action)
    if action.kind in ("act", "move"):
        what = f"{'an' if action.kind == 'act' else 'a'} {what}"
    target = f", aimed at {event.name(action.target)}" if action.target else ""
    needs = action.challenge and f", needing {action.challenge.attribute.title()} {action.challenge.target}"
    return f"{event.who} {'reacts with' if action.reaction else 'declares'} {what}{target}{needs or ''}."


def _resolved(fact: ActionResolved, event: NamedEvent) -> str:
    action = f"{event.who}'s {_named(fact.action)}"
    if fact.outcome == "interrupted":
        return f"{action} is interrupted, and its cost stays paid{ending(fact.reason)}"
    readings = [f"{_reading(fact.challenge)} against {fact.challenge.target}"] if fact.challenge else []
    readings += [f"damage is {_reading(fact.damage)}"] if fact.damage else []
    how = f": {'; '.join(readings)}" if readings else ""
    return f"{action} {'succeeds' if fact.outcome == 'succeeded' else 'fails'}{how}."


def _ended(fact: EffectEnded, event: NamedEvent) -> str:
    pile = event.moves[0].target or ""
    return f"{event.who}'s {fact.card.name} ends, and goes to {pile.title()}."


def _demanded(fact: costs.CostDemanded, event: NamedEvent) -> str:
    due = [counted(fact.count, "more card")] * bool(fact.count) + [f"{fact.health} health"] * bool(
        fact.health
    )
    return f"The GM demands {listed(due)} for {event.who}'s action{ending(fact.reason)}"


def _complication(fact: costs.ComplicationArose, event: NamedEvent) -> str:
    if fact.held >= fact.count:
        return f"A serious complication: {event.who} owes {fact.health} health, and cannot spare it."
    owed = counted(fact.count, "Skill card")
    return f"A serious complication: {event.who} owes {owed}, and holds {fact.held}."


def _adjudicated(fact: costs.ComplicationAdjudicated, event: NamedEvent) -> str:
    ruling = "goes on" if fact.proceeds else "is stopped"
    return f"The GM rules that {event.who}'s action {ruling}{ending(fact.narration)}"


def _damaged(fact: health.DamageTaken, event: NamedEvent) -> str:
    left = f"has {fact.remaining} health left" if fact.remaining else "is incapacitated"
    return f"{event.who} takes {fact.amount} damage{_from(fact.source)}, and {left}."


def _health_paid(fact: health.HealthPaid, event: NamedEvent) -> str:
    return f"{event.who} pays {fact.amount} health for {fact.purpose}, and has {fact.remaining} left."


def _healed(fact: health.DamageHealed, event: NamedEvent) -> str:
    return f"{event.who} regains {fact.amount} health{_from(fact.source)}, and has {fact.remaining}."


def _short(fact: drawing.DrawFellShort, event: NamedEvent) -> str:
    return f"{event.who} has nothing left to draw, and goes {counted(fact.missing, 'card')} short."


def _defined(fact: ConditionDefined, event: NamedEvent) -> str:
    return f"The GM defines the Condition {fact.definition.name}{ending(fact.definition.text)}"


SENTENCES = (
    sentence(actions.CardPlayed, _played),
    sentence(drawing.CardsDrawn, lambda fact, event: f"{event.who} draws {event.cards} for {fact.purpose}."),
    sentence(CardsDiscarded, _discarded),
    sentence(RestTaken, _rested),
    sentence(burns.CardBurned, _burned),
    sentence(
        burns.BurnRestored,
        lambda fact, event: f"{fact.card.name} counts as a Burn of {event.who}'s: {_strip(fact.strip)}.",
    ),
    sentence(burns.BurnsExpired, _expired),
    sentence(ActionDeclared, _declared),
    sentence(ReactionPassed, lambda fact, event: f"{event.who} passes."),
    sentence(ActionResolved, _resolved),
    sentence(
        actions.TrivialActionTaken,
        lambda fact, event: f"{event.who} does something that needs no card{ending(fact.description)}",
    ),
    sentence(EffectEnded, _ended),
    sentence(costs.CostDemanded, _demanded),
    sentence(costs.CostMet, lambda fact, event: f"{event.who} has met the cost, and the action goes on."),
    sentence(costs.ComplicationArose, _complication),
    sentence(costs.ComplicationAdjudicated, _adjudicated),
    sentence(health.DamageTaken, _damaged),
    sentence(health.DamageHealed, _healed),
    sentence(health.HealthPaid, _health_paid),
    sentence(
        drawing.CardsExhausted,
        lambda fact, event: f"{event.who} loses {event.cards} to Exhaust, at random, for recycling Discard.",
    ),
    sentence(drawing.DrawFellShort, _short),
    sentence(rounds.RoundStarted, lambda fact, event: f"Round {fact.number} begins."),
    sentence(rounds.RoundEnded, lambda fact, event: f"Round {fact.number} ends."),
    sentence(rounds.ActivationStarted, lambda fact, event: f"{event.who} activates."),
    sentence(rounds.ActivationEnded, lambda fact, event: f"{event.who}'s activation ends."),
    sentence(freeform.BoundaryReached, lambda fact, event: f"The scene changes{ending(fact.description)}"),
    sentence(freeform.DrawStepGranted, lambda fact, event: f"{event.who} is granted a Draw step."),
    sentence(ConditionDefined, _defined),
    sentence(
        GmHandSet, lambda fact, event: f"The GM plays with a Hand of {counted(fact.hand_size, 'card')}."
    ),
)
