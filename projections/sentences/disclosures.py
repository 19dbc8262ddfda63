"""Sentences for unsealing, exports, imports and forks."""

from domain.campaign import transfers, unsealing
from domain.engine.state import GM
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending, listed


def _secrets_unsealed(fact: unsealing.SecretsUnsealed, event: NamedEvent) -> str:
    owners = listed("the GM" if owner == GM else event.name(owner) for owner in fact.owners)
    what = "hidden cards and spent seeds" if fact.seeds else "hidden cards"
    return (
        f"{event.actor} opens to the table the {what} of {owners}, "
        f"from event {fact.first} through {fact.through}{ending(fact.reason)}"
    )


def _fork_taken(fact: transfers.ForkTaken, event: NamedEvent) -> str:
    orders = ", and the order of every deck" * fact.keep_order
    return (
        f"{event.actor} forks “{fact.name}” from event {fact.at}, "
        f"and can learn from it every hand, note and upload up to there{orders}."
    )


def _campaign_forked(fact: transfers.CampaignForked, event: NamedEvent) -> str:
    decks = ", with every deck in the order that it had" * fact.keep_order
    return f"The fork “{fact.name}” branches from its parent campaign{decks}."


SENTENCES = (
    sentence(unsealing.SecretsUnsealed, _secrets_unsealed),
    sentence(
        transfers.CampaignExported,
        lambda fact, event: f"{event.actor} takes a full export, which holds every secret up to here.",
    ),
    sentence(
        transfers.CampaignImported,
        lambda fact, event: f"{event.actor} imports the campaign from a full export.",
    ),
    sentence(transfers.ForkTaken, _fork_taken),
    sentence(transfers.CampaignForked, _campaign_forked),
)
