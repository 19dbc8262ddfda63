"""Whether an entry has the form that the ledger writes, so that it is safe to evolve, index and store."""

import re
from collections.abc import Iterator
from datetime import datetime

import msgspec

from domain import limits
from domain.campaign.members import CampaignCreated, MemberAdded, TokenReissued
from domain.cards.piles import UNKNOWN, Move
from domain.engine.dealers.facts import CardsReported
from domain.engine.events import Event
from domain.engine.prose import value_at
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import EVERYTHING, seeds_of
from domain.engine.state import AnyState
from domain.ledger.log.sealing import Content, audience_of_words, decode_content, decode_event, open_entry
from domain.ledger.proof.findings import UNEXPLAINED_GAP, Broken, require
from domain.ledger.proof.references import check_references
from domain.ledger.store.entries import Entry, SealedPart

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_ID = re.compile(r"[^\x00-\x1f]{1,256}")
# Far above any limit that a release has put on a deck, and small enough to hold in memory.
_MOST_CARDS = 10 * limits.DECK_CARDS


def sound_event(entry: Entry, rulebook: Rulebook, state: AnyState) -> Event:
    """The event, with the secrets that the entry holds, once it proves fit to follow the state."""
    event = open_entry(entry, rulebook, EVERYTHING)
    if (
        entry.sealed
        or event.sent
        or event.words
        or event.audience
        or event.chance
        or any(move.audience for move in event.moves)
    ):
        _check_seals(entry, event)
    position, fact = event.position, event.fact
    require(position == state.position + 1, f"It calls itself event {position}.")
    require(isinstance(fact, CampaignCreated) == (position == 1), "A campaign is created once, at its start.")
    require(0 < event.command.position <= position, "Its command begins after it.")
    if event.time != state.time:
        require(_TIME.fullmatch(event.time), "Its time is not in the stored form.")
        datetime.fromisoformat(event.time)
        require(event.time > state.time, "It is dated before the event that it follows.")
    require(all(map(_ID.fullmatch, _ids(event))), "It has an id that is empty, too long or unprintable.")
    for move in event.moves:
        _check_move(move, rulebook)
    if isinstance(fact, CardsReported):
        require(0 <= fact.count <= _MOST_CARDS, "It reports more cards than a deck holds.")
    check_references(event, rulebook, state)
    return event


def _ids(event: Event) -> Iterator[str]:
    fact = event.fact
    yield event.actor
    yield from fact.terms()
    if event.character is not None:
        yield event.character
    if event.chance:
        yield event.chance.owner
    if card := fact.about_card():
        yield card.id
    if isinstance(fact, MemberAdded | TokenReissued):
        yield from (fact.member, fact.credential)
    for move in event.moves:
        yield from (move.owner, move.audience or move.owner)
        yield from (card.id for card in move.cards or ())


def _check_move(move: Move, rulebook: Rulebook) -> None:
    ends = {move.source, move.target} - {None}
    require(
        ends and ends <= rulebook.game.piles.keys(), "It moves cards by way of a pile that the game lacks."
    )
    require(0 < move.count <= _MOST_CARDS, f"It moves {move.count} cards.")
    if move.cards is not None:
        ids = {card.id for card in move.cards} - {UNKNOWN}
        require(len(ids) == len(move.cards) == move.count, "A move's cards are not as many as it says.")
        faces = ids if move.faces is None else {face["id"] for face in move.faces}
        require(faces == ids, "A move's faces are not those of its cards.")


def _check_seals(entry: Entry, event: Event) -> None:
    """A sealed part may only fill the gap that the public part leaves for it.

    Otherwise two readers could be told different things under one root.
    """
    public = decode_event(entry.public)
    gaps: list[tuple[str, int | str]] = [(public.audience, "data")] if public.audience else []
    gaps += [(move.audience, index) for index, move in enumerate(public.moves) if move.audience]
    gaps += [(seeds_of(public.chance.owner), "chance")] if public.chance else []
    gaps += [
        (part.audience, f"sent/{index}")
        for index, part in enumerate(public.sent.parts if public.sent else ())
    ]
    gaps += [(audience_of_words(event, pointer), f"words{pointer}") for pointer in public.words]
    for pointer in public.words:
        if not event.may_hold_prose_at(f"/data{pointer}"):
            require(value_at(msgspec.json.decode(event.data), pointer) != "", UNEXPLAINED_GAP)
            raise Broken("It seals as prose something that is not.")
    require(
        public.sent is None or all(part.fields is None for part in public.sent.parts),
        "Its command's sealed fields are in the clear.",
    )
    require(
        [audience for audience, _ in gaps] == [part.audience for part in entry.sealed]
        and all(_fills(part, gap, public, event) for part, (_, gap) in zip(entry.sealed, gaps, strict=True)),
        "Its sealed parts do not fit its public part.",
    )


def _fills(part: SealedPart, gap: int | str, public: Event, event: Event) -> bool:
    if part.salt is None:
        return part.digest is not None
    content = decode_content(part.content)
    if str(gap).startswith("sent/"):
        fields = content.fields or {}
        if content != Content(part=content.part, fields=fields) or gap != f"sent/{content.part}":
            return False
        words = public.sent and public.sent.parts[content.part or 0].words
        return not words or ([*fields] == [words] and isinstance(fields[words], str))
    if str(gap).startswith("words/"):
        is_text = content.text and content == Content(at=content.at, text=content.text)
        told = value_at(msgspec.json.decode(public.data), content.at or "/")
        return bool(is_text) and gap == f"words{content.at}" and not told
    if content.part is not None or content.at is not None:
        return False
    if isinstance(gap, int):
        return content.move == gap and content.cards is not None and public.moves[gap].cards is None
    if gap == "data":
        names = set(content.data or ())
        told = msgspec.json.decode(public.data).keys()
        sealable = event.version != event.fact.version or names <= set(event.fact.sealed_fields)
        return content.move is None and content.data is not None and sealable and not names & told
    unseeded = public.chance is not None and public.chance.seed is None and public.chance.order is None
    return unseeded and content.move is None and content.data is None and content.seed is not None
