"""The RFC 6902 patch from one JSON document to another, with only add, remove and replace.

Values are compared as they are spelled, so that only the parts which differ are ever decoded.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

# Compact JSON text, or an object or an array whose members are encoded apart.
Json = bytes | dict[str, "Json"] | list[bytes]

_members = msgspec.json.Decoder(dict[str, Raw]).decode
_items = msgspec.json.Decoder(list[Raw]).decode
# About what an operation takes beside its path and its value.
_OVERHEAD = 35
# A shorter value is replaced whole. Looking into it would cost more time than its bytes do.
_WORTH_OPENING = 1_000


class Operation(Struct, gc=False):
    op: str
    path: str
    value: Raw | UnsetType = UNSET


def patch_between(old: dict[str, Json], new: dict[str, Json]) -> list[Operation]:
    """No operation replaces the whole document."""
    return list(_of_objects(old, new, ""))


def text_of(value: Json) -> bytes:
    if isinstance(value, dict):
        return msgspec.json.encode({key: Raw(text_of(member)) for key, member in value.items()})
    return b"[%s]" % b",".join(value) if isinstance(value, list) else value


def size_of_values(value: Json) -> int:
    if isinstance(value, dict):
        return sum(map(size_of_values, value.values()))
    return sum(map(len, value)) if isinstance(value, list) else len(value)


def _changes(old: Json, new: Json, path: str) -> list[Operation]:
    if isinstance(old, dict) and isinstance(new, dict):
        return list(_of_objects(old, new, path))
    if isinstance(old, list) and isinstance(new, list):
        return list(_of_arrays(old, new, path))
    old, new = text_of(old), text_of(new)
    whole = [Operation("replace", path, Raw(new))]
    if len(new) < _WORTH_OPENING or old[0] != new[0] or new[0] not in b"{[":
        return whole
    return min(_changes(_opened(old), _opened(new), path), whole, key=_size)


def _opened(text: bytes) -> Json:
    if text.startswith(b"["):
        return [*map(bytes, _items(text))]
    return {key: bytes(member) for key, member in _members(text).items()}


def _of_objects(old: Mapping[str, Json], new: dict[str, Json], path: str) -> Iterator[Operation]:
    def place(key: str) -> str:
        return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"

    if [*old] != [*new]:
        kept = [key for key in old if key in new]
        # Clients show characters in the order of their keys, and an added key goes last.
        if path and kept != [*new][: len(kept)]:
            yield Operation("replace", path, Raw(text_of(new)))
            return
        yield from (Operation("remove", place(key)) for key in old if key not in new)
    for key, value in new.items():
        if key not in old:
            yield Operation("add", place(key), Raw(text_of(value)))
        # Two dictionaries can be equal, and yet have their keys in another order.
        elif type(value) is dict or old[key] != value:
            yield from _changes(old[key], value, place(key))


def _of_arrays(old: Sequence[bytes], new: Sequence[bytes], path: str) -> Iterator[Operation]:
    """An item that both have stays where it is, as long as the others are only added or removed around it."""
    left, in_old, in_new = deque(old), {*old}, {*new}
    for index, item in enumerate(new):
        while left and item in in_old and left[0] not in in_new:
            left.popleft()
            yield Operation("remove", f"{path}/{index}")
        if left and left[0] == item:
            left.popleft()
        elif not left or (left[0] in in_new and item not in in_old):
            yield Operation("add", f"{path}/{index}", Raw(item))
        else:
            yield from _changes(left.popleft(), item, f"{path}/{index}")
    yield from (Operation("remove", f"{path}/{len(new)}") for _ in left)


def _size(operations: list[Operation]) -> int:
    return sum([_OVERHEAD + len(each.path) + len(each.value or b"") for each in operations])
