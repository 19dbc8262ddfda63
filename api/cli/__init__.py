"""The `cardledger` command."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click
from eventsourcing.persistence import PersistenceError

from api.cli import commands
from domain.campaign.rulebook import UnreadableEvent
from domain.ledger.database import UnusableDatabase
from domain.refusals import Refusal
from projections.plain import plain


class Unusable(click.ClickException):
    """The input or the database cannot be used."""

    exit_code = 2


class _Cardledger(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, UnusableDatabase, UnreadableEvent) as error:
            raise Unusable(plain(str(error))) from error
        except PersistenceError as error:
            raise Unusable(f"The database failed: {plain(str(error))}") from error


def main() -> None:
    group = _Cardledger(
        "cardledger",
        help="An event-sourced campaign service for card-driven tabletop role-playing games.\n\n"
        "CARDLEDGER_DATABASE is a SQLite file's path or a postgresql:// URL.",
    )
    for found in iter_modules(commands.__path__):
        for command in import_module(f"{commands.__name__}.{found.name}").COMMANDS:
            group.add_command(command)
    click.version_option(package_name="cardledger")(group)(prog_name="cardledger")
