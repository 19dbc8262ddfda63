from msgspec import Struct

from domain.engine.private_copies import private_copy


class Fixed(Struct, frozen=True):
    tags: list[str]


class Changing(Struct):
    fixed: Fixed
    parts: dict[str, list["Changing"]]
    seen: set[str]


def example():
    return Changing(Fixed(["a"]), {"inner": [Changing(Fixed([]), {"none": []}, set())]}, {"a"})


def test_a_copy_changes_alone_and_shares_what_is_frozen():
    original = example()
    copy = private_copy(original)
    assert copy == original
    assert copy.fixed is original.fixed
    inner = copy.parts["inner"][0]
    inner.parts["none"].append(example())
    inner.seen.add("b")
    inner.fixed = Fixed(["b"])
    assert original == example() != copy
