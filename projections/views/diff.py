"""What differs between the table at two positions, as one reader may see it at each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from domain.cards.card import CardName
from domain.fields import shape
from projections.reader import Reader
from projections.sentences.glossary import UNSPOKEN, Names, Wording
from projections.sentences.words import listed
from projections.views.items import ItemView
from projections.views.table import CharacterView, PileView, TableView, table_view

_TABLE_PARTS = ("name", "session", "settings", "table", "members", "requests")
_CHARACTER_PARTS = ("name", "player", "sheet", "reported")


class Change(Struct):
    """One value that differs. For a pile it is the count, with the cards if the reader may know them."""

    path: Annotated[str, shape("A JSON Pointer into the table.")]
    character: str | None
    before: Any
    after: Any
    text: str
    added: list[CardName] | UnsetType = UNSET
    removed: list[CardName] | UnsetType = UNSET


class Diff(Struct, rename={"source": "from", "target": "to"}):
    """What would turn the table at `from` into the table at `to`."""

    source: int
    target: int
    changes: list[Change]


def diff(reader: Reader, source: int, target: int) -> Diff:
    before, after = (table_view(reader.at(position)) for position in (source, target))
    return Diff(source, target, changes_between(reader, before, after))


def changes_between(reader: Reader, before: TableView, after: TableView) -> list[Change]:
    called = {id: character.name for id, character in (before.characters | after.characters).items()}
    wording = Wording(reader.presentation.glossary, Names(reader.campaign.state.record, called.get))
    table = _Place(wording, "", None, "Table")
    changes = list(_differences(table, *(_parts(view, _TABLE_PARTS) for view in (before, after))))
    changes += _of_items(_Place(wording, "/stash", None, "The stash"), before.stash, after.stash)
    for id in before.characters | after.characters:
        old, new = before.characters.get(id), after.characters.get(id)
        name = (after if new else before).characters[id].label
        changes += _of_character(_Place(wording, f"/characters/{id}", id, name), old, new)
    return changes


@dataclass(frozen=True)
class _Place:
    """Where a value is in the table: as a pointer, and in words. `field` is the one that holds it."""

    wording: Wording
    path: str
    character: str | None
    owner: str
    steps: tuple[str, ...] = ()
    field: str = ""

    def inner(self, key: str | int, words: str) -> "_Place":
        step = str(key).replace("~", "~0").replace("/", "~1")
        # An item of a list is still in the list's field. A key of `extras` is a person's word, and no field.
        field = self.field if isinstance(key, int) else "" if self.field == "extras" else key
        steps = (*self.steps, words) if words else self.steps
        if self.field in self.wording.glossary.character_fields and isinstance(key, str):
            # A character's name ends the words for its field: "the draw of Kael".
            steps = (*steps[:-2], " ".join(steps[-2:]))
        return replace(self, path=f"{self.path}/{step}", steps=steps, field=field)

    def change(self, before: Any, after: Any, words: str) -> Change:
        text = f"{' › '.join(self.steps)} {words}".strip()
        return Change(self.path, self.character, before, after, f"{self.owner}: {text}")

    def told(self, value: Any) -> str:
        if self.field == "requests":
            who = self.wording.names.name(value["character"])
            return f"{who}'s {self.wording.request_noun(value['command'])}"
        return self.wording.value(self.field, value)


def _parts(view: Struct, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: msgspec.to_builtins(v) for name in names if (v := getattr(view, name)) is not UNSET}


def _of_character(
    place: _Place, before: CharacterView | None, after: CharacterView | None
) -> Iterator[Change]:
    if before and after:
        yield from _differences(place, *(_parts(view, _CHARACTER_PARTS) for view in (before, after)))
        if before.benched != after.benched:
            words = "sits out" if after.benched else "is back in play"
            yield place.inner("benched", "").change(before.benched, after.benched, words)
        yield from _of_items(place.inner("items", ""), before.items, after.items)
        for pile in after.piles:
            yield from _of_pile(
                place.inner("piles", "").inner(pile, pile), before.piles[pile], after.piles[pile]
            )
    elif after:
        yield place.change(None, after.name, "joins the table")
    elif before:
        yield place.change(before.name, None, "leaves the table")


def _of_items(place: _Place, before: list[ItemView], after: list[ItemView]) -> Iterator[Change]:
    """One change for each item. Its path is the list's, as an item's place in that may differ."""
    olds, news = ({item.name: item for item in items} for items in (before, after))
    for name in olds | news:
        if (old := olds.get(name)) != (new := news.get(name)):
            was, now = (item.count if item else 0 for item in (old, new))
            words = f"{name} {was:,} → {now:,}" if was != now else f"{name} is described anew"
            yield place.change(msgspec.to_builtins(old), msgspec.to_builtins(new), words)


def _of_pile(place: _Place, before: PileView, after: PileView) -> Iterator[Change]:
    change = place.change(before.count, after.count, f"{before.count} → {after.count}")
    if before.cards is not UNSET and after.cards is not UNSET:
        old, new = ({card.id: card.named for card in pile} for pile in (before.cards, after.cards))
        change.added = [card for id, card in new.items() if id not in old]
        change.removed = [card for id, card in old.items() if id not in new]
        for verb, cards in (("gains", change.added), ("loses", change.removed)):
            if cards:
                change.text += f"; {verb} {listed(card.name for card in cards)}"
    if before.count != after.count or change.added:
        yield change


def _differences(place: _Place, before: Any, after: Any) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            old, new = before.get(key), after.get(key)
            yield from _differences(place.inner(key, _key_words(place, key, new or old)), old, new)
    elif place.field != "requests" and _same_things(before, after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from _differences(place.inner(index, old.get("name") or str(index + 1)), old, new)
    else:
        yield place.change(before, after, _how(place, before, after))


def _key_words(place: _Place, key: str, value: Any) -> str:
    if place.field in place.wording.glossary.maps_by_id:
        return str(value["name"])
    silent = key in ("sheet", "table", "settings", *UNSPOKEN) or place.field == "reported"
    return "" if silent and place.field != "extras" else place.wording.label(key, place.field)


def _how(place: _Place, before: Any, after: Any) -> str:
    if place.field in UNSPOKEN | place.wording.glossary.id_fields or place.path.endswith("/reported/cards"):
        return "changes"
    if None in (before, after) and isinstance(thing := before or after, dict):
        if "name" not in thing:
            # Something under way, such as an open check. Its details are in `before` or `after`.
            return "ends" if after is None else "begins"
        if place.steps[-1:] == (thing["name"],):
            return "goes" if after is None else "is new"
    if isinstance(before, list | tuple) and isinstance(after, list | tuple):
        old, new = (Counter(map(place.told, items)) for items in (before, after))
        parts = [
            f"{verb} {listed(some.elements())}"
            for verb, some in (("with", new - old), ("without", old - new))
            if some
        ]
        return f"now {', and '.join(parts) or listed(map(place.told, after))}"
    return f"{place.told(before)} → {place.told(after)}"


def _same_things(before: Any, after: Any) -> bool:
    """Whether two lists hold the same objects in the same order, so that only their details differ."""
    return (
        isinstance(before, list | tuple)
        and isinstance(after, list | tuple)
        and all(isinstance(item, dict) for item in (*before, *after))
        and [*map(_identity, before)] == [*map(_identity, after)]
    )


def _identity(thing: dict[str, Any]) -> Any:
    """Something under way has no id, and is known by the event that began it."""
    return thing.get("id", thing.get("position"))
