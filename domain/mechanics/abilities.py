"""Abilities and Techniques: things on a sheet that a command names by id."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar, cast

import msgspec

from domain.names import ids_for
from domain.refusals import Invalid


class Ability(Protocol):
    """A game's struct for one of them."""

    @property
    def id(self) -> str | None: ...

    @property
    def name(self) -> str: ...


_A = TypeVar("_A", bound=Ability)


def with_ids(abilities: Sequence[_A], pointer: str, built_in: Sequence[_A] = ()) -> list[_A]:
    """Each with an `id` of its own, which by default is made from its `name`."""
    ids = ids_for([(ability.id, ability.name) for ability in abilities], names_by_id(built_in))
    for index, id in enumerate(ids):
        if id in ids[:index] or id in names_by_id(built_in):
            raise Invalid({f"{pointer}/{index}/id": "Another has this name, or its id. Choose another."})
    return [msgspec.structs.replace(cast(Any, each), id=id) for each, id in zip(abilities, ids, strict=True)]


def names_by_id(abilities: Iterable[Ability]) -> dict[str, str]:
    return {str(ability.id): ability.name for ability in abilities}
