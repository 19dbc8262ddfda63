"""Why a deck file is refused."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """`place` is for people, as in `Row 7, Might`; `pointer` says the same to programs."""

    pointer: str
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class BadDeck(Exception):
    """The file is no deck, or some of its cards are unsound."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        rest = f" (and {len(faults) - 3} more)" if len(faults) > 3 else ""
        super().__init__(" ".join(map(str, faults[:3])) + rest)
        self.faults = faults

    @classmethod
    def because(cls, cause: str) -> "BadDeck":
        """A fault of the whole file."""
        return cls([Fault("", "", cause)])


class OversizedDeck(BadDeck):
    """The file is past a limit."""


class SeveralSheets(BadDeck):
    """The workbook has cards on several sheets, and none was named."""

    def __init__(self, sheets: list[str]) -> None:
        cause = f"Several sheets hold cards: {', '.join(map(quoted, sheets))}. Name the sheet to read."
        super().__init__([Fault("", "", cause)])
        self.sheets = sheets


class BadCell(ValueError):
    """A cell cannot be read as its column's kind of value."""


def quoted(text: str) -> str:
    """Someone's text in a message: short, and with nothing that a terminal would act on."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
