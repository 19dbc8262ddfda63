"""Test messages, which are sent while their request waits."""

from threading import BoundedSemaphore

from api.http.problems import too_fast
from api.http.rate_limits import RateLimiter
from api.service import Service
from api.webhooks.messages import send, trial_message
from api.webhooks.posting import TIMEOUT_SECONDS, Reply
from domain import limits
from domain.ledger.log.campaign import Campaign
from domain.ledger.store.webhooks import Webhook

# Half of the threads that a worker keeps for commands, so slow receivers cannot take them all.
_AT_ONCE = 16


class Trials:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._rate = RateLimiter(limits.WEBHOOK_TESTS)
        self._places = BoundedSemaphore(_AT_ONCE)

    def send(self, campaign: Campaign, webhook: Webhook) -> Reply:
        if wait := self._rate.spend((campaign.id, webhook.caller.member)):
            raise too_fast("rate-limited", f"A member may send {limits.WEBHOOK_TESTS} tests a minute.", wait)
        if not self._places.acquire(blocking=False):
            raise too_fast("rate-limited", "The server is waiting for other tests.", TIMEOUT_SECONDS)
        try:
            return send(self._service, webhook, trial_message(self._service, campaign, webhook))
        finally:
            self._places.release()
