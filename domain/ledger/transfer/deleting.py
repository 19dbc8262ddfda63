"""The host deletes a campaign."""

from domain.ledger.ledger import Ledger
from domain.ledger.store.deletion import Lineage, begin_deletion, finish_deletions
from domain.ledger.store.errors import IntegrityError
from domain.ledger.transfer.erasing_forks import finish_erasures, forks_named_by
from domain.names import spelling_of
from domain.refusals import Refusal


def delete_campaign(ledger: Ledger, id: str, confirmed_name: str) -> None:
    """Its forks and its imports are campaigns of their own, and stay."""
    # An erasure that has not yet reached the forks could not find them afterwards.
    finish_erasures(ledger)
    while True:
        campaign = ledger.campaigns.get(id)
        record = campaign.state.record
        if spelling_of(confirmed_name) != spelling_of(record.name):
            raise Refusal("wrong-name", f"Nothing was deleted. To confirm, give its name: {record.name}")
        parent = record.parent.id if record.parent else None
        lineage = Lineage(parent, record.inherited, forks_named_by(ledger, campaign))
        try:
            begin_deletion(ledger.store.database, id, campaign.head, lineage)
            break
        except IntegrityError:
            continue
    ledger.campaigns.forget(id)
    finish_deletions(ledger.store.database)


def finish_interrupted(ledger: Ledger) -> None:
    """Finish any erasure or deletion that a crash has cut short."""
    finish_erasures(ledger)
    finish_deletions(ledger.store.database)
