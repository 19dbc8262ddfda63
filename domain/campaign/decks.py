"""Decks of designed cards: the game's starters, and those that members upload."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from domain import limits
from domain.cards.card import Design, copies_of
from domain.engine.draft import Past
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import Viewer, uploads_of
from domain.engine.state import AnyState, UploadedDeck
from domain.names import Names, ids_for
from domain.references import Reference, with_references_replaced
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


class UploadRemoved(RecordFact):
    """The deck uploaded at position `upload` can no longer be used. Cards made from it stay."""

    stored_as = "UploadRemoved"

    upload: int

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.decks = tuple(deck for deck in state.record.decks if deck.position != self.upload)


def upload_deck(ref: AnyReferee, name: str, shared: bool, designs: Sequence[Design]) -> None:
    if ref.role == "spectator":
        raise Forbidden("A spectator cannot upload a deck.")
    ref.require_open()
    own = [deck for deck in ref.state.record.decks if deck.uploader == ref.actor and deck.name != name]
    if len(own) >= limits.UPLOADED_DECKS:
        detail = f"A member keeps at most {limits.UPLOADED_DECKS} decks. Remove one, or upload over it."
        raise Refusal("too-many-decks", detail)
    ref.require(name not in ref.game.starter_decks, None, "name-taken", f"{name} is a starter deck's name.")
    fact = DeckUploaded(shared, name, msgspec.to_builtins(list(designs)))
    ref.record(fact, audience=None if shared else uploads_of(ref.actor))


def remove_upload(ref: AnyReferee, typed: str) -> None:
    """A member removes their own, and a GM also any that is shared."""
    uploads = readable_decks(ref.state.record.decks, Viewer.of(ref.state.record, ref.actor))
    name = deck_named(typed, [*uploads, *ref.game.starter_decks])
    if name is None:
        raise NotFound("deck", f"There is no deck named {typed[: limits.NAME_LENGTH]} that you may read.")
    ref.require(name in uploads, None, "starter-deck", f"{name} is a starter deck, and cannot be removed.")
    if uploads[name].uploader != ref.actor and not ref.is_gm:
        raise Forbidden("Only the member who uploaded a deck, or a GM, may remove it.", "not-your-deck")
    ref.record(UploadRemoved(uploads[name].position))


def readable_decks(decks: Sequence[UploadedDeck], viewer: Viewer) -> dict[str, UploadedDeck]:
    """The decks that a viewer may read, by name. Their own comes before another's of the same name."""
    shared = {deck.name: deck for deck in decks if deck.shared}
    return shared | {deck.name: deck for deck in decks if viewer.owns_upload(deck)}


def uploaded_designs(past: Past, deck: UploadedDeck, design: type[_D]) -> list[_D]:
    fact = past.event(deck.position).fact
    assert isinstance(fact, DeckUploaded)
    return [msgspec.convert(card, design) for card in fact.cards or ()]


def cards_from(
    ref: AnyReferee,
    deck: str | Sequence[_D],
    design: type[_D],
    pointer: str = "/deck",
    held: Mapping[str, str] | None = None,
) -> list[tuple[str, _D]]:
    """Each card's id and design, for a command's `deck`: a starter's name, an upload's, or a list.

    `held` has the names of the designs that the cards will lie beside, by id.
    """
    designs = _named_deck(ref, deck, design) if isinstance(deck, str) else deck
    if not designs:
        return []
    conditions = ref.game.names_of("condition", ref.table, None)
    return list(copies_of(_with_condition_ids(designs, conditions), pointer, held))


def _named_deck(ref: AnyReferee, typed: str, design: type[_D]) -> Sequence[_D]:
    starters: Mapping[str, Sequence[Any]] = ref.game.starter_decks
    uploads = readable_decks(ref.state.record.decks, Viewer.of(ref.state.record, ref.actor))
    name = deck_named(typed, [*starters, *uploads])
    if name is None:
        names = ", ".join([*starters, *uploads])
        raise NotFound("deck", f"There is no deck named {typed}. You can use: {names}.")
    return starters[name] if name in starters else uploaded_designs(ref.context.past, uploads[name], design)


def deck_named(typed: str, decks: Iterable[str]) -> str | None:
    return Names({name: name for name in decks}).find(typed)


def _with_condition_ids(designs: Sequence[_D], conditions: Mapping[str, str]) -> list[_D]:
    """Designs whose own Conditions have the ids that this table gives them, and whose effects use ids."""
    designs, known = list(designs), dict(conditions)
    rows = {index: design for index, design in enumerate(designs) if design.is_condition}
    ids = ids_for([(row.id, row.name) for row in rows.values()], conditions)
    # An effect may call a row by its slug, which at this table may be another Condition's.
    by_slug: dict[str, str] = {}
    for (index, row), id in zip(rows.items(), ids, strict=True):
        designs[index] = msgspec.structs.replace(row, id=id)
        known.setdefault(id, row.name)
        if id == row.slug or row.slug not in by_slug:
            by_slug[row.slug] = id
    names = Names(known)

    def id_of(reference: Reference) -> str:
        typed = reference.typed
        if typed in by_slug and not names.named(typed):
            return by_slug[typed]
        return names.find(typed) or typed

    return [with_references_replaced(design, id_of) for design in designs]
