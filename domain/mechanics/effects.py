"""What cards and abilities do: a list such as `[{"damage": 2}, {"draw": 1}]`."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from msgspec import Struct

from domain.engine.events import Fact
from domain.fields import ConditionId, shape


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One effect, by name. A game's subclass adds a field, None by default, for each that it accepts."""

    gain_condition: Annotated[ConditionId, shape("Gain this Condition.")] | None = None
    remove_condition: Annotated[ConditionId, shape("Trash one card of this Condition.")] | None = None


class EffectSkipped(Fact):
    """One effect of `source` could not apply, and was left to the table."""

    stored_as = "EffectSkipped"

    effect: str
    source: str
    reason: str


def steps(effects: Iterable[Effect]) -> Iterator[tuple[str, Any]]:
    """Each effect's name and value, in order."""
    for effect in effects:
        for name in effect.__struct_fields__:
            if (value := getattr(effect, name)) is not None:
                yield name, value
