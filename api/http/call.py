"""One request: who sent it, to which campaign, and with what."""

import hmac
import re
from contextlib import ExitStack
from typing import Annotated, Any

import msgspec
from flask import Request
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from api.http.problems import HttpRefusal, too_fast, unauthorized
from api.http.rate_limits import RateLimiter
from api.http.turns import Turns, Work
from api.service import Service
from domain import limits
from domain.engine.state import Scope
from domain.fields import Position, Slug, shape
from domain.lazy import lazy
from domain.ledger.access import host_keys
from domain.ledger.caller import THE_HOST, Caller
from domain.ledger.log.campaign import Campaign
from domain.ledger.writing.idempotency import Idempotency
from domain.refusals import Forbidden, Invalid, NotFound
from projections.reader import PUBLIC, Reader
from projections.views.table import Time

# As much as the proxy in deploy/ passes on.
_DISCARDED_BYTES = 8 << 20
_is_key = re.compile(rf"[\t -~]{{1,{limits.IDEMPOTENCY_KEY_LENGTH}}}").fullmatch


class Viewpoint(Struct, kw_only=True, rename={"viewpoint": "as"}):
    viewpoint: Annotated[Slug, shape("A member's id, or `public`: narrows the view to theirs.")] | None = None


class Moment(Viewpoint, kw_only=True):
    at: Annotated[Position, shape("Read the campaign as it stood after this position.")] | None = None
    at_time: Annotated[Time, shape("Read the campaign as it stood at this time.")] | None = None


class Call:
    campaign: Campaign
    caller: Caller
    catches_up = True
    work: Work | None = None
    # The scope that its route needs, and the one that its sender has.
    needs: Scope = "full"
    scope: Scope = "full"
    # The id of the host's key that it came with, if any.
    host_key = ""

    def __init__(self, service: Service, request: Request, limiter: RateLimiter, turns: Turns) -> None:
        self.service = service
        self.ledger = service.ledger
        self.request = request
        self._limiter = limiter
        self._turns = turns
        self._has_body = False
        # The turns that it holds until it is answered.
        self.held = ExitStack()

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
    def is_gm(self) -> bool:
        return self.caller is THE_HOST or self.campaign.state.record.members[self.caller.member].role == "gm"

    def identify(self) -> Caller:
        """The member whose token it is. Their own campaign becomes `campaign`."""
        if self.token.startswith(f"{host_keys.PREFIX}_"):
            self.ledger.host_keys.find(self.token)
            raise Forbidden("This key only creates campaigns.", "out-of-scope")
        return self.admit(self.ledger.tokens.find(self.token))

    def admit(self, caller: Caller) -> Caller:
        self._count(caller)
        self._wait_turn(caller.campaign)
        cached = None if self.catches_up else self.ledger.campaigns.cached(caller.campaign)
        try:
            fit = cached if cached and caller.is_current(cached.state) else None
            self.campaign = fit or self.ledger.campaigns.get(caller.campaign)
        except NotFound:
            raise unauthorized("This token's campaign has been deleted, or was never created.") from None
        state = self.campaign.state
        self.caller, self.scope = caller, caller.scope(state)
        if caller.key(state):
            if caller.has_expired(state, now := self.ledger.environment.now()):
                raise unauthorized("This key has expired.")
            self.ledger.store.key_uses.note(caller.campaign, caller.credential, now)
            caller.require_scope(state, self.needs)
        return caller

    def _count(self, sender: Caller) -> None:
        if wait := self._limiter.spend(sender):
            detail = f"A token may send {self._limiter.per_minute} requests a minute."
            raise too_fast("rate-limited", detail, wait)

    def _wait_turn(self, campaign: str | None) -> None:
        """Before the campaign is loaded, so that a request which waits holds no memory."""
        if self.work and (campaign or self.work == "copy"):
            size = self.ledger.campaigns.last_size(campaign) if campaign else 0
            self.held.enter_context(self._turns.to(self.work, campaign, size))
            self.work = None

    def require_host(self, campaign: str | None) -> None:
        if not self.is_host:
            self.identify()
            raise Forbidden("This needs the host's token.", "host-only")
        self._count(THE_HOST)
        self._wait_turn(campaign)
        self.caller = THE_HOST
        if campaign is not None:
            self.campaign = self.ledger.campaigns.get(campaign)

    def require_creator(self, campaign: str | None) -> None:
        if self.is_host or not self.token.startswith(f"{host_keys.PREFIX}_"):
            self.require_host(campaign)
            return
        self.caller, self.host_key = THE_HOST, self.ledger.host_keys.find(self.token).id
        self._count(Caller("", THE_HOST.member, self.host_key))
        self.ledger.store.key_uses.note("", self.host_key, self.ledger.environment.now())

    def require_member(self, campaign: str | None) -> None:
        if self.is_host:
            raise Forbidden("The host's token reads no campaign. Use a member's.", "members-only")
        if self.identify().campaign != campaign:
            raise NotFound("campaign", "There is no such campaign.")

    def require_gm(self, campaign: str | None) -> None:
        self.require_member(campaign)
        if not self.is_gm:
            raise Forbidden("Only the GM may do this.", "gm-only")

    @lazy
    def key(self) -> str | None:
        """The Idempotency-Key. Granian hands on one that is not ASCII as if it were empty."""
        key: str | None = self.request.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is not None and not _is_key(key):
            longest = limits.IDEMPOTENCY_KEY_LENGTH
            raise Invalid({"": f"An Idempotency-Key is 1 to {longest} ASCII characters, such as a UUID."})
        return key

    def idempotency(self, action: str, asked: object) -> Idempotency | None:
        """The sender's key, if any, with what must be the same when it is sent again."""
        # One of the host's keys must never be answered with the campaign that another has created.
        return (
            Idempotency.of(self.host_key or self.caller.member, self.key, action, asked) if self.key else None
        )

    def reader(self, query: Viewpoint | None = None) -> Reader:
        at = None
        if isinstance(query, Moment):
            if query.at is not None and query.at_time is not None:
                raise Invalid({"/at_time": "Give `at` or `at_time`, not both."})
            at = query.at if query.at_time is None else self.campaign.position_at(query.at_time)
            if at == 0:
                raise NotFound("position", f"The campaign had not begun by {query.at_time}.")
        viewpoint = query.viewpoint if query else None
        if self.scope != "public":
            return self.service.reader(self.campaign, self.caller.member, at, viewpoint)
        if viewpoint not in (None, PUBLIC):
            raise Forbidden("A public key has no viewpoint but `public`.", "out-of-scope")
        return self.service.reader(self.campaign, PUBLIC, at, PUBLIC)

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
        if not self._has_body:
            self._has_body = True
            self.held.enter_context(self._turns.for_body(len(body)))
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
