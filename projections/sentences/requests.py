"""Sentences for requests, and for the GM's answers to them."""

from collections.abc import Mapping
from typing import Any

from domain.campaign import requests
from domain.engine.rulebook import Rulebook
from projections.sentences.glossary import Wording
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending


def asking(
    wording: Wording, rulebook: Rulebook, command: str, body: Mapping[str, Any], sheet: Any = None
) -> str:
    """`asks for a full rest in a safe place.`"""
    own_words = body.get(rulebook.commands[command].own_words or "", "")
    return f"asks {wording.request(command, body, sheet)}{ending(own_words)}"


def _made(fact: requests.RequestMade, event: NamedEvent) -> str:
    return f"{event.who} {asking(event.wording, event.rulebook, fact.command, fact.body)}"


def _approved(fact: requests.RequestApproved, event: NamedEvent) -> str:
    changed = f", changing {event.wording.settings(fact.changes)}" if fact.changes else ""
    return f"{event.actor} approves {event.who}'s {event.wording.request_noun(fact.command)}{changed}."


def _declined(fact: requests.RequestDeclined, event: NamedEvent) -> str:
    noun = event.wording.request_noun(fact.command)
    return f"{event.actor} declines {event.who}'s {noun}{ending(fact.reason)}"


SENTENCES = (
    sentence(requests.RequestMade, _made),
    sentence(requests.RequestApproved, _approved),
    sentence(requests.RequestDeclined, _declined),
    sentence(
        requests.PendingCancelled,
        lambda fact, event: f"{event.actor} cancels what was pending{ending(fact.reason)}",
    ),
)
