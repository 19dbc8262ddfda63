"""The index that finds events by term, and knows which ones rewinds have superseded.

It is a projection, brought up to date in batches as events are appended, and by whoever reads it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil
from typing import Any

from domain import limits
from domain.campaign.dealers import cut_term
from domain.campaign.events import Event, Fact
from domain.campaign.repairs import Rewound, sighting_terms
from domain.campaign.rulebook import Rulebook
from domain.campaign.secrecy import EVERYTHING, Viewer
from domain.cards.card import CardName
from domain.ledger.database import Database, Transaction
from domain.ledger.entries import Entry, open_entry
from domain.ledger.log import Log

_BATCH = 2_000
_DENSE = 10
_SEEKS = 500
_EVERYONE = ""


def facets(type: str | None = None, character: str | None = None, actor: str | None = None) -> list[str]:
    """The terms for what an event is, whom it is about and who caused it."""
    named = (("type", type), ("character", character), ("actor", actor))
    return [f"{name}:{value}" for name, value in named if value]


def all_of(facets: Sequence[str]) -> str:
    """One term for several facets, so that a filter on them never reads past events that have only some."""
    return " ".join(facets)


def type_term(fact: type[Fact]) -> str:
    return all_of(facets(fact.__name__))


def card_term(owner: str, card: str) -> str:
    return f"card:{owner}:{card}"


def key_term(key: str) -> str:
    return f"key:{key}"


class Index:
    def __init__(self, database: Database, log: Log, campaign: str, rulebook: Rulebook) -> None:
        self._database = database
        self._log = log
        self._campaign = campaign
        self._rulebook = rulebook

    def position(self) -> int:
        rows = self._database.read("SELECT position FROM indexed WHERE campaign = ?", (self._campaign,))
        return rows[0][0] if rows else 0

    def catch_up(self, through: int) -> None:
        while (after := self.position()) < through:
            entries = list(self._log.read(self._campaign, after, min(through, after + _BATCH)))
            events = [open_entry(entry, self._rulebook, EVERYTHING) for entry in entries]
            rows = {
                (self._campaign, term, event.position, audience or _EVERYONE)
                for entry, event in zip(entries, events, strict=True)
                for term, audience in self._terms(entry, event)
            }
            with self._database.transaction() as transaction:
                transaction.run("INSERT INTO indexed VALUES (?, 0) ON CONFLICT DO NOTHING", (self._campaign,))
                # Of several workers that index the same batch, one wins this update.
                if transaction.run(
                    "UPDATE indexed SET position = ? WHERE campaign = ? AND position = ? RETURNING position",
                    (events[-1].position, self._campaign, after),
                ):
                    transaction.insert("terms", sorted(rows))
                    for event in events:
                        if isinstance(event.fact, Rewound):
                            self._supersede(transaction, event.position, event.fact.to)

    def _terms(self, entry: Entry, event: Event) -> Iterator[tuple[str, str | None]]:
        """Each term with its audience."""
        fact, chance = event.fact, event.chance
        public = [*_facet_terms(event.type, event.character, event.actor), *fact.terms()]
        public += sighting_terms(self._rulebook.game.piles, event)
        if event.character and not event.moves and isinstance(card := getattr(fact, "card", None), CardName):
            public.append(card_term(event.character, card.id))
        if chance and chance.cut:
            public.append(cut_term(chance.owner, chance.epoch, chance.number))
        if entry.receipt and entry.receipt.key:
            public.append(key_term(entry.receipt.key))
        if isinstance(fact, Rewound):
            # The audience column is free here, and saves reading the event to follow a chain of rewinds.
            yield "rewind", str(fact.to)
        yield from ((term, None) for term in public)
        for move in event.moves:
            yield from ((card_term(move.owner, card.id), move.audience) for card in move.cards or ())

    def _supersede(self, transaction: Transaction, rewind: int, to: int) -> None:
        """Going back into a superseded range makes part of it count again, less its own rewinds."""
        ranges = [(to + 1, rewind - 1, rewind)]
        while around := transaction.run(
            "SELECT first FROM superseded WHERE campaign = ? AND last >= ? ORDER BY last LIMIT 1",
            (self._campaign, to),
        ):
            earlier = transaction.run(
                "SELECT position, audience FROM terms WHERE campaign = ? AND term = 'rewind' "
                "AND position >= ? AND position <= ? ORDER BY position DESC LIMIT 1",
                (self._campaign, around[0][0], to),
            )
            if not earlier:
                break
            position, to = earlier[0][0], int(earlier[0][1])
            ranges.append((to + 1, position - 1, position))
        transaction.run("DELETE FROM superseded WHERE campaign = ? AND last >= ?", (self._campaign, to))
        transaction.insert("superseded", [(self._campaign, *row) for row in ranges if row[0] <= row[1]])

    def superseded_by(self, positions: Sequence[int]) -> dict[int, int]:
        """For those of some ascending positions whose play no longer counts, the rewind that took it back."""
        if positions and positions[-1] - positions[0] <= len(positions) * _DENSE:
            ranges = self._database.read(
                "SELECT first, last, rewind FROM superseded WHERE campaign = ? AND last >= ? AND last <= "
                "COALESCE((SELECT MIN(last) FROM superseded WHERE campaign = ? AND last >= ?), ?)",
                (self._campaign, positions[0], self._campaign, positions[-1], positions[-1]),
            )
        else:
            # Ask for each position's own range, so that the rewinds between them cost nothing.
            ranges = [
                found
                for n in range(0, len(positions), _SEEKS)
                for found in self._around(positions[n : n + _SEEKS])
            ]
        return {
            position: rewind
            for first, last, rewind in ranges
            for position in positions[bisect_left(positions, first) : bisect_right(positions, last)]
        }

    def _around(self, positions: Sequence[int]) -> list[tuple[Any, ...]]:
        return self._database.read(
            f"WITH wanted (n) AS (VALUES {', '.join(['(?)'] * len(positions))}) "
            "SELECT first, last, rewind FROM superseded WHERE campaign = ? AND last IN "
            "(SELECT (SELECT MIN(last) FROM superseded WHERE campaign = ? AND last >= n) FROM wanted)",
            (*positions, self._campaign, self._campaign),
        )

    def find(
        self,
        terms: Sequence[str],
        viewer: Viewer,
        after: int = 0,
        through: int = limits.POSITION,
        limit: int = limits.PAGE_SIZE,
        newest_first: bool = False,
    ) -> list[int]:
        """Positions that have all the terms. Put the rarest first: it alone may have an audience."""
        statement = (
            "SELECT DISTINCT position FROM terms AS found "
            "WHERE campaign = ? AND term = ? AND position > ? AND position <= ?"
        )
        parameters: list[Any] = [self._campaign, terms[0], after, through]
        for sight in viewer.sights:
            audiences = [_EVERYONE, *sight.audiences]
            statement += f" AND (audience IN ({_places(audiences)})"
            parameters += audiences
            for opening in sight.openings:
                statement += f" OR audience IN ({_places(opening.audiences)}) AND position BETWEEN ? AND ?"
                parameters += [*opening.audiences, opening.first, opening.last]
            statement += ")"
        for term in terms[1:]:
            statement += (
                " AND (SELECT 1 FROM terms WHERE campaign = found.campaign AND term = ? "
                "AND position = found.position AND audience = '') = 1"
            )
            parameters.append(term)
        statement += f" ORDER BY position {'DESC' if newest_first else 'ASC'} LIMIT ?"
        return [position for (position,) in self._database.read(statement, [*parameters, limit])]

    def spread(self, term: str, after: int, through: int, limit: int) -> list[int]:
        """At most `limit` of a public term's positions, evenly apart. It hops over all the others."""
        following = (
            "(SELECT position FROM terms WHERE campaign = ? AND term = ? "
            "AND position >= {} AND position <= ? ORDER BY position LIMIT 1)"
        )
        rows = self._database.read(
            f"WITH RECURSIVE hop (n) AS (SELECT {following.format('?')} UNION ALL "
            f"SELECT {following.format('n + ?')} FROM hop WHERE n IS NOT NULL) "
            "SELECT n FROM hop WHERE n IS NOT NULL",
            (
                self._campaign,
                term,
                after + 1,
                through,
                self._campaign,
                term,
                ceil((through - after) / limit),
                through,
            ),
        )
        return [position for (position,) in rows]

    def latest_use(self, key: str) -> tuple[int, int, int | None]:
        """In one query: the log's head, how far the index has got, and its latest position with a key."""
        ((head, indexed, position),) = self._database.read(
            "SELECT (SELECT MAX(originator_version) FROM events WHERE originator_id = ?), "
            "(SELECT position FROM indexed WHERE campaign = ?), "
            "(SELECT MAX(position) FROM terms WHERE campaign = ? AND term = ?)",
            (self._campaign, self._campaign, self._campaign, key_term(key)),
        )
        return head, indexed or 0, position


@lru_cache(4096)
def _facet_terms(type: str, character: str | None, actor: str) -> tuple[str, ...]:
    single = facets(type, character, actor)
    return tuple(all_of(some) for size in (1, 2, 3) for some in combinations(single, size))


def _places(values: Sequence[str] | frozenset[str]) -> str:
    return ", ".join("?" * len(values))
