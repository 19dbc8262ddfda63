"""Members' webhooks, and how far along the log each has got. No event's text is kept here."""

from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec import Struct

from domain import limits
from domain.ledger.caller import Caller, UnknownToken
from domain.ledger.store.database import Database, Row
from domain.refusals import Refusal

Trigger = Literal["events", "my-turn", "checkpoints"]
Format = Literal["standard", "discord"]
View = Literal["public", "own"]


class Subscription(Struct, frozen=True):
    """What its owner asked for."""

    url: str
    on: Trigger
    format: Format
    types: list[str] | None
    view: View


class Progress(Struct, frozen=True):
    """All that was to be sent up to `position` has arrived, and so have `parts` of a long text after it."""

    position: int
    parts: int = 0
    # Attempts that have failed since the last one that succeeded, and what went wrong with the latest.
    failures: int = 0
    fault: str | None = None
    # Nothing is sent before this time. It is None once delivery has stopped.
    due: str | None = ""


class Webhook(Struct, frozen=True):
    id: str
    caller: Caller
    created: str
    # The digest of the Idempotency-Key that it was made with.
    key: str | None
    subscription: Subscription
    progress: Progress


def _webhook(row: Row) -> Webhook:
    subscription = msgspec.json.decode(row[6], type=Subscription)
    return Webhook(row[0], Caller(*row[1:4]), row[4], row[5], subscription, Progress(*row[7:]))


@dataclass(frozen=True)
class Webhooks:
    database: Database

    def add(self, new: Webhook) -> Webhook:
        """Store it, unless its caller has made one with the same key. Returns whichever stands."""
        caller = new.caller
        with self.database.transaction() as transaction:
            # Deleting a campaign takes this lock too.
            transaction.lock(caller.campaign)
            query = "SELECT 1 FROM events WHERE originator_id = ? AND originator_version = 1"
            if not transaction.run(query, [caller.campaign]):
                raise UnknownToken
            query = "SELECT * FROM webhooks WHERE campaign = ? AND member = ?"
            others = [*map(_webhook, transaction.run(query, [caller.campaign, caller.member]))]
            for other in others:
                if new.key is not None and (other.caller, other.key) == (caller, new.key):
                    return other
            if len(others) >= limits.WEBHOOKS:
                detail = f"A member can have {limits.WEBHOOKS} webhooks. Delete one first."
                raise Refusal("too-many-webhooks", detail)
            made = (new.id, caller.campaign, caller.member, caller.credential, new.created, new.key)
            asked = msgspec.json.encode(new.subscription).decode()
            transaction.insert("webhooks", [(*made, asked, *msgspec.structs.astuple(new.progress))])
        return new

    def get(self, id: str) -> Webhook | None:
        return next(map(_webhook, self.database.read("SELECT * FROM webhooks WHERE id = ?", [id])), None)

    def of_campaign(self, campaign: str) -> list[Webhook]:
        query = "SELECT * FROM webhooks WHERE campaign = ? ORDER BY created, id"
        return [*map(_webhook, self.database.read(query, [campaign]))]

    def behind(self, now: str) -> dict[str, int]:
        """By id, the campaign's head, for each webhook that is due and has not reached it."""
        head = "(SELECT MAX(originator_version) FROM events WHERE originator_id = campaign)"
        query = f"SELECT id, {head} FROM webhooks WHERE due <= ? AND position < {head}"
        return dict(self.database.read(query, [now]))

    def save(self, id: str, progress: Progress) -> None:
        """A position never goes back."""
        self.database.write(
            "UPDATE webhooks SET position = ?, parts = ?, failures = ?, fault = ?, due = ? "
            "WHERE id = ? AND position <= ?",
            [*msgspec.structs.astuple(progress), id, progress.position],
        )

    def resume(self, id: str) -> None:
        """Have one that is failing or has stopped go on at once, from where it was."""
        query = "UPDATE webhooks SET failures = 0, fault = NULL, due = '' WHERE id = ? AND failures > 0"
        self.database.write(query, [id])

    def delete(self, id: str) -> None:
        self.database.write("DELETE FROM webhooks WHERE id = ?", [id])
