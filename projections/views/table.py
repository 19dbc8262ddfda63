"""The table, and one character, as a reader may see them."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.campaign.real_cards import called_for, shuffle_due
from domain.engine.game import Waiting
from domain.engine.real_decks import CardsNeeded
from domain.engine.state import GM, AnyState, Closure, Dealing, Parent, Request, Role
from domain.fields import shape
from projections.presentation import AnyPresentation, Explanation
from projections.reader import Reader
from projections.sentences.glossary import Names, Wording
from projections.sentences.requests import asking
from projections.views.items import ItemView, item_explanations, item_texts, item_views

# Each stands for a type that the campaign's game supplies.
GameCard = Annotated[Any, shape(of_game="card")]
GameSheet = Annotated[Any, shape(of_game="sheet")]
GameTable = Annotated[Any, shape(of_game="table")]
GameSettings = Annotated[Any, shape(of_game="settings")]
Time = Annotated[str, shape(format="date-time", maxLength=64)]


class PileView(Struct):
    """A pile. One that the reader may not read has no `cards`."""

    count: int
    cards: list[GameCard] | UnsetType = UNSET


class ReportedView(Struct):
    """Real cards that have been reported and not yet used."""

    count: int
    cards: list[str] | UnsetType = UNSET


class RealDeckView(Struct):
    """What the holder of a real deck is to do with it."""

    shuffle_due: Annotated[
        int | None, shape("The position at which it was to be shuffled, if it has not been drawn from since.")
    ]
    wanted: Annotated[CardsNeeded | None, shape("The cards that the GM has called for.")]


class CharacterView(Struct):
    """A character. `owner` is whose piles it plays from: a unit has none of its own."""

    name: str
    player: str | None
    owner: str
    sheet: GameSheet
    piles: dict[str, PileView]
    label: Annotated[str, shape("Its name, with a number if another character had that name first.")]
    items: list[ItemView] = []
    benched: Annotated[bool, shape("It sits out: it has no turn, is dealt nothing and is no target.")] = False
    reported: ReportedView | UnsetType = UNSET
    real_deck: RealDeckView | UnsetType = UNSET


class MemberView(Struct):
    id: str
    name: str
    role: Role
    revoked: bool
    erased: bool | UnsetType = UNSET


class RequestView(Struct):
    """A command that waits for the GM's say. Its body lacks any cards that the reader may not know."""

    request: int
    member: str
    character: str
    command: str
    body: dict[str, Any]


class TableView(Struct):
    """A campaign at one position."""

    id: str
    name: str
    game: str
    position: int
    head: int
    time: Time
    session: int | None
    dealing: Dealing
    settings: GameSettings
    parent: Parent | None
    table: GameTable
    characters: dict[str, CharacterView]
    stash: list[ItemView]
    members: list[MemberView]
    requests: list[RequestView]
    waiting_for: list[Waiting]
    closed: Closure | UnsetType = UNSET


class CharacterDetail(CharacterView, kw_only=True):
    """A character, with how each derived value comes about, and their deck list if the reader may know it."""

    id: str
    position: int
    head: int
    explanations: list[Explanation]
    cards: list[GameCard] | UnsetType = UNSET


def table_view(reader: Reader) -> TableView:
    seen, presentation = reader.seen, reader.presentation
    record = seen.record
    characters = [*seen.play.characters, *([GM] if GM in seen.play.holdings else [])]
    texts = item_texts(reader, [seen.play.stash, *(each.items for each in seen.play.characters.values())])
    return TableView(
        id=reader.campaign.id,
        name=record.name,
        game=presentation.game.id,
        position=seen.position,
        head=reader.campaign.head,
        time=seen.time,
        session=record.session,
        dealing=record.dealing,
        settings=record.settings,
        parent=record.parent,
        table=presentation.table(seen),
        characters={character: _character_view(reader, character, texts) for character in characters},
        stash=item_views(seen.play.stash, texts),
        members=member_views(seen),
        requests=_request_views(seen),
        waiting_for=waiting_for(presentation, seen),
        closed=record.closed or UNSET,
    )


def with_own_secrets(public: TableView, reader: Reader) -> TableView:
    """The reader's `table_view`, made more cheaply from the one that anyone may see at that position."""
    seen = reader.seen
    own = {
        owner: _with_cards(replace(public.characters[owner], piles={}), reader, owner)
        for owner in seen.play.holdings
        if owner in public.characters and reader.viewer.reads_cards(owner, seen.position)
    }
    return replace(public, characters=public.characters | own, requests=_request_views(seen))


def _request_views(seen: AnyState) -> list[RequestView]:
    return [
        RequestView(number, r.member, r.character, r.command, r.body | (r.private or {}))
        for number, r in seen.play.requests.items()
    ]


def member_views(state: AnyState) -> list[MemberView]:
    return [
        MemberView(key, m.name, m.role, m.credential is None, m.erased or UNSET)
        for key, m in state.record.members.items()
    ]


def request_text(presentation: AnyPresentation, seen: AnyState, request: Request) -> str:
    character = seen.play.characters.get(request.character)
    wording = Wording(presentation.glossary, Names(seen.record))
    asks = asking(
        wording, presentation.rulebook, request.command, request.body, character and character.sheet
    )
    return f"{seen.name(request.character)} {asks}"


def waiting_for(presentation: AnyPresentation, seen: AnyState) -> list[Waiting]:
    """What the table waits for, with each command under the name that it is sent by."""
    game, commands = presentation.game, presentation.rulebook.commands
    waiting = [
        Waiting(w.character, tuple(c if c in commands else f"{game.id}.{c}" for c in w.commands), w.text)
        for w in game.waiting(seen)
    ]
    waiting += [
        Waiting(GM, ("approve", "decline"), request_text(presentation, seen, request))
        for request in seen.play.requests.values()
    ]
    if seen.record.session is None:
        waiting.insert(0, Waiting(GM, ("start-session",), "No session is running. The GM starts one."))
    return waiting


def character_detail(reader: Reader, character: str) -> CharacterDetail:
    seen = reader.seen
    holding = seen.holding(GM) if character == GM else seen.play.holdings.get(character)
    items = () if character == GM else seen.character(character).items
    view = _character_view(reader, character, item_texts(reader, [items]))
    explanations = [] if character == GM else reader.presentation.explain(seen, character)
    listed = holding is not None and reader.viewer.reads_cards(character, seen.position)
    return CharacterDetail(
        *(getattr(view, name) for name in view.__struct_fields__),
        id=character,
        position=seen.position,
        head=reader.campaign.head,
        explanations=[*explanations, *item_explanations(reader, items)],
        cards=[holding.cards[card] for card in sorted(holding.cards)] if holding and listed else UNSET,
    )


def _character_view(reader: Reader, character: str, texts: Mapping[int, str]) -> CharacterView:
    seen = reader.seen
    view = CharacterView("GM", None, GM, {}, {}, "GM")
    if character != GM:
        found, seat = seen.character(character), seen.record.seats[character]
        view = CharacterView(
            seat.name, seat.player, found.owner, reader.presentation.sheet(seen, character), {}, seat.label
        )
        view.sheet.extras = found.extras
        view.items, view.benched = item_views(found.items, texts), found.benched
    return _with_cards(view, reader, character) if character in seen.play.holdings else view


def _with_cards(view: CharacterView, reader: Reader, character: str) -> CharacterView:
    seen, viewer = reader.seen, reader.viewer
    for name, visibility in reader.presentation.game.piles.items():
        readable = viewer.reads_pile(visibility, character, seen.position)
        view.piles[name] = PileView(
            seen.count(character, name), seen.pile(character, name) if readable else UNSET
        )
    if seen.record.dealing == "table":
        cards = seen.play.reported.get(character, [])
        view.reported = ReportedView(
            len(cards), cards if viewer.reads_cards(character, seen.position) else UNSET
        )
        deck = reader.presentation.game.secret_deck
        due = shuffle_due(seen, character, deck) if deck else None
        view.real_deck = RealDeckView(due, called_for(seen, character))
    return view
