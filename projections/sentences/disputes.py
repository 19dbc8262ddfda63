"""Sentences for disputes."""

from domain.campaign import disputes
from projections.narration import Telling, ending, narrate

_VERDICTS = {"stands": "play stands", "corrected": "play is corrected", "rewound": "play is rewound"}


def positions(first: int, last: int) -> str:
    return f"position {first}" if first == last else f"positions {first} to {last}"


@narrate.register
def _(fact: disputes.DisputeOpened, telling: Telling) -> str:
    about = positions(fact.position, fact.through)
    return f"{telling.actor} opens dispute {fact.dispute}, about {about}{ending(fact.claim)}"


@narrate.register
def _(fact: disputes.StatementAdded, telling: Telling) -> str:
    return f"{telling.actor} says, in dispute {fact.dispute}{ending(fact.text)}"


@narrate.register
def _(fact: disputes.DisputeWithdrawn, telling: Telling) -> str:
    return f"{telling.actor} withdraws dispute {fact.dispute}{ending(fact.text)}"


@narrate.register
def _(fact: disputes.DisputeRuled, telling: Telling) -> str:
    return (
        f"{telling.actor} rules on dispute {fact.dispute} that {_VERDICTS[fact.verdict]}{ending(fact.reason)}"
    )
