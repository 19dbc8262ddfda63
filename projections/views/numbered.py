"""Pages of things that are numbered from 1: sessions and disputes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Struct

from domain.fields import shape


class Numbers(Struct, kw_only=True):
    after: Annotated[int, shape("Only higher numbers.", minimum=0)] = 0
    before: Annotated[int, shape("Only lower numbers.", minimum=1)] | None = None
    limit: Annotated[int, shape(minimum=1, maximum=500)] = 100
    order: Literal["asc", "desc"] = "asc"

    def page_of(self, numbers: Sequence[int]) -> tuple[Sequence[int], bool]:
        """Those of some ascending numbers that are on this page, and whether more follow."""
        end = bisect_left(numbers, self.before) if self.before else None
        numbers = numbers[bisect_right(numbers, self.after) : end][:: -1 if self.order == "desc" else 1]
        return numbers[: self.limit], len(numbers) > self.limit
