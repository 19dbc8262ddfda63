"""Why a deck file is refused."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain import limits
from domain.refusals import MOST_FAULTS, summary_of_faults

_MOST_LISTED = 20


@dataclass(frozen=True)
class Fault:
    """`place` is for people, as in `Row 7, Might`; `pointer` says the same to programs."""

    pointer: str
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class BadDeck(Exception):
    """The file is no deck, or some of its cards are unsound. It keeps the first faults only."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(summary_of_faults([str(fault) for fault in faults]))
        self.faults = faults[:MOST_FAULTS]

    @classmethod
    def because(cls, cause: str) -> "BadDeck":
        """A fault of the whole file."""
        return cls([Fault("", "", cause)])


class OversizedDeck(BadDeck):
    """The file is past a limit."""


class SeveralSheets(BadDeck):
    """The workbook has cards on several sheets, and none was named."""

    def __init__(self, sheets: list[str]) -> None:
        cause = f"Several sheets hold cards: {listed(sheets)}. Name the sheet to read."
        super().__init__([Fault("", "", cause)])
        self.sheets = [sheet[: limits.NAME_LENGTH] for sheet in sheets[: limits.LIST_ITEMS]]


class BadCell(ValueError):
    """A cell cannot be read as its column's kind of value."""


def quoted(text: str) -> str:
    """Someone's text in a message: short, and with nothing that a terminal would act on."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def listed(texts: Sequence[str]) -> str:
    """The first few of someone's texts, each quoted."""
    rest = f" and {len(texts) - _MOST_LISTED:,} more" if len(texts) > _MOST_LISTED else ""
    return ", ".join(map(quoted, texts[:_MOST_LISTED])) + rest
