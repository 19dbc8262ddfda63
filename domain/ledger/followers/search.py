"""The search index, which proposes the events that may hold some words."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from domain import limits
from domain.engine.secrecy import EVERYTHING, Viewer
from domain.lazy import lazy
from domain.ledger.followers.findable import findable_by_audience
from domain.ledger.followers.follower import Follower
from domain.ledger.log.sealing import open_entry
from domain.ledger.store.entries import Entry
from domain.ledger.store.mending import WordMender
from domain.ledger.store.store import Store
from domain.ledger.store.words import WordRow, WordTables
from domain.words import terms_held_by, words_in

_BATCH = 1_000
_ROWS_AT_ONCE = 5_000
# A search is narrowed by this many choices of terms, each of at most so many. The events decide the rest.
_MOST_CHOICES = 12
_WIDEST_CHOICE = 200
_LONGEST_ID = 100


class SearchIndex(Follower):
    """It catches up only when it is searched, so that no command waits for it."""

    version = 1

    @lazy
    def tables(self) -> WordTables:
        return WordTables(self.store.database, self.key)

    def position(self) -> int:
        return self.tables.progress().position

    def candidates(
        self, choices: Sequence[Sequence[str]], viewer: Viewer, after: int, through: int, newest_first: bool
    ) -> Iterator[int]:
        """In order, every position at which the viewer may read a term of each choice, and some others.

        So open each event as the viewer, and let what they may read of it decide.
        """
        self.catch_up(through)
        rarest, *others = choices[:_MOST_CHOICES]
        if others:
            rarest, *others = sorted([rarest, *others], key=self.tables.rough_count)
        others = [any_of for any_of in others if len(any_of) <= _WIDEST_CHOICE]
        found = (self.tables.find(term, others, after, through, newest_first) for term in rarest)
        readable = ((n for n, audience in rows if viewer.admits(audience, n)) for rows in found)
        return (position for position, _ in groupby(heapq.merge(*readable, reverse=newest_first)))

    def catch_up(self, through: int) -> None:
        while (start := self.tables.progress()).position < through:
            rows: list[WordRow] = []
            reached = start.position
            for entry in self.campaign.log.read(self.campaign.id, reached, min(through, reached + _BATCH)):
                rows += self._rows_of(entry)
                reached += 1
                # On SQLite, every campaign waits for this transaction.
                if len(rows) >= _ROWS_AT_ONCE:
                    break
            self.tables.add(start, reached, rows)

    def redo(self, positions: Collection[int]) -> None:
        """Call it once text has been erased from the stored events at some positions. Their words go."""
        indexed = self.tables.note_erasure()
        self._mender(self.store).delete_other_versions()
        redone = {position for position in positions if position <= indexed}
        right = chain.from_iterable(map(self._rows_of, self.campaign.log.pick(self.campaign.id, redone)))
        self.tables.replace(redone, right)

    def rebuild(self, scratch: Store, advance: Callable[[int], None]) -> int:
        mender, right, repairs = self._mender(scratch), SearchIndex(scratch, self.campaign), 0
        while True:
            indexed, erasures = mender.mend_position(), self.tables.progress().erasures
            right.catch_up(indexed)
            repairs += mender.mend_terms(indexed)
            if self.tables.progress().erasures == erasures:
                break
            # Words that were erased meanwhile may just have been put back.
            right.tables.clear()
        self.catch_up(self.campaign.head)
        mender.delete_other_versions()
        return repairs

    def _mender(self, scratch: Store) -> WordMender:
        return WordMender(self.store.database, scratch.database, self.campaign.id, self.key)

    def _rows_of(self, entry: Entry) -> Iterator[WordRow]:
        event = open_entry(entry, self.campaign.rulebook, EVERYTHING)
        for audience, part in findable_by_audience(event).items():
            people = filter(_fits_in_key, part.people)
            terms = dict.fromkeys(chain(people, *map(_terms_in, part.texts)))
            # A long list of readers is not repeated for each word. The event is then proposed to everyone.
            kept = audience if audience and _fits_in_key(audience) else None
            # Each audience has the limit to itself, or a secret's length could decide what others find.
            yield from ((term, event.position, kept) for term in islice(terms, limits.SEARCH_TERMS))


def _fits_in_key(text: str) -> bool:
    return len(text) <= _LONGEST_ID and text.isprintable()


def _terms_in(text: str) -> Iterable[str]:
    return (term for word in words_in(text) for term in terms_held_by(word))
