"""Saved states, which only save time: any of them may be lost or damaged, and no answer changes."""

import logging
import zlib

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent

from domain.campaign.evolution import Evolution
from domain.campaign.state import AnyState
from domain.ledger.database import Database

EVERY = 250

_log = logging.getLogger(__name__)


class Snapshots:
    """A release whose states have another shape keeps its snapshots under another id."""

    def __init__(self, database: Database, campaign: str, evolution: Evolution) -> None:
        self._database = database
        self._evolution = evolution
        self._id = f"{campaign}/{evolution.shape}"

    def save(self, state: AnyState) -> None:
        packed = zlib.compress(self._evolution.pack(state), 1)
        try:
            self._database.snapshots.insert_events([StoredEvent(self._id, state.position, "State", packed)])
        except IntegrityError:
            _log.debug("Another worker saved snapshot %s of %s", state.position, self._id)
        except PersistenceError as error:
            _log.warning("Could not save snapshot %s of %s: %s", state.position, self._id, error)

    def positions(self) -> list[int]:
        rows = self._database.read(
            "SELECT originator_version FROM snapshots WHERE originator_id = ? ORDER BY originator_version",
            (self._id,),
        )
        return [position for (position,) in rows]

    def nearest(self, through: int) -> AnyState:
        """The latest sound snapshot at or before a position, or else the state before any event."""
        while rows := self._database.read(
            "SELECT originator_version, state FROM snapshots WHERE originator_id = ? "
            "AND originator_version <= ? ORDER BY originator_version DESC LIMIT 1",
            (self._id, through),
        ):
            position, packed = rows[0]
            try:
                state = self._evolution.unpack(zlib.decompress(packed))
                if state.position == position:
                    return state
            except (zlib.error, msgspec.DecodeError, TypeError):
                pass
            self._drop(position)
            through = position - 1
        return self._evolution.initial()

    def _drop(self, position: int) -> None:
        _log.warning("Dropping damaged snapshot %s of %s", position, self._id)
        try:
            self._database.write(
                "DELETE FROM snapshots WHERE originator_id = ? AND originator_version = ?",
                (self._id, position),
            )
        except PersistenceError as error:
            _log.warning("Could not drop it: %s", error)
