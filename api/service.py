"""Wires the ledger and the games together, for one process."""

import os
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import platformdirs

from api.schemas import parse
from domain.ledger.access.host_keys import HostKeys
from domain.ledger.access.membership import Membership
from domain.ledger.access.tokens import Tokens
from domain.ledger.followers.past import StoredPast
from domain.ledger.followers.upkeep import update_derived_data
from domain.ledger.ledger import Ledger
from domain.ledger.log.cache import Campaigns
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.watch import Watch
from domain.ledger.proof.checkpoints import Signer
from domain.ledger.store.store import open_store
from domain.ledger.writing.environment import Environment
from domain.ledger.writing.writer import Writer
from domain.refusals import Refusal
from projections.games import GAMES
from projections.presentation import AnyPresentation
from projections.reader import Reader


def database_address() -> str:
    # Asked only if needed: a container's user may have no home folder.
    return os.environ.get("CARDLEDGER_DATABASE") or str(
        Path(platformdirs.user_data_dir("cardledger", appauthor=False), "cardledger.db")
    )


@dataclass(frozen=True)
class Service:
    ledger: Ledger
    games: Mapping[str, AnyPresentation]

    def host_token(self) -> str:
        return os.environ.get("CARDLEDGER_HOST_TOKEN") or self.ledger.tokens.host_token

    def signing_seed(self) -> bytes:
        given = os.environ.get("CARDLEDGER_SIGNING_KEY", "").strip()
        if given and not re.fullmatch("[0-9a-fA-F]{64}", given):
            detail = (
                "CARDLEDGER_SIGNING_KEY must be 64 hexadecimal digits, as from `cardledger key --private`."
            )
            raise Refusal("bad-signing-key", detail)
        return bytes.fromhex(given) or self.ledger.tokens.derived_key("checkpoints")

    def signer(self) -> Signer:
        return Signer(self.signing_seed())

    def reader(
        self, campaign: Campaign, caller: str, at: int | None = None, viewpoint: str | None = None
    ) -> Reader:
        past, presentation = StoredPast(self.ledger.store, campaign), self.games[campaign.rulebook.game.id]
        return Reader(past, presentation, caller, at or campaign.head, viewpoint)

    def close(self) -> None:
        self.ledger.store.close()


def open_service(
    address: str,
    games: Mapping[str, AnyPresentation] = GAMES,
    clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    entropy: Callable[[int], str] = secrets.token_hex,
) -> Service:
    """Open the database, migrating it if need be. Tests give other games, a clock or seeded entropy."""
    store = open_store(address)
    environment = Environment(parse, clock, entropy)
    campaigns = Campaigns(store, {id: presentation.rulebook for id, presentation in games.items()})
    watch, tokens = Watch(store, campaigns), Tokens(store.installation)
    writer = Writer(store, campaigns, environment)
    writer.listeners.append(lambda stored: watch.appended(stored.campaign))
    writer.listeners.append(lambda stored: update_derived_data(store, stored.campaign, stored.events))
    membership = Membership(store, writer, tokens, environment)
    host_keys = HostKeys(store.installation, environment)
    return Service(Ledger(store, environment, campaigns, writer, watch, tokens, membership, host_keys), games)
