"""Sentences for preparation and for the bench."""

from domain.campaign import bench, preparation
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending, so_many


def _prepared(fact: preparation.Prepared, event: NamedEvent) -> str:
    return f"{event.actor} prepares {f'“{fact.name}”, for GMs only' if fact.name else 'something'}."


def _discarded(fact: preparation.PreparedDiscarded, event: NamedEvent) -> str:
    return f"{event.actor} discards {f'“{fact.name}”' if fact.name else 'something'} from preparation."


def _brought_in(fact: preparation.BroughtIn, event: NamedEvent) -> str:
    return f"{event.actor} brings in {so_many(fact.count, str(fact.body.get('name')))}."


SENTENCES = (
    sentence(preparation.Prepared, _prepared),
    sentence(preparation.PreparedDiscarded, _discarded),
    sentence(preparation.BroughtIn, _brought_in),
    sentence(bench.CharacterBenched, lambda fact, event: f"{event.who} sits out{ending(fact.reason)}"),
    sentence(bench.CharacterUnbenched, lambda fact, event: f"{event.who} is back in play."),
)
