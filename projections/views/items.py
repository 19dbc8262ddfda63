"""Belongings as they are read. The state has only positions, so their words come from the events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Struct

from domain.campaign.belongings import ItemAdjusted, ItemGiven
from domain.engine.events import Event
from domain.engine.state import CountChange, Item
from domain.fields import shape
from domain.names import spelling_of
from projections.presentation import Cause, Explanation
from projections.reader import Reader
from projections.sentences.glossary import Names

_REASON_LENGTH = 200


class ItemView(Struct):
    """Something that is counted, such as gear, money or experience."""

    name: str
    count: int
    text: Annotated[str, shape("Empty if it has none.")]


class StashDetail(Struct):
    """What the party holds in common, and how each count comes about."""

    position: int
    head: int
    items: list[ItemView]
    explanations: list[Explanation]


def _in_order(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda item: spelling_of(item.name))


def _events_at(reader: Reader, positions: Iterable[int]) -> Iterator[Event]:
    return reader.pick(position for position in positions if 0 < position <= reader.seen.position)


def _words(event: Event, field: str) -> str:
    """An adjustment's `text` or `reason`. One that a retcon changed or added has them in its new body."""
    if isinstance(event.fact, ItemAdjusted):
        return str(getattr(event.fact, field))
    return str(event.sent.readable_body().get(field) or "") if event.sent else ""


def item_texts(reader: Reader, holders: Iterable[Sequence[Item]]) -> dict[int, str]:
    """By `Item.described_at`, the texts of some holders' items, all in one read."""
    positions = {item.described_at for items in holders for item in items}
    return {event.position: _words(event, "text") for event in _events_at(reader, positions)}


def item_views(items: Sequence[Item], texts: Mapping[int, str]) -> list[ItemView]:
    return [ItemView(item.name, item.count, texts.get(item.described_at, "")) for item in _in_order(items)]


def item_explanations(reader: Reader, items: Sequence[Item]) -> Iterator[Explanation]:
    names = Names(reader.seen.record)
    positions = {change.position for item in items for change in item.changes}
    labels = {event.position: _labels(event, names) for event in _events_at(reader, positions)}

    def cause(change: CountChange) -> Cause:
        for_loss, for_gain = labels.get(change.position, ("Spent", "Gained"))
        return Cause(for_gain if change.amount > 0 else for_loss, change.amount, None, [change.position])

    for index, item in enumerate(_in_order(items)):
        parts = [cause(change) for change in item.changes]
        if earlier := item.count - sum(change.amount for change in item.changes):
            parts.insert(0, Cause("Earlier", earlier, None, []))
        yield Explanation(f"items.{index}", item.name, item.count, "", parts)


def _labels(event: Event, names: Names) -> tuple[str, str]:
    """What to call an event in the account of whoever lost by it, and of whoever gained."""
    if isinstance(fact := event.fact, ItemGiven):
        giver, receiver = (names.name(each) if each else "the stash" for each in (fact.giver, fact.receiver))
        return f"To {receiver}", f"From {giver}"
    reason = _words(event, "reason")[:_REASON_LENGTH]
    return reason or "Spent", reason or "Gained"


def stash_detail(reader: Reader) -> StashDetail:
    stash = reader.seen.play.stash
    items, explanations = item_views(stash, item_texts(reader, [stash])), item_explanations(reader, stash)
    return StashDetail(reader.position, reader.campaign.head, items, list(explanations))
