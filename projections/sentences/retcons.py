"""Sentences for retcons."""

from typing import Any

from domain.campaign.previews import PreviewTaken
from domain.campaign.retcons import facts
from projections.sentences.disputes import positions
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import cards_in, counted, ending, listed


def _retconned(fact: facts.Retconned, event: NamedEvent) -> str:
    differ = f"{fact.differing or 'none'} of them come{'s' * (fact.differing < 2)} out otherwise"
    judged = f"{counted(fact.commands, 'move')} from event {fact.first} on"
    return f"{event.actor} changes the past, judging again {judged}, and {differ}{ending(fact.reason)}"


def _command_edited(fact: facts.CommandEdited, event: NamedEvent) -> str:
    settings = f", setting {event.wording.settings(fact.changes)}" if fact.changes else ""
    if fact.edit == "add":
        what = fact.command.rpartition(".")[2].replace("-", " ")
        return f"{event.actor} adds a forgotten move ({what}) after event {fact.last}{settings}."
    which = f"the move added after event {fact.last}" if fact.origin else positions(fact.first, fact.last)
    return f"{event.actor} {'drops' if fact.edit == 'drop' else 'changes'} {which}{settings}."


def _sheet_retconned(fact: facts.SheetRetconned, event: NamedEvent) -> str:
    wording = event.wording
    changes = [
        f"{wording.label(name)} is {wording.value(name, value)} "
        f"and not {wording.value(name, fact.before[name])}"
        for name, value in fact.set.items()
        if _is_plain(value) and _is_plain(fact.before[name])
    ]
    if len(changes) < len(fact.set) or fact.extras is not None or not changes:
        changes.append("sheet differs in other ways" if changes else "sheet differs")
    return f"As a result, {event.who}'s {listed(changes)}."


def _is_plain(value: Any) -> bool:
    return isinstance(value, str | int)


def _cards_retconned(fact: facts.CardsRetconned, event: NamedEvent) -> str:
    moves = [
        f"{cards_in([move]) if move.count <= 12 else counted(move.count, 'card')} "
        f"from {move.source or 'outside the game'} to {move.target or 'outside the game'}"
        for move in event.moves
    ]
    return f"As a result, {event.who} {f'moves {listed(moves)}' if moves else 'has cards in another order'}."


def _request_retconned(fact: facts.RequestRetconned, event: NamedEvent) -> str:
    waits = "waits for the GM" if fact.member else "no longer waits"
    return f"As a result, {event.who}'s {event.wording.request_noun(fact.command)} {waits}."


def _preview_taken(fact: PreviewTaken, event: NamedEvent) -> str:
    return (
        f"{event.actor} previews a change to the past from event {fact.first} on, "
        "which may have told them something of hidden cards."
    )


SENTENCES = (
    sentence(facts.Retconned, _retconned),
    sentence(facts.CommandEdited, _command_edited),
    sentence(facts.SheetRetconned, _sheet_retconned),
    sentence(facts.CardsRetconned, _cards_retconned),
    sentence(facts.RequestRetconned, _request_retconned),
    sentence(facts.TableRetconned, lambda fact, event: "As a result, the scene at the table is different."),
    sentence(PreviewTaken, _preview_taken),
)
