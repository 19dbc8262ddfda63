"""What all followers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from domain.ledger.log.campaign import Campaign
from domain.ledger.store.store import Store


class Follower(ABC):
    """Trails one campaign's log, keeps its own position, and catches up before it answers.

    Raise `version` when it comes to store something else. Its rows are then under a new key, so it starts
    again from the first event, while servers of the old release keep theirs. `cardledger rebuild` does
    that ahead of time, and deletes the old rows.
    """

    version: ClassVar[int]

    def __init__(self, store: Store, campaign: Campaign) -> None:
        self.store = store
        self.campaign = campaign
        self.key = self.key_for(campaign.id)

    @classmethod
    def key_for(cls, campaign: str) -> str:
        return campaign if cls.version == 1 else f"{campaign}/{cls.version}"

    @abstractmethod
    def catch_up(self, through: int) -> object:
        """Follow the log to a position. Several processes may do so at once."""

    @abstractmethod
    def rebuild(self, scratch: Store, advance: Callable[[int], None]) -> int:
        """Follow the log again in a scratch store, mend what differs, and count the rows that did.

        Servers go on meanwhile: emptying its rows would give wrong answers, and one long transaction would
        stop play. `advance` is told how far it has got.
        """
