"""What cards and abilities do: a list such as `[{"damage": 2}, {"draw": 1}]`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Struct

from domain.fields import ConditionId, shape


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One effect, by name. A game's subclass adds a field, None by default, for each that it accepts."""

    gain_condition: Annotated[ConditionId, shape("Gain this Condition.")] | None = None
    remove_condition: Annotated[ConditionId, shape("Trash one card of this Condition.")] | None = None


def steps(effects: Iterable[Effect]) -> Iterator[tuple[str, Any]]:
    """Each effect's name and value, in order."""
    for effect in effects:
        for name in effect.__struct_fields__:
            if (value := getattr(effect, name)) is not None:
                yield name, value


def apply_effects(effects: Iterable[Effect], ways: Mapping[str, Callable[[Any], object]]) -> None:
    """Carry out effects in order, given how the game does each."""
    for name, value in steps(effects):
        ways[name](value)
