"""Abilities and Techniques: things on a sheet that a command names by id."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol, TypeVar

import msgspec

from domain.fields import slug_of
from domain.refusals import Invalid


class Ability(Protocol):
    """A game's struct for one of them."""

    @property
    def id(self) -> str | None: ...

    @property
    def name(self) -> str: ...


_A = TypeVar("_A", bound=Ability)


def with_ids(abilities: Sequence[_A], pointer: str, built_in: Collection[str | None] = ()) -> list[_A]:
    """Each with an `id` of its own, which by default is a slug of its `name`."""
    known: dict[str, Any] = {}
    for index, written in enumerate(abilities):
        key = written.id or slug_of(written.name)
        if key in known or key in built_in:
            raise Invalid({f"{pointer}/{index}/id": "Another has this name, or its id. Choose another."})
        known[key] = written
    return [msgspec.structs.replace(ability, id=key) for key, ability in known.items()]
