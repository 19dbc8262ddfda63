"""A value that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_V = TypeVar("_V")


class lazy(Generic[_V]):
    """As `functools.cached_property`, which in Python 3.11 makes all threads queue on one lock."""

    def __init__(self, work_out: Callable[[Any], _V]) -> None:
        self._work_out = work_out

    def __get__(self, instance: Any, owner: type) -> _V:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self._work_out.__name__] = self._work_out(instance)
        return value
