"""The kinds of value that commands take.

Bounds are JSON Schema keywords, which the API enforces on input. msgspec ignores them, so tightening
one never stops an old event from loading.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from domain import limits

_S = TypeVar("_S", bound=Struct)
# A pile or, in a command that every game has, a function from the referee to some piles.
Piles = str | Callable[[Any], Iterable[str]]


def shape(description: str | None = None, **keywords: Any) -> Meta:
    """Describe a field, and bound it: `Annotated[int, shape("The target.", minimum=6, maximum=13)]`."""
    return Meta(extra_json_schema=keywords | ({"description": description} if description else {}))


def refers_to(thing: str) -> Meta:
    """Say what kind of thing a field stands for, so that its name is taken as well as its id."""
    return Meta(extra_json_schema={REFERS_TO: thing})


def lying_in(*piles: Piles) -> Meta:
    """Say which piles a field's cards come from, the likeliest first, so that a name finds the right copy."""
    return Meta(extra={"piles": piles})


REFERS_TO = "x-refers-to"
# Marks a field that holds another command's body. Its `player` is then stored by id, as a name can be erased.
HOLDS_BODY = Meta(extra={"holds_body": True})
SLUG_PATTERN = "^[a-z0-9][a-z0-9_-]*$"

Slug = Annotated[str, shape(pattern=SLUG_PATTERN, maxLength=limits.ID_LENGTH)]
IdOrName = Annotated[str, shape(minLength=1, maxLength=limits.NAME_LENGTH)]
CharacterId = Annotated[IdOrName, shape(format="character"), refers_to("character")]
MemberId = Annotated[IdOrName, shape(format="member"), refers_to("member")]
ConditionId = Annotated[IdOrName, refers_to("condition")]
CardId = Annotated[IdOrName, shape(format="card"), refers_to("card")]
CardIds = Annotated[list[CardId], shape(maxItems=limits.DECK_CARDS)]
# Real cards stay as they were typed until they are drawn, since a shuffle may come first.
ReportedCards = Annotated[list[Annotated[IdOrName, shape(format="card")]], shape(maxItems=limits.DECK_CARDS)]
Name = Annotated[str, shape(pattern=r"\S", minLength=1, maxLength=limits.NAME_LENGTH)]
Text = Annotated[str, shape(maxLength=limits.TEXT_LENGTH)]
Statement = Annotated[Text, shape(pattern=r"\S", minLength=1)]
Count = Annotated[int, shape(minimum=0)]
Amount = Annotated[int, shape(minimum=1)]
Position = Annotated[int, shape(minimum=1, maximum=limits.POSITION)]
Extras = Annotated[
    dict[Name, Text | int | bool], shape("Free named values, such as experience, gear and money.")
]


@lru_cache(maxsize=1_024)
def slug_of(name: str) -> str:
    """An id made from a name. A name with no Latin letter or digit is spelled by its code points."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = re.findall("[a-z0-9]+", re.sub("['’]", "", plain)) or [f"{ord(c):x}" for c in name.strip()]
    return "-".join(words)[: limits.ID_LENGTH - 8].rstrip("-")


def all_optional(struct: type[Struct], name: str) -> type[Struct]:
    """The same fields, each of which may be left out."""
    fields: list[Any] = [(f.name, f.type | UnsetType, UNSET) for f in msgspec.structs.fields(struct)]
    return msgspec.defstruct(name, fields, module=struct.__module__, kw_only=True)


def merged(struct: _S, changes: dict[str, Any]) -> _S:
    """A copy with some values replaced. A nested struct keeps the values that are not named."""
    values = msgspec.to_builtins(struct)
    for name, value in changes.items():
        nested = getattr(struct, name, None)
        values[name] = (
            msgspec.to_builtins(merged(nested, value))
            if isinstance(nested, Struct) and isinstance(value, dict)
            else value
        )
    return msgspec.convert(values, type(struct))
