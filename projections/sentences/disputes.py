"""Sentences for disputes."""

from domain.campaign import disputes
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending

_VERDICTS = {
    "stands": "play stands",
    "corrected": "play is corrected",
    "rewound": "play is rewound",
    "retconned": "the past is changed",
}


def positions(first: int, last: int) -> str:
    return f"event {first}" if first == last else f"events {first} to {last}"


def _dispute_opened(fact: disputes.DisputeOpened, event: NamedEvent) -> str:
    about = positions(fact.position, fact.through)
    return f"{event.actor} opens dispute {fact.dispute}, about {about}{ending(fact.claim)}"


def _dispute_ruled(fact: disputes.DisputeRuled, event: NamedEvent) -> str:
    return (
        f"{event.actor} rules on dispute {fact.dispute} that {_VERDICTS[fact.verdict]}{ending(fact.reason)}"
    )


SENTENCES = (
    sentence(disputes.DisputeOpened, _dispute_opened),
    sentence(
        disputes.StatementAdded,
        lambda fact, event: f"{event.actor} says, in dispute {fact.dispute}{ending(fact.text)}",
    ),
    sentence(
        disputes.DisputeWithdrawn,
        lambda fact, event: f"{event.actor} withdraws dispute {fact.dispute}{ending(fact.text)}",
    ),
    sentence(disputes.DisputeRuled, _dispute_ruled),
)
