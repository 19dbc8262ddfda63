"""This game's events in sentences."""

from domain.games.hand_of_exhaustion.consequences import ConditionGained, TestCancelled, TwistGiven
from domain.games.hand_of_exhaustion.exhaustion import CARDS_FOR, StatusGained
from domain.games.hand_of_exhaustion.flips import CardPlayed, CardsFlipped, TestResolved, TestStarted
from domain.games.hand_of_exhaustion.recovery import CardsDiscarded, RestTaken
from domain.games.hand_of_exhaustion.state import EXHAUSTION
from projections.narration import Telling, cards_in, counted, ending, listed, narrate


@narrate.register
def _started(fact: TestStarted, telling: Telling) -> str:
    helps = [fact.skill] if fact.skill else []
    helps += [f"their {help}" for help in ["equipment"] * fact.equipment + [*fact.facts]]
    helped = f", helped by {listed(helps)}" if helps else ""
    flips = counted(sum(part.amount for part in fact.flip), "card")
    return f"{telling.who} tests against {fact.target} with {flips}{helped}{ending(fact.description)}"


@narrate.register
def _played(fact: CardPlayed, telling: Telling) -> str:
    when = "having seen the flip" if fact.after_flip else "before the flip"
    return f"{telling.who} plays {fact.card.name} from the hand, {when}."


@narrate.register
def _flipped(fact: CardsFlipped, telling: Telling) -> str:
    return f"{telling.who} flips {telling.cards}."


@narrate.register
def _resolved(fact: TestResolved, telling: Telling) -> str:
    if fact.outcome == "critical":
        return f"{telling.who} has a critical success: {listed(card.name for card in fact.matched)} match."
    best = "the best card, " * (len(fact.cards) > 1)
    verdict = "succeeds" if fact.outcome == "success" else "fails"
    return f"{telling.who} {verdict} with {best}{fact.highest.name}: {fact.value} against {fact.target}."


@narrate.register
def _condition(fact: ConditionGained, telling: Telling) -> str:
    others = telling.event.moves[1:]
    discarding = f" and discarding {cards_in(others)}" if others else ""
    return (
        f"{telling.who} reaches the goal with a {fact.condition} condition, "
        f"taking {fact.card.name} into the hand{discarding}{ending(fact.description)}"
    )


@narrate.register
def _twist(fact: TwistGiven, telling: Telling) -> str:
    return f"{telling.who} discards {telling.cards}, and loses the goal to a twist{ending(fact.description)}"


@narrate.register
def _cancelled(fact: TestCancelled, telling: Telling) -> str:
    return f"{telling.who}'s test is dropped, discarding {telling.cards}."


@narrate.register
def _status(fact: StatusGained, telling: Telling) -> str:
    until = (
        f"their {fact.colour} cards cannot be played until they rest for an hour"
        if fact.status == "unwell"
        else "they cannot act until they rest overnight"
    )
    held = f"at least {CARDS_FOR[fact.status]} {fact.colour} cards"
    return f"{telling.who} holds {held}, and is {EXHAUSTION[fact.colour]}ly {fact.status}: {until}."


@narrate.register
def _trouble(fact: CardsDiscarded, telling: Telling) -> str:
    trouble = f"{telling.who} follows their {fact.fact} into trouble"
    return f"{trouble}, and discards {telling.cards}{ending(fact.description)}"


@narrate.register
def _rest(fact: RestTaken, telling: Telling) -> str:
    lifted = [
        f"{EXHAUSTION[colour]}ly {status}"
        for status, colours in (("unwell", fact.unwell_lifted), ("overwhelmed", fact.overwhelmed_lifted))
        for colour in colours
    ]
    deeds = ["rests for an hour" if fact.kind == "hour" else "rests overnight"]
    deeds += [f"discards {telling.cards}"] if telling.event.moves else []
    deeds += [f"is no longer {' or '.join(lifted)}"] if lifted else []
    return f"{telling.who} {listed(deeds)}."
