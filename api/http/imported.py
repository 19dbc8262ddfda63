"""An archive is checked as it comes in, but no check can try every read of what a forger made up."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import HTTPException

from api.http.call import Call
from domain.campaign.copies import CampaignImported
from domain.campaign.rulebook import UnreadableEvent
from domain.ledger.campaign import StoredPast
from domain.ledger.verification.findings import DAMAGE
from domain.refusals import Refusal

_log = logging.getLogger(__name__)


@contextmanager
def blaming_the_archive(call: Call) -> Iterator[None]:
    """In a campaign that was imported, data that the code chokes on is refused as unreadable."""
    try:
        yield
    except (Refusal, HTTPException):
        raise
    except DAMAGE as error:
        campaign = getattr(call, "campaign", None)
        if campaign is None or not StoredPast(campaign).first(f"type:{CampaignImported.__name__}"):
            raise
        _log.exception("Could not answer for the imported campaign %s", campaign.id)
        raise UnreadableEvent(
            "This campaign was imported, and its archive may hold something that this request cannot use. "
            "The server's log has the cause."
        ) from error
