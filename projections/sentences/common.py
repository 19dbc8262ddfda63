"""Sentences for the facts that every campaign has, and for the shared mechanics."""

from msgspec import UNSET

from domain.campaign import amendments, characters, corrections, dealing, decks, members, repairs, sessions
from domain.cards.piles import Move
from domain.engine.dealers import facts as dealt
from domain.engine.state import GM
from domain.mechanics import commitments, conditions, effects, rests
from projections.sentences import real_cards
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import cards_in, counted, ending, listed


def _many(*moves: Move) -> str:
    count = sum(move.count for move in moves)
    return cards_in(moves) if count <= 12 else counted(count, "card")


def _purpose(purpose: str) -> str:
    return f"({purpose.replace('-', ' ')})"


def _campaign_created(fact: members.CampaignCreated, event: NamedEvent) -> str:
    cards = "the server dealing" if fact.dealing == "server" else "real cards"
    return f"The campaign “{fact.name}” begins, with {cards}."


def _note_written(fact: sessions.NoteWritten, event: NamedEvent) -> str:
    return f"{event.actor} writes a note{' for the GM' * (fact.audience == 'gm')}{ending(fact.text or '')}"


def _character_added(fact: characters.CharacterAdded, event: NamedEvent) -> str:
    return f"{event.who} joins the table, run by {event.member(fact.player) if fact.player else 'the GM'}."


def _character_assigned(fact: characters.CharacterAssigned, event: NamedEvent) -> str:
    player = event.member(fact.player) if fact.player else "the GM"
    return f"{event.who} is now run by {player}{ending(fact.reason)}"


def _character_amended(fact: amendments.CharacterAmended, event: NamedEvent) -> str:
    values = fact.changes | ({} if fact.extras is None else {"extras": fact.extras})
    changes = [f"setting {event.wording.settings(values)}"] if values else []
    for verb, adds in (("removing", False), ("adding", True)):
        if moves := [move for move in event.moves if bool(move.target) == adds]:
            changes.append(f"{verb} {_many(*moves)}")
    return f"{event.who} is amended{f', {listed(changes)}' if changes else ''}{ending(fact.reason)}"


def _deck_uploaded(fact: decks.DeckUploaded, event: NamedEvent) -> str:
    deck = f"the deck “{fact.name}”" if fact.name else "a deck"
    return f"{event.actor} {'shares' if fact.shared else 'uploads'} {deck}."


def _deck_shuffled(fact: dealt.DeckShuffled, event: NamedEvent) -> str:
    chance, moves = event.chance, event.moves
    cut = ", as it was cut" if chance and chance.cut else ""
    if not moves:
        return f"{event.name(chance.owner) if chance else event.who}'s deck is shuffled{cut}."
    return f"{event.who} shuffles {_many(*moves)} into the deck{cut}."


def _dice_rolled(fact: dealt.DiceRolled, event: NamedEvent) -> str:
    dice = listed(f"d{die.sides}: {die.result}" for die in fact.dice)
    return f"{event.who} rolls {dice} {_purpose(fact.purpose)}."


def _seeds_committed(fact: dealt.SeedsCommitted, event: NamedEvent) -> str:
    owners = dict.fromkeys("the GM" if c.owner == GM else event.name(c.owner) for c in fact.commitments)
    return f"The server commits to the next shuffle and roll of {listed(owners)}."


def _deck_cut(fact: dealing.DeckCut, event: NamedEvent) -> str:
    deck = "the GM" if event.character == GM else event.who
    return f"{event.actor} cuts {deck}'s deck, for its next shuffle."


def _rewound(fact: repairs.Rewound, event: NamedEvent) -> str:
    if fact.undo:
        return f"{event.actor} undoes their move, and play is as it was at event {fact.to}."
    reshuffle = ", with a reshuffle" * fact.reshuffle
    return (
        f"{event.actor} rewinds play to event {fact.to}{reshuffle}{ending(fact.reason)}{_seen(fact, event)}"
    )


def _seen(fact: repairs.Rewound, event: NamedEvent) -> str:
    """By who had seen what, the owners whose cards or dice those were."""
    shown: list[str] = []
    hidden: dict[str, list[str]] = {}
    for sighting in fact.seen:
        owner = "the GM" if sighting.owner == GM else event.name(sighting.owner)
        if sighting.shown is True:
            shown.append(owner)
        if sighting.members:
            # Release 1.0 did not record whether they were hidden from the table.
            what = "cards or dice" if sighting.shown is UNSET else "hidden cards"
            hidden.setdefault(f"{listed(map(event.member, sighting.members))} had seen {what}", []).append(
                owner
            )
    told = [f" Cards or dice of {listed(shown)} had been shown to the table."] if shown else []
    return "".join([*told, *(f" {seen} of {listed(owners)}." for seen, owners in hidden.items())])


def _settings_changed(fact: sessions.SettingsChanged, event: NamedEvent) -> str:
    done = (
        f"sets {event.wording.settings(fact.settings)}"
        if fact.settings
        else "leaves the settings as they are"
    )
    return f"{event.actor} {done}{ending(fact.reason)}"


def _corrected(fact: corrections.Corrected, event: NamedEvent) -> str:
    changes = [f"moves {event.who}'s {cards_in([m])} from {m.source} to {m.target}" for m in event.moves]
    if fact.set:
        changes.append(f"sets {event.who}'s {event.wording.settings(fact.set)}")
    if fact.set_table:
        changes.append(f"sets the table's {event.wording.settings(fact.set_table)}")
    return f"{event.actor}, as a correction, {listed(changes or ['changes nothing'])}{ending(fact.reason)}"


def _cards_discarded(fact: commitments.CardsDiscarded, event: NamedEvent) -> str:
    verb = "pays with" if fact.payment else "discards"
    return f"{event.who} {verb} {event.cards} {_purpose(fact.purpose)}."


def _rest_taken(fact: rests.RestTaken, event: NamedEvent) -> str:
    results = [f"moves {_many(move)} from {move.source} to {move.target}" for move in event.moves]
    if fact.healed:
        results.append(f"heals {fact.healed}")
    if fact.conditions_removed:
        results.append(f"is rid of {listed(card.name for card in fact.conditions_removed)}")
    return f"{event.who} {listed([f'rests ({fact.kind})', *results])}."


def _condition_gained(fact: conditions.ConditionGained, event: NamedEvent) -> str:
    cause = ": ".join(filter(None, [fact.cause, fact.source]))
    return f"{event.who} gains the Condition {fact.card.name}{f' ({cause})' if cause else ''}."


def _triggers_stopped(fact: conditions.TriggersStopped, event: NamedEvent) -> str:
    return (
        f"{event.who}'s Conditions have done all that they can at once. "
        f"{fact.card.name} and those after it do not trigger this time."
    )


def _effect_skipped(fact: effects.EffectSkipped, event: NamedEvent) -> str:
    effect = fact.effect.replace("_", " ")
    return f"The “{effect}” effect of {fact.source} does not apply. {fact.reason}"


def _condition_removed(fact: conditions.ConditionRemoved, event: NamedEvent) -> str:
    cause = ": ".join(filter(None, [fact.cause, fact.source]))
    return f"{event.who} is rid of the Condition {fact.card.name}{f' ({cause})' if cause else ''}."


SENTENCES = (
    *real_cards.SENTENCES,
    sentence(members.CampaignCreated, _campaign_created),
    sentence(
        members.MemberAdded,
        lambda fact, event: f"{fact.name} joins as {'the GM' if fact.role == 'gm' else f'a {fact.role}'}.",
    ),
    sentence(
        members.TokenReissued,
        lambda fact, event: f"{event.actor} makes a new link for {event.member(fact.member)}.",
    ),
    sentence(
        members.MemberRevoked,
        lambda fact, event: f"{event.actor} revokes {event.member(fact.member)}'s link.",
    ),
    sentence(
        sessions.SessionStarted, lambda fact, event: f"Session {fact.number} starts{ending(fact.title)}"
    ),
    sentence(sessions.SessionEnded, lambda fact, event: f"Session {fact.number} ends{ending(fact.summary)}"),
    sentence(
        sessions.SessionDealt, lambda fact, event: f"{event.actor} deals for session {fact.number} again."
    ),
    sentence(sessions.NoteWritten, _note_written),
    sentence(sessions.SettingsChanged, _settings_changed),
    sentence(characters.CharacterAdded, _character_added),
    sentence(
        characters.DeckGiven,
        lambda fact, event: f"{event.who} gets a deck of {counted(event.moves[-1].count, 'card')}.",
    ),
    sentence(characters.CharacterAssigned, _character_assigned),
    sentence(amendments.CharacterRenamed, lambda fact, event: f"{fact.formerly} is now called {fact.name}."),
    sentence(amendments.CharacterAmended, _character_amended),
    sentence(
        characters.CharacterRetired, lambda fact, event: f"{event.who} leaves the table{ending(fact.reason)}"
    ),
    sentence(decks.DeckUploaded, _deck_uploaded),
    sentence(
        dealt.CardsDrawn, lambda fact, event: f"{event.who} draws {event.cards} {_purpose(fact.purpose)}."
    ),
    sentence(dealt.DeckShuffled, _deck_shuffled),
    sentence(dealt.DiceRolled, _dice_rolled),
    sentence(
        dealt.SecretRenewed, lambda fact, event: "The server makes a fresh secret for shuffles and rolls."
    ),
    sentence(dealt.SeedsCommitted, _seeds_committed),
    sentence(dealing.DeckCut, _deck_cut),
    sentence(dealing.CardsShown, lambda fact, event: f"{event.who} shows {event.cards}."),
    sentence(repairs.Rewound, _rewound),
    sentence(corrections.Corrected, _corrected),
    sentence(commitments.CardPlayed, lambda fact, event: f"{event.who} plays {fact.card.name}."),
    sentence(commitments.CardsDiscarded, _cards_discarded),
    sentence(rests.RestTaken, _rest_taken),
    sentence(conditions.ConditionGained, _condition_gained),
    sentence(
        conditions.ConditionTriggered,
        lambda fact, event: f"{event.who}'s Condition {fact.card.name} triggers.",
    ),
    sentence(conditions.TriggersStopped, _triggers_stopped),
    sentence(effects.EffectSkipped, _effect_skipped),
    sentence(conditions.ConditionRemoved, _condition_removed),
)
