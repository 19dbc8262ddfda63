"""Turns a filter on the history into searches of the index.

A filter that names something unknown is refused, since an empty answer would read as "it never happened".
"""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain import limits
from domain.campaign.characters import CharacterAdded
from domain.campaign.typed_names import character_id, member_id
from domain.cards.playing_cards import STANDARD_DECK
from domain.engine.state import GM, HOST
from domain.fields import CardId, CharacterId, MemberId, Position, shape, slug_of
from domain.ledger.followers.index import Term, all_of, card_term, facets
from domain.names import Names, is_plain
from domain.refusals import Invalid
from projections.presentation import AnyPresentation
from projections.reader import Reader
from projections.views.search import SearchWords
from projections.views.table import Time


class HistoryFilter(Struct, kw_only=True):
    after: Annotated[int, shape("Only later positions.", minimum=0, maximum=limits.POSITION)] = 0
    before: Annotated[Position, shape("Only earlier positions.")] | None = None
    limit: Annotated[int, shape(minimum=1, maximum=limits.PAGE_SIZE)] = 100
    order: Literal["asc", "desc"] = "asc"
    q: SearchWords | None = None
    session: Annotated[int, shape(minimum=1)] | None = None
    character: CharacterId | None = None
    card: Annotated[CardId, shape("A card's life story, or a design's. It needs `character`.")] | None = None
    type: (
        Annotated[
            str,
            shape("Event types, with commas between.", pattern="^[A-Za-z]+(,[A-Za-z]+)*$", maxLength=1000),
        ]
        | None
    ) = None
    actor: MemberId | None = None
    since: Annotated[Time, shape("Only events at or after this time.")] | None = None
    until: Annotated[Time, shape("Only events at or before this time.")] | None = None


def checked_filter(reader: Reader, wanted: HistoryFilter, games: Iterable[AnyPresentation]) -> HistoryFilter:
    """With ids in place of names. A type of any game will do, so that one filter can serve them all."""
    state = reader.campaign.state
    wanted = replace(
        wanted,
        character=wanted.character and character_id(state, wanted.character),
        actor=wanted.actor if wanted.actor in (None, HOST) else member_id(state, wanted.actor or ""),
    )
    record, errors = state.record, {}
    if unknown := _types(wanted).difference(*(game.rulebook.facts for game in games)):
        close = get_close_matches(min(unknown), reader.campaign.rulebook.facts, 1)
        errors["/type"] = (
            f"There is no event type {min(unknown)}.{f' Did you mean {close[0]}?' if close else ''}"
        )
    if wanted.character not in (None, GM, *record.seats):
        errors["/character"] = f"This campaign has never had a character {wanted.character}."
    if wanted.actor not in (None, HOST, *record.members):
        errors["/actor"] = f"This campaign has never had a member {wanted.actor}."
    if errors:
        raise Invalid(errors)
    return wanted


def searches(reader: Reader, wanted: HistoryFilter) -> list[list[Term]]:
    """The lists of terms, rarest first, of which an event must have one."""
    types: list[str | None] = [*_types(wanted)] or [None]
    if wanted.card is None:
        return [[all_of(each)] for name in types if (each := facets(name, wanted.character, wanted.actor))]
    if wanted.character is None:
        raise Invalid({"/character": "Say whose card it is."})
    cards = _card_terms(reader, wanted.character, wanted.card.replace("\0", " "))
    return [[cards, *facets(name, actor=wanted.actor)] for name in types]


def _types(wanted: HistoryFilter) -> set[str]:
    return set(wanted.type.split(",")) if wanted.type else set()


def _card_terms(reader: Reader, character: str, typed: str) -> list[str]:
    """Those of the cards that are meant. Only what the reader may know decides that, or a refusal."""
    owner = _owner(reader, character)
    meanings = []
    for cards in _meanings(reader, owner, typed):
        meanings.append([card_term(whose, card) for whose in {character, owner} for card in cards])
        if cards and reader.past.index.find([meanings[-1]], reader.viewer, limit=1):
            return meanings[-1]
    if _is_known_to_lack(reader, owner, reader.presentation.game.card_id(typed)):
        raise Invalid({"/card": f"{reader.campaign.state.name(character)} has had no card {typed}."})
    return meanings[0]


def _is_known_to_lack(reader: Reader, owner: str, card: str) -> bool:
    """Only a reader who knows the whole deck list can know that a card is not in it."""
    # No unsealed range reaches past the head, and one need not hold the list.
    if reader.viewer.reads_cards(owner, reader.campaign.head + 1):
        return not Names(_names(reader, owner)).matching(card)
    holding = reader.seen.play.holdings.get(owner)
    everyones = Names({id: face.name for id, face in STANDARD_DECK.items()})
    return holding is not None and holding.standard and not everyones.matching(card)


def _meanings(reader: Reader, owner: str, typed: str) -> Iterator[Sequence[str]]:
    """The cards that it might stand for, likeliest first: as a card's id, a design's id, or a name."""
    yield [reader.presentation.game.card_id(typed)]
    names = _names(reader, owner)

    def copies(design: str) -> list[str]:
        # `jab-2` may be no copy of Jab, but the one card called Jab 2.
        numbered = (f"{design}-{number + 1}" for number in range(limits.DECK_CARDS))
        return [card for card in numbered if card not in names or slug_of(names[card]) != card]

    yield copies(typed)
    if is_plain(typed):
        # This finds copies that have left the game too, and those that the reader has lost sight of.
        slug = slug_of(typed)
        yield [*Names(names).named(typed), slug, *copies(slug)]
    else:
        yield Names(names).named(typed)


def _names(reader: Reader, owner: str) -> dict[str, str]:
    """By id, the names of those of an owner's cards that the reader knows of."""
    holding = reader.seen.play.holdings.get(owner)
    return {id: card.name for id, card in holding.cards.items()} if holding else {}


def _owner(reader: Reader, character: str) -> str:
    """Whose piles a character plays from, or did before it left the table."""
    for event in reader.find(all_of(facets(CharacterAdded.stored_as, character))):
        if isinstance(event.fact, CharacterAdded):
            return event.fact.owner
    return character
