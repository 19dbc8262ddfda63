"""A figure over a report's periods: as the bars of a drawing, and as a line of text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from projections.reports.campaign import CampaignReport, Period
from projections.reports.sums import CardFigures, CardSums, CharacterSums, Figures

_BARS = "·▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class Trend:
    """A value of None is a rate with nothing to divide by."""

    label: str
    total: str
    values: Sequence[int | None]
    unit: str = ""

    @property
    def most(self) -> int:
        return 100 if self.unit == "%" else max(1, *(value or 0 for value in self.values))

    @property
    def bars(self) -> str:
        steps = len(_BARS) - 1
        return "".join(" " if n is None else _BARS[ceil(n / self.most * steps)] for n in self.values)


def sessions_of(period: Period) -> str:
    return f"{period.first}–{period.last}" if period.last > period.first else str(period.first)


def success_rate(figures: Figures | CardFigures) -> str:
    return f"{_percent(figures)}% of {figures.attempts}" if figures.attempts else "–"


def trends_of(report: CampaignReport, character: CharacterSums) -> Iterator[Trend]:
    """One for each figure that is not zero."""
    periods = [character.periods.get(index) or Figures() for index in range(len(report.periods))]
    if character.total.attempts:
        yield Trend("Success rate", success_rate(character.total), [*map(_percent, periods)], "%")
    for name, label in labels(report).items():
        if total := getattr(character.total, name):
            yield Trend(label, str(total), [getattr(period, name) for period in periods])


def uses_of(report: CampaignReport, card: CardSums) -> Trend:
    """A card that is flipped and not played, as in Hand of Exhaustion, goes by the attempts it decided."""
    periods = [card.periods.get(index) or CardFigures() for index in range(len(report.periods))]
    return Trend(card.name, str(card.total.uses), [max(one.uses, one.attempts) for one in periods])


def labels(report: CampaignReport) -> Mapping[str, str]:
    return {
        "uses": "Cards used",
        "damage_dealt": f"{report.damage_name} dealt",
        "damage_taken": f"{report.damage_name} taken",
        "rests": "Rests",
        "conditions_gained": "Conditions gained",
        "conditions_lost": "Conditions lost",
    }


def _percent(figures: Figures | CardFigures) -> int | None:
    return int(100 * figures.successes / figures.attempts + 0.5) if figures.attempts else None
