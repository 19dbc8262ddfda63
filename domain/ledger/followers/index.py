"""The index, which finds events by term, and knows which ones rewinds have superseded."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import cast

from domain import limits
from domain.campaign.repairs import Rewound
from domain.campaign.sightings import sighting_terms
from domain.engine.dealers.server import cut_term
from domain.engine.events import Event
from domain.engine.game import AnyGame
from domain.engine.secrecy import EVERYTHING, Viewer
from domain.lazy import lazy
from domain.ledger.followers.follower import Follower
from domain.ledger.log.sealing import open_entry
from domain.ledger.store.entries import Receipt
from domain.ledger.store.index import IndexTables
from domain.ledger.store.mending import IndexMender
from domain.ledger.store.store import Store

_BATCH = 250
_TERMS_AT_ONCE = 4_000

# One term, or a choice of terms of which any will do.
Term = str | list[str]


def facets(type: str | None = None, character: str | None = None, actor: str | None = None) -> list[str]:
    """The terms for what an event is, whom it is about and who caused it."""
    named = (("type", type), ("character", character), ("actor", actor))
    return [f"{name}:{value}" for name, value in named if value]


def all_of(facets: Sequence[str]) -> str:
    """One term for several facets, so that a filter on them never reads past events that have only some."""
    return " ".join(facets)


def card_term(owner: str, card: str) -> str:
    return f"card:{owner}:{card}"


def key_term(key: str) -> str:
    return f"key:{key}"


class Index(Follower):
    version = 1

    @lazy
    def tables(self) -> IndexTables:
        return IndexTables(self.store.database, self.key)

    @lazy
    def _current(self) -> IndexTables:
        self.catch_up(self.campaign.head)
        return self.tables

    def find(
        self,
        terms: Sequence[Term],
        viewer: Viewer,
        after: int = 0,
        through: int = limits.POSITION,
        limit: int = limits.PAGE_SIZE,
        newest_first: bool = False,
    ) -> list[int]:
        """Positions that have all the terms. Put the rarest first: it alone may be a secret, or a choice."""
        first = [terms[0]] if isinstance(terms[0], str) else terms[0]
        others, rows_wanted = cast(Sequence[str], terms[1:]), limit
        while True:
            rows = self._current.find(first, others, after, through, rows_wanted, newest_first)
            found = dict.fromkeys(
                position for position, audience in rows if viewer.admits(audience, position)
            )
            if len(found) >= limit or len(rows) < rows_wanted:
                return list(found)[:limit]
            rows_wanted *= 4

    def among(self, positions: Sequence[int], terms: Sequence[Term], viewer: Viewer) -> set[int]:
        """Those of a few hundred positions that have all the terms."""
        found = set(positions)
        for term in terms:
            rows = (
                self._current.among(sorted(found), [term] if isinstance(term, str) else term) if found else []
            )
            found = {position for position, audience in rows if viewer.admits(audience, position)}
        return found

    def last_of_each(self, terms: Sequence[str], viewer: Viewer, through: int) -> list[int]:
        """The latest position of each of a few hundred terms, left out where the viewer may not find it."""
        rows = self._current.last_of_each(terms, through)
        return [position for position, audience in rows if viewer.admits(audience, position)]

    def spread(self, term: str, after: int, through: int, limit: int) -> list[int]:
        """At most `limit` of a public term's positions, evenly apart."""
        return self._current.spread(term, after, through, limit)

    def superseded_by(self, positions: Sequence[int]) -> dict[int, int]:
        """For those of some ascending positions whose play no longer counts, the rewind that took it back."""
        return self._current.superseded_by(positions)

    def catch_up(self, through: int) -> None:
        campaign = self.campaign
        while (after := self.tables.position()) < through:
            terms: list[tuple[str, int, str | None]] = []
            rewinds: dict[int, int] = {}
            for entry in campaign.log.read(campaign.id, after, min(through, after + _BATCH)):
                event = open_entry(entry, campaign.rulebook, EVERYTHING)
                found = terms_of(campaign.rulebook.game, event, entry.receipt)
                terms += [(term, event.position, audience) for term, audience in found]
                if isinstance(event.fact, Rewound):
                    rewinds[event.position] = event.fact.to
                # On SQLite, every campaign waits for this transaction. A rewind may rewrite many ranges.
                if rewinds or len(terms) >= _TERMS_AT_ONCE:
                    break
            self.tables.add(after, event.position, terms, rewinds)

    def rebuild(self, scratch: Store, advance: Callable[[int], None]) -> int:
        mender = IndexMender(self.store.database, scratch.database, self.campaign.id, self.key)
        right, indexed = Index(scratch, self.campaign), mender.mend_position()
        for step in range(_BATCH, indexed + _BATCH, _BATCH):
            right.catch_up(min(step, indexed))
            advance(min(step, indexed))
        repairs = mender.mend_terms(indexed) + mender.mend_superseded(right.catch_up)
        self.catch_up(self.campaign.head)
        mender.delete_other_versions()
        return repairs


def terms_of(game: AnyGame, event: Event, receipt: Receipt | None = None) -> Iterator[tuple[str, str | None]]:
    """Each term that finds an event, with its audience."""
    fact, chance = event.fact, event.chance
    public = [*_facet_terms(event.type, event.character, event.actor), *fact.terms()]
    public += sighting_terms(game.piles, event)
    if event.character and not event.moves and (card := fact.about_card()):
        public.append(card_term(event.character, card.id))
    if chance and chance.cut:
        public.append(cut_term(chance.owner, chance.epoch, chance.number))
    if receipt and receipt.key:
        public.append(key_term(receipt.key))
    yield from ((term, None) for term in public)
    yield from ((term, event.audience) for term in fact.sealed_terms())
    for move in event.moves:
        yield from ((card_term(move.owner, card.id), move.audience) for card in move.cards or ())


@lru_cache(4096)
def _facet_terms(type: str, character: str | None, actor: str) -> tuple[str, ...]:
    single = facets(type, character, actor)
    return tuple(all_of(some) for size in (1, 2, 3) for some in combinations(single, size))
