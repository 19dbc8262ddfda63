"""The RFC 6902 patch from one JSON text to another, with only add, remove and replace.

Values are compared as they are spelled, so that only the parts which differ are ever decoded.
"""

from collections import deque
from collections.abc import Iterator

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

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


def patch_between(old: bytes, new: bytes) -> list[Operation]:
    """Both are objects, with no space between their tokens. The whole is never replaced."""
    return list(_of_objects(_members(old), _members(new), ""))


def _changes(old: Raw, new: Raw, path: str) -> list[Operation]:
    whole = [Operation("replace", path, new)]
    if len(new) < _WORTH_OPENING:
        return whole
    kinds = {memoryview(old)[0], memoryview(new)[0]}
    if kinds == {ord("{")}:
        parts = list(_of_objects(_members(old), _members(new), path))
    elif kinds == {ord("[")}:
        parts = list(_of_arrays(_items(old), _items(new), path))
    else:
        return whole
    return min(parts, whole, key=_size)


def _of_objects(old: dict[str, Raw], new: dict[str, Raw], path: str) -> Iterator[Operation]:
    def place(key: str) -> str:
        return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"

    kept = [key for key in old if key in new]
    # Clients show characters in the order of their keys, and an added key goes last.
    if path and kept != [*new][: len(kept)]:
        yield Operation("replace", path, Raw(msgspec.json.encode(new)))
        return
    yield from (Operation("remove", place(key)) for key in old if key not in new)
    for key, value in new.items():
        if key not in old:
            yield Operation("add", place(key), value)
        elif old[key] != value:
            yield from _changes(old[key], value, place(key))


def _of_arrays(old: list[Raw], new: list[Raw], path: str) -> Iterator[Operation]:
    """An item that both have stays where it is, as long as the others are only added or removed around it."""
    left, wanted = deque(map(bytes, old)), [*map(bytes, new)]
    in_old, in_new = {*left}, {*wanted}
    for index, item in enumerate(wanted):
        while left and item in in_old and left[0] not in in_new:
            left.popleft()
            yield Operation("remove", f"{path}/{index}")
        if left and left[0] == item:
            left.popleft()
        elif not left or (left[0] in in_new and item not in in_old):
            yield Operation("add", f"{path}/{index}", new[index])
        else:
            yield from _changes(Raw(left.popleft()), new[index], f"{path}/{index}")
    yield from (Operation("remove", f"{path}/{len(new)}") for _ in left)


def _size(operations: list[Operation]) -> int:
    return sum(_OVERHEAD + len(each.path) + len(each.value or b"") for each in operations)
