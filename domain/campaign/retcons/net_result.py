"""Records the moves and values that turn today's table into the one that a retcon arrived at."""

from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct

from domain.campaign.amendments import by_kind
from domain.campaign.belongings import items_of
from domain.campaign.bench import CharacterBenched, CharacterUnbenched
from domain.campaign.characters import CharacterAdded, CharacterRetired, every_card_out
from domain.campaign.retcons import facts
from domain.campaign.retcons.rejudging import Rejudged
from domain.cards.card import Card
from domain.cards.piles import Holding, Move, Visibility
from domain.engine.dealers.facts import report_cards
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import cards_of
from domain.engine.state import CountChange, Item, Play

AnyPlay = Play[Any, Any, Any]


def record_net_result(ref: AnyReferee, found: Rejudged) -> None:
    today, due = ref.state.play, found.state.play
    for character in [each for each in today.characters if each not in due.characters]:
        ref.record(CharacterRetired(""), character, *every_card_out(ref, character))
    for character in due.characters:
        _record_sheet(ref, character, due)
        if (benched := due.characters[character].benched) != ref.state.is_benched(character):
            ref.record(CharacterBenched("") if benched else CharacterUnbenched(), character)
    for holder in [*due.characters, None]:
        _record_items(ref, holder, found)
    changed_decks = [owner for owner in today.holdings | due.holdings if _record_cards(ref, owner, due)]
    _record_requests(ref, due)
    values = _differing(today.table, due.table)
    if values or today.dealt_for != due.dealt_for:
        ref.record(facts.TableRetconned(values, due.dealt_for))
    for owner, cards in found.mended.items():
        if owner in today.holdings and cards != today.reported.get(owner, []):
            report_cards(ref, owner, cards)
    for owner in changed_decks:
        if owner in today.holdings:
            ref.dealer.shuffle(owner)


def _differing(today: Struct, due: Struct) -> dict[str, Any]:
    old, new = msgspec.to_builtins(today), msgspec.to_builtins(due)
    return {name: value for name, value in new.items() if value != old[name]}


def _record_sheet(ref: AnyReferee, character: str, due: AnyPlay) -> None:
    new = due.characters[character]
    if returns := character not in ref.state.play.characters:
        seat = ref.state.record.seats[character]
        ref.record(CharacterAdded(seat.name, seat.player, new.owner, new.extras, new.sheet), character)
    old = ref.state.character(character)
    values, extras = _differing(old.sheet, new.sheet), None if new.extras == old.extras else new.extras
    if values or extras is not None or new.gained != old.gained or (returns and new.causes):
        before = {name: msgspec.to_builtins(old.sheet)[name] for name in values}
        ref.record(facts.SheetRetconned(values, before, extras, new.causes, new.gained), character)


def _record_items(ref: AnyReferee, holder: str | None, found: Rejudged) -> None:
    def moved(position: int) -> int:
        """An edited command's words are with its edit."""
        return found.edited_at.get(position, position)

    today = {item.name: item for item in items_of(ref.state, holder)}
    due = {item.name: item for item in items_of(found.state, holder)}
    for name in sorted(today | due):
        old, new = today.get(name, Item(name)), due.get(name, Item(name))
        changes = tuple(CountChange(moved(change.position), change.amount) for change in new.changes)
        if old != Item(name, new.count, moved(new.described_at), changes):
            ref.record(
                facts.ItemRetconned(name, new.count, old.count, moved(new.described_at), changes), holder
            )


def _record_cards(ref: AnyReferee, owner: str, due: AnyPlay) -> bool:
    """Returns whether the contents of a deck with a secret order changed."""
    empty: Holding[Any] = Holding({}, {pile: [] for pile in ref.game.piles})
    old, new = ref.state.play.holdings.get(owner, empty), due.holdings.get(owner, empty)
    moves = _moves_between(ref, owner, old, new)
    order = {}
    for pile, visibility in ref.game.piles.items():
        left = {card.id for move in moves if move.source == pile for card in move.cards or ()}
        arrived = [card.id for move in moves if move.target == pile for card in move.cards or ()]
        as_moved = [card for card in old.piles[pile] if card not in left] + arrived
        if visibility is Visibility.PUBLIC and as_moved != new.piles[pile]:
            order[pile] = new.piles[pile]
    if moves or order:
        ref.record(facts.CardsRetconned(order, new.standard), owner, *moves)
    deck = ref.game.secret_deck
    return deck is not None and any(deck in (move.source, move.target) for move in moves)


def _moves_between(ref: AnyReferee, owner: str, old: Holding[Any], new: Holding[Any]) -> list[Move]:
    was, will_be = ({card: pile for pile, cards in h.piles.items() for card in cards} for h in (old, new))
    leaving: dict[str, list[Card]] = defaultdict(list)
    arriving: dict[tuple[str | None, str], list[Card]] = defaultdict(list)
    # In the order of their ids, so that the moves tell nothing of a deck's order.
    for card in sorted(was | will_be):
        same = old.cards.get(card) == new.cards.get(card)
        if card in was and not same:
            leaving[was[card]].append(old.cards[card])
        if card in will_be and (not same or was[card] != will_be[card]):
            arriving[was[card] if same else None, will_be[card]].append(new.cards[card])
    ends = [
        *((pile, None, cards) for pile, cards in leaving.items()),
        *((*k, c) for k, c in arriving.items()),
    ]
    piles = [None, *ref.game.piles]
    ends.sort(key=lambda end: (end[1] is not None, piles.index(end[0]), piles.index(end[1])))
    return [
        m for source, target, cards in ends for m in by_kind(ref, owner, source, target, cards) if m.count
    ]


def _record_requests(ref: AnyReferee, due: AnyPlay) -> None:
    today = ref.state.play.requests
    for number in [n for n in today | due.requests if today.get(n) != due.requests.get(n)]:
        request, waits = due.requests.get(number) or today[number], number in due.requests
        member, body, private = (request.member, request.body, request.private) if waits else (None, {}, {})
        fact = facts.RequestRetconned(number, request.command, member, body, private)
        ref.record(fact, request.character, audience=cards_of(request.character))
