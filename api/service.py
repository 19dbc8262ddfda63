"""The ledger and the games, put together for one process."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import platformdirs

from api.schemas import parse
from domain.ledger.campaign import Campaign
from domain.ledger.connection import open_database
from domain.ledger.ledger import Ledger
from projections.games import installed_games
from projections.presentation import AnyPresentation
from projections.reader import Reader


def database_address() -> str:
    # Asked only if needed: a container's user may have no home folder.
    return os.environ.get("CARDLEDGER_DATABASE") or str(
        Path(platformdirs.user_data_dir("cardledger", appauthor=False), "cardledger.db")
    )


class Service:
    """`ledger_options` are those of `Ledger`: another clock, or another source of entropy."""

    def __init__(
        self, address: str, games: Sequence[AnyPresentation] | None = None, **ledger_options: Any
    ) -> None:
        self.address = address
        self.games = {game.game.id: game for game in games or installed_games()}
        rulebooks = [game.rulebook for game in self.games.values()]
        self.ledger = Ledger(open_database(address), rulebooks, parse, **ledger_options)

    def host_token(self) -> str:
        return os.environ.get("CARDLEDGER_HOST_TOKEN") or self.ledger.tokens.host_token

    def reader(
        self, campaign: Campaign, caller: str, at: int | None = None, viewpoint: str | None = None
    ) -> Reader:
        if at is not None:
            campaign.require_position(at)
        return Reader(campaign, self.games[campaign.rulebook.game.id], caller, at or campaign.head, viewpoint)

    def close(self) -> None:
        self.ledger.database.close()
