"""A deck's depletion over a session: as the points of a drawing, and as a line of text."""

from bisect import bisect_right
from dataclasses import dataclass

from projections.reports.totals import CharacterTotals
from projections.views.sessions import SessionView

_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS = 60


@dataclass(frozen=True)
class Chart:
    """Positions run from left to right, and the count from 0 at the bottom to `most` at the top."""

    session: SessionView
    totals: CharacterTotals
    width = 400
    height = 110

    @property
    def most(self) -> int:
        return max(1, *(point.count for point in self.totals.deck))

    @property
    def summary(self) -> str:
        counts = [point.count for point in self.totals.deck]
        return f"Deck: {counts[0]} at the start, {min(counts)} at its lowest, {counts[-1]} at the end."

    def x(self, position: int) -> float:
        return round(self._along(position) * self.width, 1)

    def y(self, count: int) -> float:
        return round((1 - count / self.most) * self.height, 1)

    @property
    def path(self) -> str:
        """An SVG path that steps from count to count."""
        first, *rest = self.totals.deck
        steps = "".join(f"H{self.x(point.position)}V{self.y(point.count)}" for point in rest)
        return f"M{self.x(first.position)} {self.y(first.count)}{steps}H{self.width}"

    @property
    def bars(self) -> str:
        """For each column, the count at its end."""
        deck = self.totals.deck
        columns = [self._column(point.position) for point in deck]
        reached = (bisect_right(columns, column) for column in range(_COLUMNS))
        return "".join(
            _BARS[round(deck[n - 1].count / self.most * (len(_BARS) - 1))] if n else " " for n in reached
        )

    @property
    def rest_marks(self) -> str:
        """A line to put under `bars`, with R where the character rested."""
        rests = {self._column(rest.position) for rest in self.totals.rests}
        return "".join("R" if column in rests else " " for column in range(_COLUMNS)).rstrip()

    def _along(self, position: int) -> float:
        return (position - self.session.first) / max(1, self.session.last - self.session.first)

    def _column(self, position: int) -> int:
        return round(self._along(position) * (_COLUMNS - 1))
