"""One webhook follows the log: it sends a message, and only then saves that it has."""

import logging
from collections.abc import Collection
from datetime import timedelta
from threading import Lock

from msgspec.structs import replace

from api.service import Service
from api.webhooks.addresses import address_of
from api.webhooks.messages import next_message, send
from api.webhooks.posting import Reply
from domain.engine.state import AnyState
from domain.ledger.store.errors import PersistenceError
from domain.ledger.store.webhooks import Progress, Webhook
from domain.ledger.writing.environment import timestamp
from domain.refusals import NotFound
from projections.views.notices import STRETCH

_MINUTE, _HOUR = 60, 3_600
# The wait after each failure in a row. They come to three days.
RETRY_SECONDS = (
    *(3, 10, 30, 2 * _MINUTE, 10 * _MINUTE, 30 * _MINUTE),
    *(_HOUR, 3 * _HOUR, 8 * _HOUR, 12 * _HOUR, 24 * _HOUR, 24 * _HOUR),
)
# Answers that no retry will change. Discord bans an address that goes on asking after these.
_FINAL_STATUSES = {"standard": {410}, "discord": {401, 403, 404, 410}}

ORIGIN_NOT_ALLOWED = "The host no longer allows this origin."

# However many webhooks are behind, commands share the processor with only one of them.
_reading_the_log = Lock()
_log = logging.getLogger(__name__)


def has_ended(webhook: Webhook, state: AnyState, now: str) -> bool:
    """A webhook lasts as long as the token or key that it was made with."""
    return not webhook.caller.is_current(state) or webhook.caller.has_expired(state, now)


def is_allowed(webhook: Webhook, origins: Collection[str]) -> bool:
    return address_of(webhook.subscription.url).origin in origins


class Delivery:
    """For one thread at a time."""

    def __init__(self, service: Service, origins: Collection[str], id: str) -> None:
        self._service, self._origins, self._id = service, origins, id
        self._webhooks, self._clock = service.ledger.store.webhooks, service.ledger.environment.clock
        # Up to here there is nothing to send. Saving that after each command would cost a commit each time.
        self.looked_through = 0
        self._unsaved: Progress | None = None

    def step(self) -> bool:
        """Make one attempt, if one is due. False if there is nothing to do for now."""
        if self._unsaved:
            # While the database takes no writes, a message must not be sent over and over.
            self._save(self._unsaved)
        webhook = self._webhooks.get(self._id)
        if webhook is None or webhook.progress.due is None or webhook.progress.due > self._now():
            return False
        try:
            return self._attempt(webhook)
        except PersistenceError:
            raise
        except Exception:
            _log.exception("Webhook %s of campaign %s failed", self._id, webhook.caller.campaign)
            self._failed(webhook, Reply(None, "The server failed. Its log has the cause."))
            return False

    def _attempt(self, webhook: Webhook) -> bool:
        progress = webhook.progress
        after = max(progress.position, self.looked_through)
        with _reading_the_log:
            try:
                campaign = self._service.ledger.campaigns.get(webhook.caller.campaign)
            except NotFound:
                campaign = None
            if campaign is None or has_ended(webhook, campaign.state, self._now()):
                self._webhooks.delete(self._id)
                return False
            if after >= campaign.head:
                return False
            message, through = next_message(self._service, campaign, webhook, after)
        if message is None or progress.parts >= len(message.bodies):
            if through - progress.position >= STRETCH or progress.parts or progress.failures:
                self._save(Progress(through))
            self.looked_through = through
        elif not is_allowed(webhook, self._origins):
            self._save(replace(progress, failures=progress.failures + 1, fault=ORIGIN_NOT_ALLOWED, due=None))
        elif (reply := send(self._service, webhook, message, progress.parts)).fault:
            self._failed(webhook, reply)
        else:
            due, parts = self._now(reply.wait) if reply.wait else "", progress.parts + 1
            is_whole = parts == len(message.bodies)
            self._save(Progress(through, due=due) if is_whole else Progress(after, parts, due=due))
        return True

    def _failed(self, webhook: Webhook, reply: Reply) -> None:
        failures, due = webhook.progress.failures + 1, None
        if (
            failures <= len(RETRY_SECONDS)
            and reply.status not in _FINAL_STATUSES[webhook.subscription.format]
        ):
            due = self._now(max(RETRY_SECONDS[failures - 1], reply.wait))
        else:
            _log.warning(
                "Webhook %s of campaign %s stopped: %s", self._id, webhook.caller.campaign, reply.fault
            )
        self._save(replace(webhook.progress, failures=failures, fault=reply.fault, due=due))

    def _save(self, progress: Progress) -> None:
        self._unsaved = progress
        self._webhooks.save(self._id, progress)
        self._unsaved = None

    def _now(self, plus_seconds: float = 0) -> str:
        return timestamp(self._clock() + timedelta(seconds=plus_seconds))
