"""Cards as a file gives them, and the checks that make them a deck."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from api.decks.faults import BadDeck, Fault
from api.schemas import parse
from domain.cards.card import Design, deck_faults
from domain.mechanics.effects import Effect, steps
from domain.refusals import Invalid

FAULTS_PER_CARD = 30
# What XML, and so a workbook, cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Draft:
    """The `number`th card of a JSON list, not yet checked."""

    def __init__(self, number: int, values: Any) -> None:
        self.number = number
        self.values = values
        self.faults: dict[str, Fault] = {}

    def fault(self, pointer: str, cause: str) -> Fault:
        """A fault at a JSON Pointer into this card."""
        field = pointer[1:].replace("/", ".")
        return Fault(f"/{self.number - 1}{pointer}", f"Card {self.number}{field and ', '}{field}", cause)

    def add_fault(self, pointer: str, cause: str) -> None:
        """Note a fault, unless it only follows from one that is noted at that place or within it."""
        if not any(f"{noted}/".startswith(f"{pointer}/") or not noted for noted in self.faults):
            self.faults[pointer] = self.fault(pointer, cause)

    def checked(self, design: type[Design]) -> Design | None:
        try:
            card: Design = self._tidied(parse(self.values, design), "")
        except Invalid as invalid:
            for pointer, cause in list(invalid.errors.items())[:FAULTS_PER_CARD]:
                self.add_fault(pointer, cause)
            return None
        return None if self.faults else card

    def _tidied(self, value: Any, pointer: str) -> Any:
        """The one form of a value that every format can hold, so that any download imports unchanged."""
        if isinstance(value, str):
            if found := _UNPRINTABLE.search(value):
                self.add_fault(pointer, f"It holds the unprintable character U+{ord(found[0]):04X}.")
            return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", value).strip())
        if isinstance(value, list):
            if value and isinstance(value[0], Effect):
                value = [type(value[0])(**{name: amount}) for name, amount in steps(value)]
            return [self._tidied(item, f"{pointer}/{index}") for index, item in enumerate(value)]
        if isinstance(value, Struct):
            fields = structs.asdict(value).items()
            return structs.replace(
                value, **{name: self._tidied(v, f"{pointer}/{name}") for name, v in fields}
            )
        return value


def checked_deck(drafts: Sequence[Draft], design: type[Design]) -> list[Design]:
    """Every card, or else every fault."""
    if not drafts:
        raise BadDeck.because("The file holds no cards.")
    sound = [(draft, card) for draft in drafts if (card := draft.checked(design))]
    cards, of_the_whole = [card for _, card in sound], []
    for pointer, cause in deck_faults(cards).items():
        if pointer:
            index, _, field = pointer[1:].partition("/")
            sound[int(index)][0].add_fault(f"/{field}", cause)
        else:
            of_the_whole.append(Fault("", "", cause))
    if faults := [fault for draft in drafts for fault in draft.faults.values()] + of_the_whole:
        raise BadDeck(faults)
    return cards
