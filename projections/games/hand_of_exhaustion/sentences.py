"""This game's events in sentences."""

from domain.games.hand_of_exhaustion.consequences import ConditionGained, TestCancelled, TwistGiven
from domain.games.hand_of_exhaustion.exhaustion import CARDS_FOR, StatusGained
from domain.games.hand_of_exhaustion.flips import CardPlayed, CardsFlipped, TestResolved, TestStarted
from domain.games.hand_of_exhaustion.recovery import CardsDiscarded, RestTaken
from domain.games.hand_of_exhaustion.state import EXHAUSTION
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import cards_in, counted, ending, listed


def _started(fact: TestStarted, event: NamedEvent) -> str:
    helps = [fact.skill] if fact.skill else []
    helps += [f"their {help}" for help in ["equipment"] * fact.equipment + [*fact.facts]]
    helped = f", helped by {listed(helps)}" if helps else ""
    flips = counted(sum(part.amount for part in fact.flip), "card")
    return f"{event.who} tests against {fact.target} with {flips}{helped}{ending(fact.description)}"


def _played(fact: CardPlayed, event: NamedEvent) -> str:
    when = "having seen the flip" if fact.after_flip else "before the flip"
    return f"{event.who} plays {fact.card.name} from the hand, {when}."


def _resolved(fact: TestResolved, event: NamedEvent) -> str:
    if fact.outcome == "critical":
        return f"{event.who} has a critical success: {listed(card.name for card in fact.matched)} match."
    best = "the best card, " * (len(fact.cards) > 1)
    verdict = "succeeds" if fact.outcome == "success" else "fails"
    return f"{event.who} {verdict} with {best}{fact.highest.name}: {fact.value} against {fact.target}."


def _condition(fact: ConditionGained, event: NamedEvent) -> str:
    others = event.moves[1:]
    discarding = f" and discarding {cards_in(others)}" if others else ""
    return (
        f"{event.who} reaches the goal with a {fact.condition} condition, "
        f"taking {fact.card.name} into the hand{discarding}{ending(fact.description)}"
    )


def _twist(fact: TwistGiven, event: NamedEvent) -> str:
    return f"{event.who} discards {event.cards}, and loses the goal to a twist{ending(fact.description)}"


def _status(fact: StatusGained, event: NamedEvent) -> str:
    until = (
        f"their {fact.colour} cards cannot be played until they rest for an hour and discard down to three"
        if fact.status == "unwell"
        else "they cannot act until they rest overnight and discard down to four"
    )
    held = f"at least {CARDS_FOR[fact.status]} {fact.colour} cards"
    return f"{event.who} holds {held}, and is {EXHAUSTION[fact.colour]}ly {fact.status}: {until}."


def _trouble(fact: CardsDiscarded, event: NamedEvent) -> str:
    trouble = f"{event.who} follows their {fact.fact} into trouble"
    return f"{trouble}, and discards {event.cards}{ending(fact.description)}"


def _rest(fact: RestTaken, event: NamedEvent) -> str:
    lifted = [
        f"{EXHAUSTION[colour]}ly {status}"
        for status, colours in (("unwell", fact.unwell_lifted), ("overwhelmed", fact.overwhelmed_lifted))
        for colour in colours
    ]
    deeds = ["rests for an hour" if fact.kind == "hour" else "rests overnight"]
    deeds += [f"discards {event.cards}"] if event.moves else []
    deeds += [f"is no longer {' or '.join(lifted)}"] if lifted else []
    return f"{event.who} {listed(deeds)}."


SENTENCES = (
    sentence(TestStarted, _started),
    sentence(CardPlayed, _played),
    sentence(CardsFlipped, lambda fact, event: f"{event.who} flips {event.cards}."),
    sentence(TestResolved, _resolved),
    sentence(ConditionGained, _condition),
    sentence(TwistGiven, _twist),
    sentence(TestCancelled, lambda fact, event: f"{event.who}'s test is dropped, discarding {event.cards}."),
    sentence(StatusGained, _status),
    sentence(CardsDiscarded, _trouble),
    sentence(RestTaken, _rest),
)
