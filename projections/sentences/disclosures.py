"""Sentences for unsealing, exports, imports and forks."""

from domain.campaign import copies, unsealing
from domain.campaign.state import GM
from projections.narration import Telling, ending, listed, narrate


@narrate.register
def _(fact: unsealing.SecretsUnsealed, telling: Telling) -> str:
    owners = listed("the GM" if owner == GM else telling.name(owner) for owner in fact.owners)
    what = "hidden cards and spent seeds" if fact.seeds else "hidden cards"
    return (
        f"{telling.actor} opens to the table the {what} of {owners}, "
        f"from position {fact.first} through {fact.through}{ending(fact.reason)}"
    )


@narrate.register
def _(fact: copies.CampaignExported, telling: Telling) -> str:
    return f"{telling.actor} takes a full export, which holds every secret up to here."


@narrate.register
def _(fact: copies.CampaignImported, telling: Telling) -> str:
    return f"{telling.actor} imports the campaign from a full export of {fact.source}."


@narrate.register
def _(fact: copies.ForkTaken, telling: Telling) -> str:
    orders = ", and the order of every deck" * fact.keep_order
    return (
        f"{telling.actor} forks “{fact.name}” from position {fact.at}, "
        f"and can learn from it every hand, note and upload up to there{orders}."
    )


@narrate.register
def _(fact: copies.CampaignForked, telling: Telling) -> str:
    decks = ", with every deck in the order that it had" * fact.keep_order
    return f"The fork “{fact.name}” branches from the campaign {fact.parent}{decks}."
