"""The Conditions that a deck's effects name."""

import re
from collections.abc import Mapping, Sequence

from api.decks.cells import as_id
from api.decks.faults import listed, quoted
from domain.cards.card import Design
from domain.fields import SLUG_PATTERN
from domain.names import Names, ids_for
from domain.references import Reference, references_in, with_references_replaced


class KnownConditions:
    """Those of the table, given by id, and those that the deck itself defines."""

    def __init__(self, cards: Sequence[Design], of_the_table: Mapping[str, str]) -> None:
        rows = [card for card in cards if card.is_condition]
        ids = ids_for([(row.id, row.name) for row in rows], of_the_table)
        self._known = {id: row.name for id, row in zip(ids, rows, strict=True)} | dict(of_the_table)
        self._names = Names(self._known)

    def tidied(self, card: Design) -> Design:
        """A name that is its id but for case and spaces becomes the id. Any other stays readable."""

        def stored(reference: Reference) -> str:
            id = as_id(reference.typed)
            same = re.fullmatch(SLUG_PATTERN, id) and self._names.matching(reference.typed) in ([], [id])
            return id if same else reference.typed

        return with_references_replaced(card, stored)

    def warnings(self, cards: Sequence[Design]) -> list[str]:
        """One for each Condition that is named and not known."""
        unknown: dict[str, str] = {}
        for card in cards:
            for reference in references_in(card):
                if not self._names.matching(reference.typed):
                    unknown.setdefault(reference.typed, card.name)
        known = f" The Conditions are {listed(list(self._known.values()))}." if self._known else ""
        return [
            f"An effect of {quoted(card)} names the Condition {quoted(typed)}, which is not defined.{known}"
            for typed, card in unknown.items()
        ]
