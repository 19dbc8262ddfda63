"""The decks that characters are given: the standard 52, or one chosen by name."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from domain.campaign.characters import give_deck
from domain.campaign.decks import readable_decks
from domain.cards.playing_cards import STANDARD_DECK, PlayingCard, playing_card_id
from domain.engine.commands import Choice, Offer, Offers, Option, among_cards
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import Viewer
from domain.engine.state import AnyState
from domain.fields import CardIds, shape
from domain.refusals import Invalid

PlayingCards = Annotated[CardIds, shape("Playing cards that the deck lacks, to shuffle into it.")]


def give_standard_deck(ref: AnyReferee, owner: str) -> None:
    give_deck(ref, owner, list(STANDARD_DECK.values()), standard=True)


def playing_cards(typed: Sequence[str], pointer: str) -> list[PlayingCard]:
    """The cards that a list at `pointer` in the input names."""
    cards = [playing_card_id(card) for card in typed]
    if faults := {
        f"{pointer}/{index}": f"{card} is not a playing card, such as AS or 10H."
        for index, card in enumerate(cards)
        if card not in STANDARD_DECK
    }:
        raise Invalid(faults)
    return [STANDARD_DECK[card] for card in cards]


def offering_missing_cards(seen: AnyState, character: str, offers: Offers) -> Iterator[Offer]:
    """Offers to amend, with the choice of the playing cards that the reader knows a deck to lack."""
    missing = [card for card in STANDARD_DECK.values() if card.id not in seen.holding(character).cards]
    for offer in offers:
        if missing and seen.unplaced(character) is not None:
            offer.choices["add_cards"] = among_cards(seen, character, missing, 0, len(missing))
        yield offer


def among_decks(ref: AnyReferee, seen: AnyState) -> Choice:
    uploads = readable_decks(seen.record.decks, Viewer.of(ref.state.record, ref.actor))
    return Choice([Option(name, name) for name in (*ref.game.starter_decks, *uploads)])


def offering_decks(ref: AnyReferee, seen: AnyState, offers: Offers) -> Iterator[Offer]:
    """Offers to add a character, with the choice of their deck."""
    for offer in offers:
        offer.choices["deck"] = among_decks(ref, seen)
        yield offer
