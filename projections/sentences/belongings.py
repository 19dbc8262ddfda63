"""Sentences for belongings and for free named values."""

from domain.campaign import belongings
from domain.campaign.amendments import ExtrasChanged
from domain.campaign.retcons.facts import ItemRetconned
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending, listed, so_many


def _holder(event: NamedEvent) -> str:
    return event.who if event.character else "The stash"


def _adjusted(fact: belongings.ItemAdjusted, event: NamedEvent) -> str:
    if not fact.amount:
        whose = f"{event.who}'s" if event.character else "the stash's"
        return f"{event.actor} describes {whose} {fact.name}{ending(fact.text)}"
    verb = "gains" if fact.amount > 0 else "parts with"
    what = so_many(abs(fact.amount), fact.name) + (f" ({fact.text})" if fact.text else "")
    left = (
        "" if fact.count == fact.amount else f", and has {f'{fact.count:,}' if fact.count else 'none left'}"
    )
    return f"{_holder(event)} {verb} {what}{left}{ending(fact.reason)}"


def _given(fact: belongings.ItemGiven, event: NamedEvent) -> str:
    what = so_many(fact.count, fact.name)
    if fact.giver is None:
        return f"{event.who} takes {what} from the stash."
    if fact.receiver is None:
        return f"{event.who} puts {what} in the stash."
    return f"{event.who} gives {what} to {event.name(fact.receiver)}."


def _retconned(fact: ItemRetconned, event: NamedEvent) -> str:
    holder = event.who if event.character else "the stash"
    if fact.count == fact.before:
        return f"As a result, {holder}'s {fact.name} has another history."
    return f"As a result, {holder} has {fact.count:,} {fact.name} and not {fact.before:,}."


def _extras_changed(fact: ExtrasChanged, event: NamedEvent) -> str:
    changes = (
        f"{name} is {'struck out' if value is None else 'now ' + event.wording.value('', value)}"
        for name, value in fact.changes.items()
    )
    return f"{event.who}'s {listed(changes)}."


SENTENCES = (
    sentence(belongings.ItemAdjusted, _adjusted),
    sentence(belongings.ItemGiven, _given),
    sentence(ItemRetconned, _retconned),
    sentence(ExtrasChanged, _extras_changed),
)
