"""Decks of designed cards: the game's starters, and those that members upload."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from domain import limits
from domain.cards.card import Design, copies_of
from domain.engine.draft import Past
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import Viewer, uploads_of
from domain.engine.state import AnyState, UploadedDeck
from domain.refusals import Forbidden, NotFound, Refusal

_D = TypeVar("_D", bound=Design)


class DeckUploaded(RecordFact):
    """A member uploaded a deck, in place of any of theirs with the same name."""

    stored_as = "DeckUploaded"
    sealed_fields = ("name", "cards")

    shared: bool
    name: str | None = None
    cards: list[dict[str, Any]] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        if self.name is not None:
            others = [d for d in state.record.decks if (d.name, d.uploader) != (self.name, event.actor)]
            state.record.decks = (*others, UploadedDeck(self.name, event.actor, self.shared, event.position))


def upload_deck(ref: AnyReferee, name: str, shared: bool, designs: Sequence[Design]) -> None:
    if ref.role == "spectator":
        raise Forbidden("A spectator cannot upload a deck.")
    own = [deck for deck in ref.state.record.decks if deck.uploader == ref.actor and deck.name != name]
    if len(own) >= limits.UPLOADED_DECKS:
        detail = f"A member keeps at most {limits.UPLOADED_DECKS} decks. Upload over one of them."
        raise Refusal("too-many-decks", detail)
    ref.require(name not in ref.game.starter_decks, None, "name-taken", f"{name} is a starter deck's name.")
    fact = DeckUploaded(shared, name, msgspec.to_builtins(list(designs)))
    ref.record(fact, audience=None if shared else uploads_of(ref.actor))


def readable_decks(decks: Sequence[UploadedDeck], viewer: Viewer) -> dict[str, UploadedDeck]:
    """The decks that a viewer may read, by name. Their own comes before another's of the same name."""
    shared = {deck.name: deck for deck in decks if deck.shared}
    return shared | {deck.name: deck for deck in decks if viewer.owns_upload(deck)}


def uploaded_designs(past: Past, deck: UploadedDeck, design: type[_D]) -> list[_D]:
    fact = past.event(deck.position).fact
    assert isinstance(fact, DeckUploaded)
    return [msgspec.convert(card, design) for card in fact.cards or ()]


def cards_from(ref: AnyReferee, deck: str | Sequence[_D], design: type[_D]) -> list[tuple[str, _D]]:
    """Each card's id and design, for a command's `deck`: a starter's name, an upload's, or a list."""
    designs: Sequence[Any] = deck
    if isinstance(deck, str):
        uploads = readable_decks(ref.state.record.decks, Viewer.of(ref.state.record, ref.actor))
        if deck in ref.game.starter_decks:
            designs = ref.game.starter_decks[deck]
        elif deck in uploads:
            designs = uploaded_designs(ref.context.past, uploads[deck], design)
        else:
            names = ", ".join([*ref.game.starter_decks, *uploads])
            raise NotFound("deck", f"There is no deck named {deck}. You can use: {names}.")
    return list(copies_of(designs, "/deck"))
