"""A webhook's next message, read from the log when it is to be sent, and signed as Standard Webhooks says."""

import hashlib
import hmac
from base64 import b64encode
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlencode

import msgspec

from api.service import Service
from api.webhooks import discord
from api.webhooks.addresses import address_of
from api.webhooks.posting import Reply, post
from domain.ledger.log.campaign import Campaign
from domain.ledger.proof.checkpoints import signed_checkpoint
from domain.ledger.store.webhooks import Webhook
from domain.ledger.writing.environment import timestamp
from projections.reader import PUBLIC
from projections.views import notices
from projections.views.notices import Found, Notice, TrialNotice, WebhookTested

# More than fit into one of Discord's messages, as a rule.
_SENTENCES_AT_ONCE = 60


@dataclass(frozen=True)
class Message:
    """`id` is the same in every attempt. A text that is too long for Discord has several `bodies`."""

    id: str
    bodies: list[bytes]


def secret_of(service: Service, webhook: Webhook) -> str:
    return f"whsec_{b64encode(_signing_key(service, webhook)).decode()}"


def _signing_key(service: Service, webhook: Webhook) -> bytes:
    return service.ledger.tokens.derived_key(f"webhook {webhook.id}")


def next_message(
    service: Service, campaign: Campaign, webhook: Webhook, after: int
) -> tuple[Message | None, int]:
    """The next one, if there is one near, and the position that it brings the webhook to."""
    found = _next_notices(service, campaign, webhook, after)
    if not found.notices:
        return None, found.through
    message, count = _message(webhook, found.notices)
    return message, found.notices[count - 1].position


def trial_message(service: Service, campaign: Campaign, webhook: Webhook) -> Message:
    now = timestamp(service.ledger.environment.clock())
    return _message(webhook, [TrialNotice(now, campaign.id, campaign.head, WebhookTested(webhook.id))])[0]


def _next_notices(service: Service, campaign: Campaign, webhook: Webhook, after: int) -> Found:
    asked = webhook.subscription
    reader = service.reader(campaign, webhook.caller.member, None, None if asked.view == "own" else PUBLIC)
    if asked.on == "my-turn":
        return notices.next_turn(reader, after)
    if asked.on == "checkpoints":
        sign = partial(signed_checkpoint, service.ledger.store, campaign, signer=service.signer())
        return notices.next_checkpoint(reader, after, sign)
    # A long text that is half sent stays alone, even if an erasure has since made it short.
    several = asked.format == "discord" and not webhook.progress.parts
    return notices.next_events(reader, after, asked.types, _SENTENCES_AT_ONCE if several else 1)


def _message(webhook: Webhook, found: list[Notice]) -> tuple[Message, int]:
    """A message, and how many of the notices are in it."""
    first = found[0]
    # After a backup is restored, a position is used again, but at another time.
    identity = f"{webhook.id} {first.__struct_config__.tag} {first.position} {first.timestamp}"
    id = f"msg_{hashlib.sha256(identity.encode()).hexdigest()[:32]}"
    if webhook.subscription.format == "discord":
        bodies, count = discord.next_bodies(found)
        return Message(id, bodies), count
    return Message(id, [msgspec.json.encode(first)]), 1


def send(service: Service, webhook: Webhook, message: Message, part: int = 0) -> Reply:
    id, body = message.id + (f"_{part}" if part else ""), message.bodies[part]
    now = int(service.ledger.environment.clock().timestamp())
    signature = hmac.digest(_signing_key(service, webhook), f"{id}.{now}.".encode() + body, "sha256")
    address = address_of(webhook.subscription.url)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Cardledger",
        "webhook-id": id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
    if webhook.subscription.format == "discord":
        # Discord may block any other form of agent. Without `wait`, it does not say if it lost the message.
        headers["User-Agent"] = "DiscordBot (Cardledger, 1)"
        path, _, query = address.target.partition("?")
        address = address._replace(target=f"{path}?{urlencode(dict(parse_qsl(query), wait='true'))}")
    return post(address, headers, body)
