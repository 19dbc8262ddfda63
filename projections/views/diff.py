"""What differs between the table at two positions, as one reader may see it at each."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from domain.cards.card import CardName
from domain.fields import shape
from projections.reader import Reader
from projections.sentences.words import listed, spelled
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
    return Diff(source, target, changes_between(before, after))


def changes_between(before: TableView, after: TableView) -> list[Change]:
    changes = list(_differences("", None, "Table:", *(_parts(t, _TABLE_PARTS) for t in (before, after))))
    for character in before.characters | after.characters:
        changes += _of_character(character, before.characters.get(character), after.characters.get(character))
    return changes


def _parts(view: Struct, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: msgspec.to_builtins(v) for name in names if (v := getattr(view, name)) is not UNSET}


def _of_character(id: str, before: CharacterView | None, after: CharacterView | None) -> Iterator[Change]:
    path = f"/characters/{id}"
    if before and after:
        old, new = (_parts(view, _CHARACTER_PARTS) for view in (before, after))
        yield from _differences(path, id, f"{after.name}:", old, new)
        for pile in after.piles:
            label = f"{after.name}: {pile}"
            yield from _of_pile(f"{path}/piles/{pile}", id, label, before.piles[pile], after.piles[pile])
    elif after:
        yield Change(path, id, None, after.name, f"{after.name}: joins the table")
    elif before:
        yield Change(path, id, before.name, None, f"{before.name}: leaves the table")


def _of_pile(path: str, owner: str, label: str, before: PileView, after: PileView) -> Iterator[Change]:
    change = Change(path, owner, before.count, after.count, f"{label} {before.count} → {after.count}")
    if before.cards is not UNSET and after.cards is not UNSET:
        old, new = ({card.id: card.named for card in pile} for pile in (before.cards, after.cards))
        change.added = [card for id, card in new.items() if id not in old]
        change.removed = [card for id, card in old.items() if id not in new]
        for verb, cards in (("gains", change.added), ("loses", change.removed)):
            if cards:
                change.text += f"; {verb} {listed(card.name for card in cards)}"
    if before.count != after.count or change.added:
        yield change


def _differences(path: str, character: str | None, label: str, before: Any, after: Any) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            step = str(key).replace("~", "~0").replace("/", "~1")
            word = "" if key in ("sheet", "table") else f" {key}".replace("_", " ")
            yield from _differences(
                f"{path}/{step}", character, label + word, before.get(key), after.get(key)
            )
    elif _same_things(before, after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from _differences(
                f"{path}/{index}", character, f"{label} {old.get('name', index + 1)}", old, new
            )
    elif None in (before, after) and isinstance(thing := before or after, dict) and "name" not in thing:
        # Something under way, such as an open check. Its details are in `before` or `after`.
        yield Change(path, character, before, after, f"{label} {'ends' if after is None else 'begins'}")
    else:
        yield Change(path, character, before, after, f"{label} {spelled(before)} → {spelled(after)}")


def _same_things(before: Any, after: Any) -> bool:
    """Whether two lists hold the same objects in the same order, so that only their details differ."""
    return (
        isinstance(before, list | tuple)
        and isinstance(after, list | tuple)
        and all(isinstance(item, dict) for item in (*before, *after))
        and [item.get("id") for item in before] == [item.get("id") for item in after]
    )
