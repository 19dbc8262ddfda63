"""Full exports, imports and forks: the ways in which a campaign is copied with its secrets."""

from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.state import GM, AnyState, Parent


def _disclose_every_order(state: AnyState) -> None:
    seeds = state.record.seeds
    for owner in [GM, *state.record.seats]:
        seeds.disclosed[owner] = (seeds.epoch, seeds.made.get(f"{owner}/shuffle", 0))


class CampaignExported(RecordFact):
    """Someone took a copy of everything up to here, secrets included."""

    stored_as = "CampaignExported"

    def evolve(self, state: AnyState, event: Event) -> None:
        _disclose_every_order(state)


class CampaignImported(RecordFact):
    """What comes before this was read from an archive, which ended in `checkpoint`, signed with `key`.

    `following` has the leaf hashes of the events that the export caused in `source`, where they stayed.
    """

    stored_as = "CampaignImported"

    source: str
    checkpoint: str
    key: str
    following: list[str] = []

    def evolve(self, state: AnyState, event: Event) -> None:
        _disclose_every_order(state)
        state.play.latest, state.record.closed = 0, None


class ForkTaken(RecordFact):
    """The GM made another campaign from this one as it stood at position `at`."""

    stored_as = "ForkTaken"

    fork: str
    name: str
    at: int
    keep_order: bool


class CampaignForked(RecordFact):
    """What comes before this was inherited from the campaign `parent`."""

    stored_as = "CampaignForked"

    parent: str
    name: str
    keep_order: bool

    def evolve(self, state: AnyState, event: Event) -> None:
        record = state.record
        record.name, record.inherited = self.name, event.position - 1
        record.parent = Parent(self.parent, record.inherited)
        state.play.latest, record.closed = 0, None
        if not self.keep_order:
            _disclose_every_order(state)


def record_export(ref: AnyReferee) -> None:
    """The archive ends with the first of these events, so it tells nothing of what is to come."""
    ref.require_gm()
    ref.record(CampaignExported())
    deal_afresh(ref)


def record_fork(ref: AnyReferee, fact: ForkTaken) -> None:
    """Record a fork in its parent, whose play stays as it is."""
    ref.require_gm()
    ref.record(fact)
    if fact.keep_order:
        # The fork holds the spent seeds, and after a rewind some of those are still to come.
        ref.dealer.renew_secret()


def deal_afresh(ref: AnyReferee) -> None:
    """After seeds were given away: start a new secret, and shuffle each deck whose order is known."""
    ref.dealer.renew_secret()
    ref.dealer.shuffle_disclosed()
