"""What characters were called at the time of an event, so that a rename changes no earlier sentence."""

from domain.campaign.amendments import CharacterRenamed
from domain.engine.events import type_term
from domain.lazy import lazy
from domain.ledger.followers.index import all_of, facets
from projections.reader import Reader


class FormerNames:
    """Where nobody has been renamed since, all of its answers together cost one query."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        # By character, the positions between two of its renames, and the name that it had there.
        self._spans: dict[str, tuple[range, str | None]] = {}

    @lazy
    def _latest_rename(self) -> int:
        return self._nearest(type_term(CharacterRenamed), 0, self._reader.campaign.head, newest=True) or 0

    def at(self, position: int, character: str) -> str | None:
        """None if it is called the same today."""
        if position >= self._latest_rename:
            return None
        if character not in self._spans or position not in self._spans[character][0]:
            self._spans[character] = self._span(position, character)
        return self._spans[character][1]

    def _span(self, position: int, character: str) -> tuple[range, str | None]:
        campaign, term = self._reader.campaign, all_of(facets(CharacterRenamed.stored_as, character))
        first = self._nearest(term, 0, position, newest=True) or 0
        if following := self._nearest(term, position, campaign.head, newest=False):
            renamed = campaign.event(following).fact
            assert isinstance(renamed, CharacterRenamed)
            return range(first, following), renamed.formerly
        return range(first, campaign.head + 1), None

    def _nearest(self, term: str, after: int, through: int, newest: bool) -> int | None:
        found = self._reader.past.index.find([term], self._reader.viewer, after, through, 1, newest)
        return found[0] if found else None
