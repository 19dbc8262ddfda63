"""One request: who sent it, to which campaign, and with what."""

import hmac
from typing import Annotated, Any

import msgspec
from flask import Request
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from api.http.problems import HttpRefusal, too_fast, unauthorized
from api.http.throttle import Allowance
from api.service import Service
from domain import limits
from domain.campaign.state import HOST
from domain.fields import Position, Slug, shape
from domain.lazy import lazy
from domain.ledger.campaign import Campaign
from domain.ledger.ledger import require_current
from domain.ledger.tokens import Credential
from domain.refusals import Forbidden, Invalid, NotFound
from projections.reader import Reader
from projections.table import Time

# As much as the proxy in deploy/ passes on.
_DISCARDED_BYTES = 8 << 20


class Viewpoint(Struct, kw_only=True, rename={"viewpoint": "as"}):
    viewpoint: Annotated[Slug, shape("A member's id, or `public`: narrows the view to theirs.")] | None = None


class Moment(Viewpoint, kw_only=True):
    at: Annotated[Position, shape("Read the campaign as it stood after this position.")] | None = None
    at_time: Annotated[Time, shape("Read the campaign as it stood at this time.")] | None = None


class Call:
    campaign: Campaign
    # The sender, as the ledger takes them: a member's credential, or the host.
    actor: Credential | str
    catches_up = True

    def __init__(self, service: Service, request: Request, allowance: Allowance | None = None) -> None:
        self.service = service
        self.ledger = service.ledger
        self.request = request
        self._allowance = allowance

    @lazy
    def token(self) -> str:
        scheme, _, token = self.request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise unauthorized("Send a token, as in `Authorization: Bearer TOKEN`.")
        return str(token.strip())

    @property
    def is_host(self) -> bool:
        return hmac.compare_digest(self.token.encode(), self.service.host_token().encode())

    @property
    def caller(self) -> str:
        return self.actor if isinstance(self.actor, str) else self.actor.member

    @property
    def is_gm(self) -> bool:
        return self.caller == HOST or self.campaign.state.record.members[self.caller].role == "gm"

    def credential(self) -> Credential:
        """The sender's, with their own campaign caught up."""
        return self.admit(self.ledger.tokens.find(self.token))

    def admit(self, credential: Credential) -> Credential:
        self._count(credential)
        try:
            remembered = None if self.catches_up else self.ledger.remembered(credential)
            self.campaign = remembered or self.ledger.campaign(credential.campaign)
        except NotFound:
            raise unauthorized("This token's campaign was never created.") from None
        require_current(self.campaign, credential)
        self.actor = credential
        return credential

    def _count(self, sender: Credential | str) -> None:
        if self._allowance and (wait := self._allowance.spend(sender)):
            detail = f"A token may send {self._allowance.per_minute} requests a minute."
            raise too_fast("rate-limited", detail, wait)

    def require_host(self, campaign: str | None) -> None:
        if not self.is_host:
            self.credential()
            raise Forbidden("This needs the host's token.", "host-only")
        self._count(HOST)
        self.actor = HOST
        if campaign is not None:
            self.campaign = self.ledger.campaign(campaign)

    def require_member(self, campaign: str | None) -> None:
        if self.is_host:
            raise Forbidden("The host's token reads no campaign. Use a member's.", "members-only")
        if self.credential().campaign != campaign:
            raise NotFound("campaign", "There is no such campaign.")

    def require_gm(self, campaign: str | None) -> None:
        self.require_member(campaign)
        if not self.is_gm:
            raise Forbidden("Only the GM may do this.", "gm-only")

    def reader(self, query: Viewpoint | None = None) -> Reader:
        at = None
        if isinstance(query, Moment):
            if query.at is not None and query.at_time is not None:
                raise Invalid({"/at_time": "Give `at` or `at_time`, not both."})
            at = query.at if query.at_time is None else self.campaign.position_at(query.at_time)
            if at == 0:
                raise NotFound("position", f"The campaign had not begun by {query.at_time}.")
        return self.service.reader(self.campaign, self.caller, at, query.viewpoint if query else None)

    def body(self, limit: int = limits.BODY_BYTES) -> bytes:
        # A chunked body is cut off at the maximum without complaint, so let one more byte show.
        self.request.max_content_length = limit + 1
        too_large = HttpRefusal(413, "too-large", f"The body may be at most {limit} bytes.")
        try:
            body = self.request.get_data()
        except RequestEntityTooLarge:
            self._discard_body()
            raise too_large from None
        if len(body) > limit:
            raise too_large
        return body

    def _discard_body(self) -> None:
        """Many clients and proxies read no answer until they have sent everything, so let them."""
        environ, left = self.request.environ, self.request.content_length or 0
        if left <= _DISCARDED_BYTES and "HTTP_EXPECT" not in environ:
            while left > 0 and (chunk := environ["wsgi.input"].read(min(left, 1 << 16))):
                left -= len(chunk)

    def json(self) -> Any:
        """The body. An empty one is an object with no fields."""
        body = self.body()
        if not body:
            return {}
        if not self.request.is_json:
            raise HttpRefusal(415, "unsupported-media-type", "Send `Content-Type: application/json`.")
        try:
            return msgspec.json.decode(body.decode("utf-8-sig"))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise HttpRefusal(400, "not-json", f"The body is not JSON: {error}.") from None
