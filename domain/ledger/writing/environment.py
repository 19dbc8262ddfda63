"""The clock and the randomness, which only the ledger touches, and which tests replace."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from domain.engine.draft import DecisionContext
from domain.engine.dry_run import ReadOnlyReferee
from domain.engine.referee import AnyReferee, Referee
from domain.engine.state import AnyState
from domain.ledger.followers.past import StoredPast


def timestamp(moment: datetime) -> str:
    """RFC 3339 in UTC, to the millisecond. These sort as their times do."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Environment:
    parse: Callable[[Any, type[Any]], Any]
    clock: Callable[[], datetime]
    # Gives so many random bytes, in hexadecimal.
    entropy: Callable[[int], str]

    def now(self) -> str:
        return timestamp(self.clock())

    def referee(self, past: StoredPast, state: AnyState, actor: str, command: str) -> AnyReferee:
        return Referee(past.campaign.rulebook, state, self._context(past, actor), command)

    def read_only_referee(self, past: StoredPast, state: AnyState, actor: str) -> ReadOnlyReferee:
        return ReadOnlyReferee(past.campaign.rulebook, state, self._context(past, actor), "trial")

    def _context(self, past: StoredPast, actor: str) -> DecisionContext:
        return DecisionContext(
            actor,
            self.now(),
            past,
            lambda: self.entropy(32),
            self.parse,
            lambda: past.campaign.size.total,
        )
