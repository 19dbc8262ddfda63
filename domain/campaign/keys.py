"""Keys: further tokens of a member, each with a scope, for a second device or an app."""

from typing import Any

from domain import limits
from domain.engine.events import Event, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState, Key, Record, Scope
from domain.refusals import Invalid, NotFound


class KeyIssued(RecordFact):
    """A member made a key. One that was made with the key `parent` ends with that."""

    stored_as = "KeyIssued"
    prose_fields = ("name",)
    prose_in_state = True

    key: str
    name: str
    scope: Scope
    expires: str | None
    parent: str | None

    def evolve(self, state: AnyState, event: Event) -> None:
        unexpired = {id: key for id, key in state.record.keys.items() if not key.has_expired(event.time)}
        new = Key(event.actor, self.name, self.scope, self.expires, self.parent, event.position)
        state.record.keys = unexpired | {self.key: new}


class KeyRevoked(RecordFact):
    """A key stopped working, and so did all that were made with it."""

    stored_as = "KeyRevoked"

    key: str

    def evolve(self, state: AnyState, event: Event) -> None:
        ended = {self.key}
        # A key comes after the one that it was made with.
        for id, key in state.record.keys.items():
            if key.parent in ended:
                ended.add(id)
        state.record.keys = {id: key for id, key in state.record.keys.items() if id not in ended}


def keys_of(record: Record[Any], member: str, now: str) -> dict[str, Key]:
    return {id: key for id, key in record.keys.items() if key.member == member and not key.has_expired(now)}


def issue_key(ref: AnyReferee, id: str, name: str, scope: Scope, expires: str | None, sent_with: str) -> None:
    """`sent_with` is the sender's credential, which may itself be a key."""
    own = keys_of(ref.state.record, ref.actor, ref.context.time)
    detail = f"A member has at most {limits.KEYS} keys. Revoke one first."
    ref.require(len(own) < limits.KEYS, None, "too-many-keys", detail)
    require_future(expires, ref.context.time)
    parent = ref.state.record.keys.get(sent_with)
    ends = min(filter(None, [expires, parent.expires if parent else None]), default=None)
    ref.record(KeyIssued(id, name, scope, ends, sent_with if parent else None))


def require_future(expires: str | None, now: str) -> None:
    if expires is not None and expires <= now:
        raise Invalid({"/expires": "That time has passed."})


def revoke_key(ref: AnyReferee, id: str) -> None:
    if id not in keys_of(ref.state.record, ref.actor, ref.context.time):
        raise NotFound("key", f"You have no key {id[: limits.ID_LENGTH]}.")
    ref.record(KeyRevoked(id))
