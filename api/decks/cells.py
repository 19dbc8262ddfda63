"""One value as people type it into a cell, and as it is written back."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from api.decks.faults import BadCell, quoted
from domain import limits
from domain.fields import SLUG_PATTERN
from domain.mechanics.effects import Effect

# A spreadsheet saves TRUE and FALSE in its user's language.
_YES = {"yes", "y", "x", "1", "✓", "✔", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
_NO = {"no", "n", "0", "false", "falsch", "faux", "falso", "onwaar"}

# Three digits after the separator could be thousands.
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,15}([.,](?![0-9]{3}$)[0-9]{1,20})?([eE][+-]?[0-9]{1,2})?")
_DASHES = str.maketrans("−–—‐", "----")
# An unclosed quotation runs to the end, so that no text is scanned twice.
_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_ITEM = re.compile(rf"(?:{_QUOTED}|[^;\n])++")
_PHRASE = re.compile(rf"(?:{_QUOTED}|(?<=[0-9]),(?=[0-9])|[^,])++")


def key_of(words: str) -> str:
    """A name without its case, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words).casefold()))


def kinds_of(kind: inspect.Type) -> list[inspect.Type]:
    """The kinds of value that a field takes, apart from null."""
    if isinstance(kind, inspect.Metadata):
        return kinds_of(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [one for member in kind.types for one in kinds_of(member)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def read_cell(text: str, kind: inspect.Type) -> Any:
    """The JSON value that a cell stands for. Its bounds are checked later."""
    match kinds_of(kind):
        case [inspect.IntType()]:
            return _whole_number(text)
        case [inspect.BoolType()]:
            return _yes_or_no(text)
        case [inspect.LiteralType(values)]:
            return _one_of(text, values)
        case [inspect.ListType(item)]:
            return [value for part in _split(_ITEM, text) for value in _read_item(part, item)]
        case kinds if inspect.BoolType() in kinds and text.casefold() in (
            "true",
            "yes",
            "1",
            "false",
            "no",
            "0",
        ):
            return _yes_or_no(text)
    return as_id(text) if _is_slug(kind) else text


def as_id(text: str) -> str:
    """`Quick Jab`, where an id is wanted, is `quick-jab`."""
    return "-".join(text.casefold().split())


def write_cell(value: Any) -> str | int:
    """The cell for a JSON value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "; ".join(map(_write_item, value))
    return value if isinstance(value, int) else value or ""


def _is_slug(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.UnionType):
        return any(map(_is_slug, kind.types))
    return (
        isinstance(kind, inspect.Metadata) and (kind.extra_json_schema or {}).get("pattern") == SLUG_PATTERN
    )


def _whole_number(text: str) -> int:
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).removeprefix("'")
    if _NUMBER.fullmatch(plain):
        number = Fraction(plain.replace(" ", "").replace(",", "."))
        if number.denominator == 1:
            return int(number)
    raise BadCell(f"{quoted(text)} is not a plain whole number, such as 2 or -1.")


def _yes_or_no(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise BadCell(f"{quoted(text)} is neither yes nor no.")
    return text.casefold() in _YES


def _one_of(text: str, values: tuple[Any, ...]) -> Any:
    for value in values:
        if key_of(str(value)) == key_of(text):
            return value
    names = sorted(map(str, values), key=lambda name: (len(name), name))
    raise BadCell(f"{quoted(text)} is not one of {', '.join(names)}.")


def _split(part: re.Pattern[str], text: str) -> list[str]:
    found = part.findall(text)
    if len(found) > limits.LIST_ITEMS:
        raise BadCell(f"A cell lists at most {limits.LIST_ITEMS} things.")
    return [words.strip() for words in found if words.strip()]


def _read_item(text: str, kind: inspect.Type) -> list[Any]:
    """One item of a list. Commas part its fields, but effects stay apart, to keep their order."""
    struct = kinds_of(kind)[0]
    if not isinstance(struct, inspect.StructType):
        return [_read_value(text, kind)]
    fields = [_read_phrase(phrase, struct) for phrase in _split(_PHRASE, text)]
    if issubclass(struct.cls, Effect):
        return [dict([field]) for field in fields]
    if len(dict(fields)) < len(fields):
        raise BadCell(f"{quoted(text)} says one thing twice. Put a semicolon between entries.")
    return [dict(fields)]


def _read_phrase(phrase: str, struct: inspect.StructType) -> tuple[str, Any]:
    """`damage 2`, `Gain Condition: wounded`, or a bare `trauma_check`."""
    for start, field in _phrase_starts(struct.cls):
        if named := start.match(phrase):
            name = field.encode_name
            if value := phrase[named.end() :]:
                return name, _read_value(value, field.type)
            if inspect.BoolType() in kinds_of(field.type):
                return name, True
            raise BadCell(f"{name} needs a value after it.")
    names = ", ".join(sorted(field.encode_name for field in struct.fields))
    raise BadCell(f"{quoted(phrase)} does not start with one of {names}.")


@cache
def _phrase_starts(struct: type[msgspec.Struct]) -> list[tuple[re.Pattern[str], inspect.Field]]:
    """How a phrase names each field. The longest comes first, since `ready` also starts `ready_condition`."""
    kind = inspect.type_info(struct)
    assert isinstance(kind, inspect.StructType)
    return [
        (
            re.compile(field.encode_name.replace("_", "[ _-]") + r"(?![^\W\d])\s*[:=]?\s*", re.IGNORECASE),
            field,
        )
        for field in sorted(kind.fields, key=lambda field: -len(field.encode_name))
    ]


def _read_value(text: str, kind: inspect.Type) -> Any:
    if not (text.startswith('"') or ";" in text or "\n" in text):
        return read_cell(text, kind)
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        raise BadCell(f"The quotation marks in {quoted(text)} do not enclose one value.") from None


def _write_item(item: Any) -> str:
    if not isinstance(item, dict):
        return _write_value(item)
    given = ((name, value) for name, value in item.items() if value is not None)
    return ", ".join(name if value is True else f"{name} {_write_value(value)}" for name, value in given)


def _write_value(value: Any) -> str:
    plain = (
        isinstance(value, str) and re.fullmatch(r"\w[\w '-]*", value) and value.casefold() not in _YES | _NO
    )
    return str(value) if plain else msgspec.json.encode(value).decode()
