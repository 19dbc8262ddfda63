"""Cards as a file gives them, and the checks that make them a deck."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, structs

from api.decks.faults import BadDeck, Fault, listed
from api.schemas import UNKNOWN_FIELD, parse
from domain.cards.card import DeckList, Design
from domain.mechanics.effects import Effect, steps
from domain.refusals import MOST_FAULTS, Invalid

FAULTS_PER_CARD = 30
# What XML, and so a workbook, cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Draft:
    """The `number`th card of a JSON list, not yet checked."""

    def __init__(self, number: int, values: Any) -> None:
        self.number = number
        self.values = values
        self.faults: dict[str, Fault] = {}
        # Pointers to them. They are told once for the whole file, and so are not among the faults.
        self.unknown_fields: list[str] = []

    def fault(self, pointer: str, cause: str) -> Fault:
        """A fault at a JSON Pointer into this card."""
        path = pointer[1:].replace("/", ".")
        return Fault(f"/{self.number - 1}{pointer}", f"Card {self.number}{path and ', '}{path}", cause)

    def add_fault(self, pointer: str, cause: str) -> None:
        """Note a fault, unless it only follows from one that is noted at that place or within it."""
        if not any(f"{noted}/".startswith(f"{pointer}/") or not noted for noted in self.faults):
            self.faults[pointer] = self.fault(pointer, cause)

    @property
    def place(self) -> str:
        return self.fault("", "").place

    @property
    def has_no_copies(self) -> bool:
        copies = self.values.get("copies") if isinstance(self.values, dict) else None
        return copies == 0 and not isinstance(copies, bool)

    def checked(self, design: type[Design]) -> Design | None:
        try:
            card: Design = self._tidied(parse(self.values, design), "")
        except Invalid as invalid:
            self.unknown_fields = [at for at, cause in invalid.errors.items() if cause == UNKNOWN_FIELD]
            others = [error for error in invalid.errors.items() if error[1] != UNKNOWN_FIELD]
            for pointer, cause in others[:FAULTS_PER_CARD]:
                self.add_fault(pointer, cause)
            return None
        return None if self.faults else card

    def _tidied(self, value: Any, pointer: str) -> Any:
        """The one form of a value that every format can hold, so that any download imports unchanged."""
        if isinstance(value, str):
            if found := _UNPRINTABLE.search(value):
                self.add_fault(pointer, f"It holds the unprintable character U+{ord(found[0]):04X}.")
            if "\ufffd" in value:
                self.add_fault(pointer, "It holds U+FFFD, the mark of a letter that was lost. Retype it.")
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


@dataclass(frozen=True)
class Drafts:
    """All that a file gives."""

    drafts: list[Draft]
    ignored_columns: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def checked_deck(drafts: Sequence[Draft], design: type[Design]) -> tuple[list[Design], list[str]]:
    """Every card, and any warnings. Raises `BadDeck` if a card is unsound."""
    left_out = [draft.place for draft in drafts if draft.has_no_copies]
    drafts = [draft for draft in drafts if not draft.has_no_copies]
    if not drafts:
        raise BadDeck.because("Every card has 0 copies." if left_out else "The file holds no cards.")
    sound = _sound_cards(drafts, design)
    deck, of_the_whole = DeckList([card for _, card in sound]), []
    for pointer, cause in deck.faults.items():
        if pointer:
            index, _, name = pointer[1:].partition("/")
            sound[int(index)][0].add_fault(f"/{name}", cause)
        else:
            of_the_whole.append(Fault("", "", cause))
    # Many rows may have one fault in the header to blame.
    of_cards: dict[str, Fault] = {}
    for fault in (fault for draft in drafts for fault in draft.faults.values()):
        of_cards.setdefault(fault.pointer, fault)
    if faults := [*_unknown_fields(drafts, design), *of_cards.values(), *of_the_whole]:
        raise BadDeck(faults)
    return list(deck.designs.values()), _left_out(left_out)


def _sound_cards(drafts: Sequence[Draft], design: type[Design]) -> list[tuple[Draft, Design]]:
    sound, faults = [], 0
    for draft in drafts:
        if card := draft.checked(design):
            sound.append((draft, card))
        elif (faults := faults + (len(draft.faults) or 1)) >= MOST_FAULTS:
            break
    return sound


def _unknown_fields(drafts: Sequence[Draft], design: type[Design]) -> list[Fault]:
    """One fault for all of them, at the first. A list from another program has the same on every card."""
    found = [(draft, pointer) for draft in drafts for pointer in draft.unknown_fields]
    if not found:
        return []
    draft, pointer = found[0]
    others = list(dict.fromkeys(at.rpartition("/")[2] for _, at in found))[1:]
    cause = f"{UNKNOWN_FIELD} Also unknown: {listed(others)}." if others else UNKNOWN_FIELD
    if pointer.count("/") == 1:
        cause += f" A card's fields are {', '.join(design.__struct_encode_fields__)}."
    return [draft.fault(pointer, cause)]


def _left_out(places: list[str]) -> list[str]:
    if len(places) > 1:
        return [f"{places[0]} and {len(places) - 1:,} more have 0 copies, and were left out."]
    return [f"{place} has 0 copies, and was left out." for place in places]
