"""The ledger: fetches campaigns, and appends what the rules decide."""

import hashlib
import logging
import random
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from eventsourcing.persistence import IntegrityError, OperationalError, PersistenceError

from domain import limits
from domain.campaign.commands import Command
from domain.campaign.events import Event
from domain.campaign.referee import AnyReferee, Occasion, Referee
from domain.campaign.repairs import Rewound
from domain.campaign.rulebook import Rulebook, UnreadableEvent
from domain.campaign.secrecy import EVERYTHING
from domain.campaign.state import AnyState
from domain.ledger import snapshots
from domain.ledger.campaign import Campaign, StoredPast
from domain.ledger.database import Database
from domain.ledger.entries import Entry, Receipt, canonical, open_entry, seal
from domain.ledger.installation import Installation
from domain.ledger.log import Filed, Log
from domain.ledger.tokens import Credential, Tokens, UnknownToken
from domain.refusals import Invalid, NotFound

CACHED_CAMPAIGNS = 256
KEY_LIFETIME = timedelta(days=1)
_CONTENTION_SECONDS = 20

_log = logging.getLogger(__name__)


def timestamp(moment: datetime) -> str:
    """RFC 3339 in UTC, to the millisecond. These sort as their times do."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Idempotency:
    """Digests of a member's key, and of the command that was sent with it."""

    key: str
    body: str

    @classmethod
    def of(cls, member: str, key: str, command: str, body: Any) -> "Idempotency":
        digests = (
            hashlib.sha256(canonical(pair)).hexdigest()[:32] for pair in ([member, key], [command, body])
        )
        return cls(*digests)


@dataclass(frozen=True)
class Outcome:
    """A command's entries, which end at `position`, and the campaign at or after that."""

    campaign: Campaign
    entries: list[Entry]
    position: int
    # The events as they were decided. A repeat of an earlier command has none.
    events: Sequence[Event] = ()


class _Turnstile:
    """Lets one thread of this process at a time write to a campaign."""

    def __init__(self) -> None:
        self.lock = Lock()


class Ledger:
    """One for each process. Several may share a database: a taken position makes the loser decide again."""

    def __init__(
        self,
        database: Database,
        rulebooks: Iterable[Rulebook],
        parse: Callable[[Any, type[Command]], Command] = msgspec.convert,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        entropy: Callable[[int], str] = secrets.token_hex,
    ) -> None:
        self.database = database
        self.rulebooks = {rulebook.game.id: rulebook for rulebook in rulebooks}
        self.log = Log(database)
        self.installation = Installation(database)
        self.tokens = Tokens(database, self.installation)
        self.clock = clock
        self.entropy = entropy
        # Each is called after an append by this process.
        self.listeners: list[Callable[[Outcome], None]] = []
        self._parse = parse
        self._cache: OrderedDict[str, Campaign] = OrderedDict()
        self._turnstiles: WeakValueDictionary[str, _Turnstile] = WeakValueDictionary()
        self._lock = Lock()

    def campaign(self, id: str) -> Campaign:
        """The campaign with everything that any process has appended to it so far."""
        cached = self._cache.get(id)
        return self._keep(cached.caught_up() if cached else self._load(id))

    def remembered(self, credential: Credential) -> Campaign | None:
        """The cached campaign, which may be behind, if the credential was good in it."""
        cached = self._cache.get(credential.campaign)
        return cached if cached and _is_current(cached, credential) else None

    def _load(self, id: str) -> Campaign:
        first = next(self.log.read(id, 0, 1), None) if id.isascii() and id.isalnum() else None
        if first is None:
            raise NotFound("campaign", "There is no such campaign.")
        return Campaign.load(id, self.rulebook_of(first), self.database, self.log)

    def rulebook_of(self, first: Entry) -> Rulebook:
        game = msgspec.json.decode(first.public)["data"]["game"]
        if game not in self.rulebooks:
            raise UnreadableEvent(f"This release of Cardledger does not have the game {game}.")
        return self.rulebooks[game]

    def _keep(self, campaign: Campaign) -> Campaign:
        with self._lock:
            cached = self._cache.get(campaign.id)
            if cached is None or cached.head < campaign.head:
                self._cache[campaign.id] = campaign
            self._cache.move_to_end(campaign.id)
            if len(self._cache) > CACHED_CAMPAIGNS:
                self._cache.popitem(last=False)
        return campaign

    def forget(self) -> None:
        """Empty the cache."""
        with self._lock:
            self._cache.clear()

    def blank(self, game: str) -> Campaign:
        """A campaign with a new id and no events yet."""
        rulebook = self.rulebooks[game]
        return Campaign(self.entropy(8), rulebook, rulebook.evolution.initial(), self.database, self.log)

    def referee(self, campaign: Campaign, state: AnyState, actor: str, command: str) -> AnyReferee:
        """A referee who works on a copy of the state."""
        occasion = Occasion(
            actor, timestamp(self.clock()), StoredPast(campaign), lambda: self.entropy(32), self._parse
        )
        return Referee(campaign.rulebook, campaign.rulebook.evolution.copy(state), occasion, command)

    def execute(
        self,
        campaign: Campaign,
        actor: Credential | str,
        command: str,
        decide: Callable[[AnyReferee], None],
        idempotency: Idempotency | None = None,
    ) -> Outcome:
        """Store what `decide` records, durably and all at once. It is called again if the head has moved."""
        with self._lock:
            turnstile = self._turnstiles.setdefault(campaign.id, _Turnstile())
        receipt = Receipt(secrets.token_hex(8), *((idempotency.key, idempotency.body) if idempotency else ()))
        deadline = time.monotonic() + _CONTENTION_SECONDS
        if not turnstile.lock.acquire(timeout=_CONTENTION_SECONDS):
            raise OperationalError("Timed out waiting to write to the campaign")
        try:
            campaign = max(campaign, self._cache.get(campaign.id, campaign), key=lambda c: c.head)
            while not (outcome := self._attempt(campaign, actor, command, decide, receipt)):
                if time.monotonic() > deadline:
                    raise OperationalError("Timed out racing other writers to the campaign")
                time.sleep(random.random() / 500)
                campaign = self._cache.get(campaign.id, campaign)
        finally:
            turnstile.lock.release()
        if outcome.events:
            for listener in self.listeners:
                listener(outcome)
            self._tidy(outcome)
        return outcome

    def _attempt(
        self,
        campaign: Campaign,
        actor: Credential | str,
        command: str,
        decide: Callable[[AnyReferee], None],
        receipt: Receipt,
    ) -> Outcome | None:
        """Catch up, decide and append, or return None if another writer got there first."""
        campaign, first = campaign.with_key(receipt.key) if receipt.key else (campaign.caught_up(), None)
        if campaign.head:
            self._keep(campaign)
        if isinstance(actor, Credential):
            require_current(campaign, actor)
        if first and (repeat := self._repeat(campaign, first, receipt.body)):
            return repeat
        ref = self.referee(
            campaign, campaign.state, actor if isinstance(actor, str) else actor.member, command
        )
        decide(ref)
        filed = self.sealed(campaign.id, ref)
        entries = [each.entry for each in filed]
        entries[0].receipt = receipt
        try:
            self.log.append(filed)
        except (IntegrityError, OperationalError) as error:
            # A commit whose reply was lost looks like a failure, so see whose event is there.
            stored = next(self.log.read(campaign.id, campaign.head, campaign.head + 1), None)
            if stored is None and isinstance(error, OperationalError):
                raise
            if stored is None or stored.receipt != receipt:
                return None
        return Outcome(
            self._keep(campaign.moved_on(ref.state, entries)), entries, ref.state.position, ref.events
        )

    def sealed(self, campaign: str, ref: AnyReferee) -> list[Filed]:
        """What a referee has recorded, ready to store."""
        return [
            Filed.of(
                campaign, event.position, event.type, event.version, seal(event, lambda: self.entropy(16))
            )
            for event in ref.events
        ]

    def _repeat(self, campaign: Campaign, first: int, body: str | None) -> Outcome | None:
        def in_command(entry: Entry) -> bool:
            return open_entry(entry, campaign.rulebook, EVERYTHING).command.position == first

        entries = list(takewhile(in_command, campaign.entries(first - 1, first + limits.EVENTS_PER_COMMAND)))
        if open_entry(entries[0], campaign.rulebook, EVERYTHING).time < timestamp(
            self.clock() - KEY_LIFETIME
        ):
            return None
        if entries[0].receipt and entries[0].receipt.body != body:
            raise Invalid(
                {"": "This Idempotency-Key was used for another command."}, "idempotency-key-reused"
            )
        return Outcome(campaign, entries, first + len(entries) - 1)

    def _tidy(self, outcome: Outcome) -> None:
        """Keep the snapshots, the index and the tree within a short way of the head."""
        campaign = outcome.campaign
        due = (outcome.events[0].position - 1) // snapshots.EVERY < outcome.position // snapshots.EVERY
        if due or any(isinstance(event.fact, Rewound) for event in outcome.events):
            campaign.snapshots.save(campaign.state)
        if due:
            try:
                campaign.index()
                campaign.tree(campaign.head)
            except PersistenceError as error:
                _log.warning("Could not index %s, which its next reader will do: %s", campaign.id, error)


def require_current(campaign: Campaign, credential: Credential) -> None:
    if not _is_current(campaign, credential):
        raise UnknownToken


def _is_current(campaign: Campaign, credential: Credential) -> bool:
    member = campaign.state.record.members.get(credential.member)
    return member is not None and member.credential == credential.id
