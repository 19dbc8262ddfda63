"""Search. The index proposes events, and only what the reader may read of each one decides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Annotated

from domain import limits
from domain.campaign.amendments import CharacterRenamed
from domain.engine.events import Event, type_term
from domain.fields import shape
from domain.ledger.followers.findable import character_term, findable_by_audience, member_term
from domain.ledger.followers.index import Term
from domain.refusals import Invalid
from domain.words import Words, terms_sought_for, words_in
from projections.reader import Reader

SearchWords = Annotated[
    str,
    shape("Only those with all of these words, in any case and accents.", maxLength=limits.SEARCH_LENGTH),
]

_AT_ONCE = 64


class Search:
    def __init__(self, reader: Reader, typed: str) -> None:
        self._reader = reader
        if not (words := words_in(typed)):
            raise Invalid({"/q": "Give at least one word to search for."})
        names = _names(reader)
        # By word, the characters and members who have it in their names.
        self._people = {word: [term for term, name in names.items() if word in name] for word in words}

    def events(
        self, after: int, through: int, newest_first: bool, filters: Sequence[Sequence[Term]] = ()
    ) -> Iterator[Event]:
        """Those that match, in order. With `filters`, an event must also have all the terms of one."""
        reader = self._reader
        found = reader.past.search.candidates(self._choices(), reader.viewer, after, through, newest_first)
        while some := list(islice(found, _AT_ONCE)):
            if filters:
                some = [n for terms in filters for n in reader.past.index.among(some, terms, reader.viewer)]
            yield from filter(self.matches, reader.pick(some, newest_first))

    def matches(self, event: Event) -> bool:
        """`event` is as the reader may see it."""
        parts = findable_by_audience(event).values()
        words = Words(text for part in parts for text in part.texts)
        people = {term for part in parts for term in part.people}
        return all(word in words or not people.isdisjoint(named) for word, named in self._people.items())

    def _choices(self) -> list[list[str]]:
        """Each word's first term comes before any word's second, as the index goes by only the first few."""
        by_word = (
            [[term, *named] for term in terms_sought_for(word)] for word, named in self._people.items()
        )
        return [choice for choices in zip_longest(*by_word) for choice in choices if choice]


def _names(reader: Reader) -> dict[str, Words]:
    """By term, each member's name and every name that a character has had."""
    record, names = reader.campaign.state.record, defaultdict[str, list[str]](list)
    for id, member in record.members.items():
        names[member_term(id)].append(member.name)
    for id, seat in record.seats.items():
        names[character_term(id)].append(seat.label)
    for event in reader.find(type_term(CharacterRenamed)):
        if isinstance(event.fact, CharacterRenamed):
            names[character_term(event.character or "")].append(event.fact.formerly)
    return {term: Words(texts) for term, texts in names.items()}
