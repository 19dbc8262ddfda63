"""Finishes an erasure: it is carried to the forks on this server, and out of all that is derived."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from domain import limits
from domain.campaign.erasure.commands import record_erasure
from domain.campaign.erasure.facts import Origin, TextErased
from domain.campaign.erasure.finding import Found, texts_of_command, texts_of_member
from domain.campaign.members import MemberRevoked, has_another_gm
from domain.campaign.transfers import ForkTaken
from domain.engine.events import Event, Fact, type_term
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import EVERYTHING
from domain.ledger.caller import THE_HOST
from domain.ledger.followers.index import Index
from domain.ledger.followers.search import SearchIndex
from domain.ledger.followers.upkeep import catch_up_followers
from domain.ledger.ledger import Ledger
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.erasing import erasures_of
from domain.ledger.store.deletion import lineage_of_deleted
from domain.ledger.store.erasure import mark_finished, pending_erasures
from domain.refusals import NotFound


@dataclass(frozen=True)
class _Erasure:
    """One erasure command: the facts that it recorded from `position` on."""

    origin: Origin
    position: int
    facts: Sequence[TextErased]


class _NothingToCarry(Exception):
    """The fork has this erasure, or never had its texts."""


def finish_erasures(ledger: Ledger) -> None:
    """Each step can be repeated, so this also finishes what a crash has cut short."""
    database = ledger.store.database
    while pending := pending_erasures(database):
        for id, (finished, position) in pending.items():
            with suppress(NotFound):
                campaign = ledger.campaigns.get(id)
                catch_up_followers(ledger.store, campaign)
                facts = (event.fact for event in _events(ledger, campaign, TextErased, finished))
                erased = erasures_of(fact for fact in facts if isinstance(fact, TextErased))
                SearchIndex(ledger.store, campaign).redo(erased)
                _carry_to_each(ledger, campaign, id, forks_named_by(ledger, campaign), limits.POSITION)
            database.forget_old_pages()
            mark_finished(database, id, position)


def forks_named_by(ledger: Ledger, campaign: Campaign) -> list[str]:
    facts = (event.fact for event in _events(ledger, campaign, ForkTaken))
    return [fact.fork for fact in facts if isinstance(fact, ForkTaken)]


def _carry_to_each(
    ledger: Ledger, ancestor: Campaign, parent: str, forks: Sequence[str], shared: int
) -> None:
    """`shared` is the last position that `parent` has from the ancestor."""
    for id in forks:
        try:
            fork = ledger.campaigns.get(id)
        except NotFound:
            deleted = lineage_of_deleted(ledger.store.database, id)
            if deleted and deleted.parent == parent:
                _carry_to_each(ledger, ancestor, id, deleted.forks, min(shared, deleted.inherited))
            continue
        # A log also names the forks of the campaigns that it was copied from.
        if (origin := fork.state.record.parent) and origin.id == parent:
            carry_erasures(ledger, ancestor, fork, min(shared, origin.position))


def carry_erasures(ledger: Ledger, ancestor: Campaign, fork: Campaign, shared: int) -> None:
    """Record in a fork each erasure that its ancestor made after their last `shared` position."""
    for erasure in _erasures(ledger, ancestor):
        if erasure.position > shared:
            with suppress(_NothingToCarry):
                ledger.writer.execute(fork, THE_HOST, "carry-erasure", _Carrying(erasure, shared).decide)


@dataclass(frozen=True)
class _Carrying:
    erasure: _Erasure
    shared: int

    def decide(self, ref: AnyReferee) -> None:
        origin, facts, members = self.erasure.origin, self.erasure.facts, ref.state.record.members
        member, position = facts[0].member, facts[0].position
        if self._is_carried(ref):
            raise _NothingToCarry
        if member and member in members:
            found = texts_of_member(ref, member)
            if members[member].credential and has_another_gm(ref.state, member):
                ref.record(MemberRevoked(member))
        elif position and position <= self.shared:
            is_player = origin.actor in members and members[origin.actor].role != "gm"
            found = texts_of_command(ref, position, origin.actor if is_player else None)
        else:
            raise _NothingToCarry
        # The texts that were gone before the fork was made can no longer be found in it.
        removed = {place for fact in facts for place in fact.removed if place[0] <= self.shared}
        hidden = {place for fact in facts for place in fact.hidden if place[0] <= self.shared}
        found = Found(sorted({*found.removed, *removed}), sorted({*found.hidden, *hidden}))
        record_erasure(ref, member, position, found, origin)

    def _is_carried(self, ref: AnyReferee) -> bool:
        past, after = ref.context.past, self.shared
        while after := past.first(type_term(TextErased), after) or 0:
            fact = past.event(after).fact
            if isinstance(fact, TextErased) and fact.origin == self.erasure.origin:
                return True
        return False


def _erasures(ledger: Ledger, campaign: Campaign) -> Iterator[_Erasure]:
    for command, group in groupby(_events(ledger, campaign, TextErased), lambda event: event.command):
        events = list(group)
        facts = [event.fact for event in events if isinstance(event.fact, TextErased)]
        yield _Erasure(
            facts[0].origin or Origin(campaign.id, command.position, events[0].actor), command.position, facts
        )


def _events(ledger: Ledger, campaign: Campaign, kind: type[Fact], after: int = 0) -> Iterator[Event]:
    found = Index(ledger.store, campaign).find(
        [type_term(kind)], EVERYTHING, after, campaign.head, limits.POSITION
    )
    return campaign.pick(EVERYTHING, found)
