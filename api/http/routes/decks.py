"""Deck files: uploads, and downloads that import again."""

import re
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from flask import Response
from msgspec import Struct

from api.decks.faults import BadDeck, OversizedDeck, SeveralSheets
from api.decks.reading import DeckFile, read_deck
from api.decks.writing import MEDIA_TYPES, DeckFormat, write_deck
from api.http.call import Call, Viewpoint
from api.http.problems import HttpRefusal
from api.http.routing import CAMPAIGN, Routes
from domain import limits
from domain.campaign import decks
from domain.cards.card import Design
from domain.engine.state import UploadedDeck
from domain.fields import Name, shape, slug_of
from domain.refusals import Invalid, NotFound, Refusal

routes = Routes("Decks")

Encoding = Annotated[
    str, shape("The code page of a text file that is not Unicode, such as `windows-1251`.", maxLength=40)
]
Warnings = Annotated[list[str], shape("Sentences on what was read, and may not be what was meant.")]


class DeckReading(Struct, kw_only=True):
    sheet: Annotated[Name, shape("The sheet to read, of a workbook that has cards on several.")] | None = None
    encoding: Encoding | None = None


class DeckUpload(DeckReading, kw_only=True):
    name: Annotated[Name, shape("Its name in `add-character`. It replaces a deck of yours with this name.")]
    shared: Annotated[bool, shape("Whether every member may read and use it.")] = False


class DeckDownload(Viewpoint, kw_only=True):
    format: DeckFormat = "csv"


class DeckReceipt(Struct):
    """`cards` counts every copy. `ignored_columns` are the file's headings that name no field of a card."""

    name: str
    shared: bool
    cards: int
    ignored_columns: list[str]
    position: int
    warnings: Warnings


class DeckPreview(Struct):
    """What an upload of the same file would store. `designs` is a list that a command's `deck` takes."""

    cards: int
    designs: list[dict[str, Any]]
    ignored_columns: list[str]
    warnings: Warnings


class DeckListing(Struct):
    """A starter deck has no uploader and no position."""

    name: str
    starter: bool
    shared: bool
    uploader: str | None
    position: int | None


class DeckList(Struct):
    decks: list[DeckListing]


@routes.add("POST", f"{CAMPAIGN}/decks", status=201, takes=list(MEDIA_TYPES.values()), keyed=True)
def upload_deck(call: Call, query: DeckUpload) -> DeckReceipt:
    """Upload a deck. The body is a CSV, TSV, XLSX or JSON file, and one bad row refuses all of it."""
    name = query.name.strip()
    if "\n" in name or {"", ".", ".."} & {*name.split("/")}:
        raise Invalid({"/name": "A URL could not reach this name. Leave out line breaks, slashes and dots."})
    deck = _read(call, query)
    stored = call.ledger.writer.execute(
        call.campaign,
        call.caller,
        "upload-deck",
        lambda ref: decks.upload_deck(ref, name, query.shared, deck.cards),
        call.idempotency("upload-deck", [name, query.shared, deck.cards]),
    )
    copies = sum(card.copies for card in deck.cards)
    return DeckReceipt(name, query.shared, copies, deck.ignored_columns, stored.position, deck.warnings)


@routes.add("POST", f"{CAMPAIGN}/deck-previews", takes=list(MEDIA_TYPES.values()))
def preview_deck(call: Call, query: DeckReading) -> DeckPreview:
    """Read a deck file as an upload would, and store nothing."""
    deck = _read(call, query)
    copies = sum(card.copies for card in deck.cards)
    return DeckPreview(copies, msgspec.to_builtins(deck.cards), deck.ignored_columns, deck.warnings)


@routes.add("GET", f"{CAMPAIGN}/decks", scope="public")
def list_decks(call: Call, query: Viewpoint) -> DeckList:
    """List the decks that you may use: the game's starters, shared uploads, and your own."""
    starters = [
        DeckListing(name, True, True, None, None) for name in call.campaign.rulebook.game.starter_decks
    ]
    uploads = [
        DeckListing(d.name, False, d.shared, d.uploader, d.position) for d in _uploads(call, query).values()
    ]
    return DeckList(starters + uploads)


@routes.add("GET", f"{CAMPAIGN}/decks/<path:name>", gives=list(MEDIA_TYPES.values()), scope="public")
def download_deck(call: Call, name: str, query: DeckDownload) -> Response:
    """Download a deck as a file that imports again unchanged. A starter deck makes a good template."""
    cards = _cards(call, name, query)
    response = Response(write_deck(cards, _design(call), query.format), mimetype=MEDIA_TYPES[query.format])
    # RFC 6266: a client that understands `filename*` prefers it. No file's name can hold a path's slashes.
    own_name = quote(re.sub(r"[/\\]", "-", name), safe="")
    names = {"filename": f"{slug_of(name)}.{query.format}", "filename*": f"UTF-8''{own_name}.{query.format}"}
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


@routes.add("DELETE", f"{CAMPAIGN}/decks/<path:name>")
def remove_deck(call: Call, name: str) -> DeckList:
    """Remove an upload of yours or, as the GM, a shared one. Characters keep the cards made from it."""
    call.campaign = call.ledger.writer.execute(
        call.campaign, call.caller, "remove-deck", lambda ref: decks.remove_upload(ref, name)
    ).campaign
    return list_decks(call, Viewpoint())


def _design(call: Call) -> type[Design]:
    game = call.campaign.rulebook.game
    if game.design is None:
        raise Refusal(
            "no-designed-cards", f"{game.name} is played with a standard deck, and takes no deck file."
        )
    return game.design


def _read(call: Call, query: DeckReading) -> DeckFile:
    design = _design(call)
    if call.request.mimetype.startswith("multipart/"):
        detail = "Send the file itself as the body, as `curl --data-binary @FILE` does, and not in a form."
        raise HttpRefusal(415, "unsupported-media-type", detail)
    data = call.body(limits.DECK_FILE_BYTES)
    conditions = call.campaign.rulebook.game.names_of("condition", call.campaign.state.table, None)
    try:
        return read_deck(data, design, query.sheet, query.encoding, conditions)
    except OversizedDeck as oversized:
        raise HttpRefusal(413, "too-large", str(oversized)) from None
    except BadDeck as bad:
        invalid = Invalid({fault.pointer: str(fault) for fault in bad.faults}, "bad-deck")
        invalid.detail = str(bad)
        if isinstance(bad, SeveralSheets):
            invalid.more["sheets"] = bad.sheets
        raise invalid from None


def _uploads(call: Call, query: Viewpoint) -> dict[str, UploadedDeck]:
    return decks.readable_decks(call.campaign.state.record.decks, call.reader(query).viewer)


def _cards(call: Call, name: str, query: Viewpoint) -> Sequence[Design]:
    starters, uploads = call.campaign.rulebook.game.starter_decks, _uploads(call, query)
    name = decks.deck_named(name, [*starters, *uploads]) or name
    if name in starters:
        return starters[name]
    if deck := uploads.get(name):
        return decks.uploaded_designs(call.reader().past, deck, _design(call))
    raise NotFound("deck", f"There is no deck named {name[: limits.NAME_LENGTH]} that you may read.")
