"""A member's webhooks."""

from typing import Annotated, Literal

from flask import current_app
from msgspec import Struct

from api.http.call import Call
from api.http.routing import CAMPAIGN, Routes
from api.webhooks.addresses import address_of
from api.webhooks.delivery import ORIGIN_NOT_ALLOWED, has_ended, is_allowed
from api.webhooks.messages import secret_of
from domain import limits
from domain.fields import IdOrName, shape
from domain.ledger.store.webhooks import Format, Progress, Subscription, Trigger, View, Webhook
from domain.ledger.writing.environment import timestamp
from domain.refusals import Invalid, NotFound
from projections.views.table import Time

routes = Routes("Webhooks")

EventTypes = Annotated[
    list[IdOrName], shape("With `events`: only these types of event.", minItems=1, uniqueItems=True)
]


class NewWebhook(Struct):
    url: Annotated[
        str,
        shape("Where to POST. The host must allow its origin.", format="uri", maxLength=limits.URL_LENGTH),
    ]
    on: Annotated[Trigger, shape("Each event, each time that play waits for you, or each session's end.")]
    format: Annotated[Format, shape("Standard Webhooks, or sentences for a Discord channel.")] = "standard"
    types: EventTypes | None = None
    view: Annotated[View, shape("With `own`, the receiver gets your secrets too.")] = "public"


class WebhookAccess(Struct):
    """A new webhook. The secret that its messages are signed with is shown only this once."""

    id: str
    secret: str


class WebhookView(Struct):
    """A webhook, and how its delivery stands. Its URL may be a secret, so only the origin is shown."""

    id: str
    origin: str
    on: Trigger
    format: Format
    types: list[str] | None
    view: View
    created: Time
    status: Literal["active", "retrying", "stopped"]
    position: Annotated[int, shape("All that was to be sent up to here has arrived.")]
    failures: Annotated[int, shape("Attempts that have failed in a row.")]
    reason: Annotated[str, shape("Why it is retrying, or has stopped.")] | None
    next_attempt: Time | None


class WebhookList(Struct):
    webhooks: list[WebhookView]
    origins: Annotated[list[str], shape("Those that the host lets webhooks call.")]


class WebhookTest(Struct):
    """How a test message fared. `status` is the receiver's HTTP status, if it answered."""

    delivered: bool
    status: int | None
    reason: str | None


@routes.add("POST", f"{CAMPAIGN}/webhooks", status=201, keyed=True, scope="public")
def create_webhook(call: Call, body: NewWebhook) -> WebhookAccess:
    """Have the server call a URL of yours, for what happens from now on.

    It ends when the token or key that made it does.
    """
    key = call.idempotency("create-webhook", None)
    asked = Subscription(body.url.strip(), body.on, body.format, body.types, body.view)
    _check(call, asked)
    # Those that have ended must not count against the limit.
    _standing(call)
    id, start = f"wh-{call.ledger.environment.entropy(8)}", Progress(call.campaign.head)
    new = Webhook(id, call.caller, _now(call), key.key if key else None, asked, start)
    stored = call.ledger.store.webhooks.add(new)
    if stored.subscription != asked:
        raise Invalid({"": "This Idempotency-Key was used for another request."}, "idempotency-key-reused")
    return WebhookAccess(stored.id, secret_of(call.service, stored))


@routes.add("GET", f"{CAMPAIGN}/webhooks", scope="public")
def list_webhooks(call: Call) -> WebhookList:
    """List your webhooks, with the reason for any that is failing."""
    return WebhookList([*map(_view, _own(call))], _origins())


@routes.add("POST", f"{CAMPAIGN}/webhooks/<webhook>/test", scope="public")
def test_webhook(call: Call, webhook: str) -> WebhookTest:
    """Send a test message, and wait for the receiver's answer.

    If it arrives, a webhook that was retrying or had stopped goes on from where it was.
    """
    found = _find(call, webhook)
    if not is_allowed(found, _origins()):
        return WebhookTest(False, None, ORIGIN_NOT_ALLOWED)
    reply = current_app.extensions["webhook_trials"].send(call.campaign, found)
    if reply.fault is None:
        call.ledger.store.webhooks.resume(found.id)
    return WebhookTest(reply.fault is None, reply.status, reply.fault)


@routes.add("DELETE", f"{CAMPAIGN}/webhooks/<webhook>", scope="public")
def delete_webhook(call: Call, webhook: str) -> WebhookList:
    """Delete one of your webhooks. What it has not sent yet is never sent."""
    call.ledger.store.webhooks.delete(_find(call, webhook).id)
    return list_webhooks(call)


def _check(call: Call, asked: Subscription) -> None:
    if asked.view == "own":
        call.caller.require_scope(call.campaign.state, "read")
    try:
        origin = address_of(asked.url).origin
    except ValueError as error:
        raise Invalid({"/url": str(error)}) from None
    if asked.types and asked.on != "events":
        raise Invalid({"/types": "Only a webhook on `events` takes types."})
    known = call.campaign.rulebook.facts
    if unknown := [index for index, name in enumerate(asked.types or ()) if name not in known]:
        raise Invalid({f"/types/{index}": "This game has no such type of event." for index in unknown})
    if origin not in (origins := _origins()):
        allowed = f"It allows {', '.join(origins)}." if origins else "It allows none."
        fault = f"This server's CARDLEDGER_WEBHOOK_ORIGINS does not list {origin}. {allowed}"
        raise Invalid({"/url": fault}, "origin-not-allowed")


def _origins() -> list[str]:
    return list(current_app.extensions["config"].receivers)


def _now(call: Call) -> str:
    return timestamp(call.ledger.environment.clock())


def _standing(call: Call) -> list[Webhook]:
    """The campaign's webhooks. Any whose token or key has ended is deleted."""
    webhooks = call.ledger.store.webhooks
    stored = webhooks.of_campaign(call.campaign.id)
    # Read after them, so that it knows every token that they were made with.
    state, now = call.ledger.campaigns.caught_up(call.campaign).state, _now(call)
    ended = {webhook.id for webhook in stored if has_ended(webhook, state, now)}
    for id in ended:
        webhooks.delete(id)
    return [webhook for webhook in stored if webhook.id not in ended]


def _own(call: Call) -> list[Webhook]:
    """The member's. A key that is not `full` has only those that it made."""
    own = [webhook for webhook in _standing(call) if webhook.caller.member == call.caller.member]
    return [webhook for webhook in own if call.scope == "full" or webhook.caller == call.caller]


def _find(call: Call, id: str) -> Webhook:
    for webhook in _own(call):
        if webhook.id == id:
            return webhook
    raise NotFound("webhook", "You have no such webhook.")


def _view(webhook: Webhook) -> WebhookView:
    asked, progress = webhook.subscription, webhook.progress
    due, reason = (
        (progress.due, progress.fault) if is_allowed(webhook, _origins()) else (None, ORIGIN_NOT_ALLOWED)
    )
    return WebhookView(
        id=webhook.id,
        origin=address_of(asked.url).origin,
        on=asked.on,
        format=asked.format,
        types=asked.types,
        view=asked.view,
        created=webhook.created,
        status="stopped" if due is None else "retrying" if reason else "active",
        position=progress.position,
        failures=progress.failures,
        reason=reason,
        next_attempt=due if reason else None,
    )
