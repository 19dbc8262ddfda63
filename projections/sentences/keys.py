"""Sentences for a member's keys."""

from domain.campaign.keys import KeyIssued, KeyRevoked
from projections.sentences.narrator import sentence

_MAY = {
    "full": "do all that they may",
    "play": "play for them",
    "read": "read what they may",
    "public": "read what anyone at the table may",
}

SENTENCES = (
    sentence(
        KeyIssued,
        lambda fact, event: f"{event.actor} makes a key, “{fact.name}”, that can {_MAY[fact.scope]}.",
    ),
    sentence(KeyRevoked, lambda fact, event: f"{event.actor} revokes a key."),
)
