"""Sentences for the facts that every campaign has, and for the shared mechanics."""

from collections.abc import Iterator
from typing import Any

import msgspec

from domain.campaign import (
    amendments,
    characters,
    corrections,
    dealing,
    decks,
    members,
    repairs,
    requests,
    sessions,
)
from domain.campaign.state import GM
from domain.cards.piles import Move
from domain.cards.playing_cards import STANDARD_DECK
from domain.mechanics import commitments, conditions, rests
from projections.narration import Telling, cards_in, counted, ending, listed, narrate, spelled


def _values(values: dict[str, Any]) -> str:
    def typed(value: Any) -> str:
        return value if isinstance(value, str) else msgspec.json.encode(value).decode()

    return listed(f"{name} to {typed(value)}" for name, value in values.items())


def _stated(values: dict[str, Any]) -> Iterator[str]:
    """`guard 9`, `stats (body 4, mind 2)`."""
    for name, value in values.items():
        words = f"({spelled(value)})" if isinstance(value, dict | list | tuple) else spelled(value)
        yield f"{name.replace('_', ' ')} {words}"


def _verb(command: str) -> str:
    return command.rpartition(".")[2]


def _many(*moves: Move) -> str:
    count = sum(move.count for move in moves)
    return cards_in(moves) if count <= 12 else counted(count, "card")


def _purpose(purpose: str) -> str:
    return f"({purpose.replace('-', ' ')})"


@narrate.register
def _(fact: members.CampaignCreated, telling: Telling) -> str:
    cards = "the server dealing" if fact.dealing == "server" else "real cards"
    return f"The campaign “{fact.name}” begins, with {cards}."


@narrate.register
def _(fact: members.MemberAdded, telling: Telling) -> str:
    return f"{fact.name} joins as {'the GM' if fact.role == 'gm' else f'a {fact.role}'}."


@narrate.register
def _(fact: members.TokenReissued, telling: Telling) -> str:
    return f"{telling.actor} issues a new token for {telling.member(fact.member)}."


@narrate.register
def _(fact: members.MemberRevoked, telling: Telling) -> str:
    return f"{telling.actor} revokes {telling.member(fact.member)}'s token."


@narrate.register
def _(fact: sessions.SessionStarted, telling: Telling) -> str:
    return f"Session {fact.number} starts{ending(fact.title)}"


@narrate.register
def _(fact: sessions.SessionEnded, telling: Telling) -> str:
    return f"Session {fact.number} ends{ending(fact.summary)}"


@narrate.register
def _(fact: sessions.NoteWritten, telling: Telling) -> str:
    return f"{telling.actor} writes a note{' for the GM' * (fact.audience == 'gm')}{ending(fact.text or '')}"


@narrate.register
def _(fact: sessions.SettingsChanged, telling: Telling) -> str:
    return f"{telling.actor} sets {_values(fact.settings)}{ending(fact.reason)}"


@narrate.register
def _(fact: characters.CharacterAdded, telling: Telling) -> str:
    return f"{fact.name} joins the table, run by {telling.member(fact.player) if fact.player else 'the GM'}."


@narrate.register
def _(fact: characters.DeckGiven, telling: Telling) -> str:
    return f"{telling.who} gets a deck of {counted(telling.event.moves[-1].count, 'card')}."


@narrate.register
def _(fact: characters.CharacterAssigned, telling: Telling) -> str:
    player = telling.member(fact.player) if fact.player else "the GM"
    return f"{telling.who} is now run by {player}{ending(fact.reason)}"


@narrate.register
def _(fact: amendments.CharacterRenamed, telling: Telling) -> str:
    return f"{fact.formerly} is now called {fact.name}."


@narrate.register
def _(fact: amendments.CharacterAmended, telling: Telling) -> str:
    values = fact.changes | ({} if fact.extras is None else {"extras": fact.extras})
    changes = list(_stated(values))
    changes += [f"{_many(move)} {'added' if move.target else 'removed'}" for move in telling.event.moves]
    return f"{telling.who} is amended{f', with {listed(changes)}' if changes else ''}{ending(fact.reason)}"


@narrate.register
def _(fact: characters.CharacterRetired, telling: Telling) -> str:
    return f"{telling.who} leaves the table{ending(fact.reason)}"


@narrate.register
def _(fact: decks.DeckUploaded, telling: Telling) -> str:
    deck = f"the deck “{fact.name}”" if fact.name else "a deck"
    return f"{telling.actor} {'shares' if fact.shared else 'uploads'} {deck}."


@narrate.register
def _(fact: dealing.CardsDrawn, telling: Telling) -> str:
    return f"{telling.who} draws {telling.cards} {_purpose(fact.purpose)}."


@narrate.register
def _(fact: dealing.DeckShuffled, telling: Telling) -> str:
    chance, moves = telling.event.chance, telling.event.moves
    cut = ", as it was cut" if chance and chance.cut else ""
    if not moves:
        return f"{telling.name(chance.owner) if chance else telling.who}'s deck is shuffled{cut}."
    return f"{telling.who} shuffles {_many(*moves)} into the deck{cut}."


@narrate.register
def _(fact: dealing.DiceRolled, telling: Telling) -> str:
    dice = listed(f"d{die.sides}: {die.result}" for die in fact.dice)
    return f"{telling.who} rolls {dice} {_purpose(fact.purpose)}."


@narrate.register
def _(fact: dealing.SecretRenewed, telling: Telling) -> str:
    return "The server makes a fresh secret for shuffles and rolls."


@narrate.register
def _(fact: dealing.SeedsCommitted, telling: Telling) -> str:
    owners = dict.fromkeys("the GM" if c.owner == GM else telling.name(c.owner) for c in fact.commitments)
    return f"The server commits to the next shuffle and roll of {listed(owners)}."


@narrate.register
def _(fact: dealing.DeckCut, telling: Telling) -> str:
    deck = "the GM" if telling.event.character == GM else telling.who
    return f"{telling.actor} cuts {deck}'s deck, for its next shuffle."


@narrate.register
def _(fact: dealing.CardsReported, telling: Telling) -> str:
    if not fact.count:
        return f"{telling.who} takes back the cards that were reported."
    names = [STANDARD_DECK[card].name if card in STANDARD_DECK else card for card in fact.cards or ()]
    return f"{telling.who} reports {listed(names) if names else counted(fact.count, 'card')} as next."


@narrate.register
def _(fact: dealing.CardsShown, telling: Telling) -> str:
    return f"{telling.who} shows {telling.cards}."


@narrate.register
def _(fact: requests.RequestMade, telling: Telling) -> str:
    asked = {name: value for name, value in fact.body.items() if name != "character"}
    words = asked.pop("description", "") or asked.pop("intent", "")
    terms = f", with {listed(_stated(asked))}" if asked else ""
    return f"{telling.who} asks for the GM's say on {_verb(fact.command)}{terms}{ending(words)}"


@narrate.register
def _(fact: requests.RequestApproved, telling: Telling) -> str:
    changed = f", changing {_values(fact.changes)}" if fact.changes else ""
    return f"{telling.actor} approves {telling.who}'s {_verb(fact.command)}{changed}."


@narrate.register
def _(fact: requests.RequestDeclined, telling: Telling) -> str:
    return f"{telling.actor} declines {telling.who}'s {_verb(fact.command)}{ending(fact.reason)}"


@narrate.register
def _(fact: requests.PendingCancelled, telling: Telling) -> str:
    return f"{telling.actor} cancels what was pending{ending(fact.reason)}"


@narrate.register
def _(fact: repairs.Rewound, telling: Telling) -> str:
    if fact.undo:
        return f"{telling.actor} undoes their command, and play is as it was at position {fact.to}."
    owners: dict[str, list[str]] = {}
    for sighting in fact.seen:
        owner = "the GM" if sighting.owner == GM else telling.name(sighting.owner)
        owners.setdefault(listed(map(telling.member, sighting.members)), []).append(owner)
    seen = "".join(
        f" {who} had seen hidden cards or dice of {listed(whose)}." for who, whose in owners.items()
    )
    reshuffle = ", with a reshuffle" * fact.reshuffle
    return f"{telling.actor} rewinds play to position {fact.to}{reshuffle}{ending(fact.reason)}{seen}"


@narrate.register
def _(fact: corrections.Corrected, telling: Telling) -> str:
    changes = [
        f"moves {telling.who}'s {cards_in([m])} from {m.source} to {m.target}" for m in telling.event.moves
    ]
    if fact.set:
        changes.append(f"sets {telling.who}'s {_values(fact.set)}")
    if fact.set_table:
        changes.append(f"sets the table's {_values(fact.set_table)}")
    return f"{telling.actor}, as a correction, {listed(changes)}{ending(fact.reason)}"


@narrate.register
def _(fact: commitments.CardPlayed, telling: Telling) -> str:
    return f"{telling.who} plays {fact.card.name}."


@narrate.register
def _(fact: commitments.CardsDiscarded, telling: Telling) -> str:
    verb = "pays with" if fact.payment else "discards"
    return f"{telling.who} {verb} {telling.cards} {_purpose(fact.purpose)}."


@narrate.register
def _(fact: rests.RestTaken, telling: Telling) -> str:
    results = [f"moves {_many(move)} from {move.source} to {move.target}" for move in telling.event.moves]
    if fact.healed:
        results.append(f"heals {fact.healed}")
    if fact.conditions_removed:
        results.append(f"is rid of {listed(card.name for card in fact.conditions_removed)}")
    return f"{telling.who} {listed([f'rests ({fact.kind})', *results])}."


@narrate.register
def _(fact: conditions.ConditionGained, telling: Telling) -> str:
    return f"{telling.who} gains the Condition {fact.card.name}{f' ({fact.cause})' if fact.cause else ''}."


@narrate.register
def _(fact: conditions.ConditionTriggered, telling: Telling) -> str:
    return f"{telling.who}'s Condition {fact.card.name} triggers."


@narrate.register
def _(fact: conditions.ConditionRemoved, telling: Telling) -> str:
    cause = ": ".join(filter(None, [fact.cause, fact.source]))
    return f"{telling.who} is rid of the Condition {fact.card.name}{f' ({cause})' if cause else ''}."
