"""The `cardledger` command."""

import signal
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import click

from api.cli.commands import archives, audit, decks, proof, reading, serve, upkeep
from domain.engine.events import UnreadableEvent
from domain.ledger.store.errors import PersistenceError, UnusableDatabase
from domain.listing import modules_in, require_listed
from domain.refusals import Refusal
from projections.plain import plain

COMMANDS = (
    *(serve.serve, reading.campaigns, reading.log, reading.replay),
    *(audit.sessions, audit.print_diff, audit.disputes, audit.report),
    *(proof.verify, proof.checker, proof.key, archives.export, archives.import_, decks.deck),
    *(upkeep.backup, upkeep.restore, upkeep.rebuild, upkeep.delete, upkeep.token),
)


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


def _unlisted() -> Iterator[str]:
    nested = [
        each for group in COMMANDS if isinstance(group, click.Group) for each in group.commands.values()
    ]
    for module in map(import_module, modules_in("api.cli.commands")):
        for name, found in vars(module).items():
            if isinstance(found, click.Command) and found not in (*COMMANDS, *nested):
                yield name


def _unwind_when_stopped() -> None:
    """By default these signals end Python on the spot, which would leave unfinished files behind."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, frame: sys.exit(128 + number))


def main() -> None:
    _unwind_when_stopped()
    require_listed(_unlisted(), f"COMMANDS in {__name__}")
    group = _Cardledger(
        "cardledger",
        COMMANDS,
        help="An event-sourced campaign service for card-driven tabletop role-playing games.\n\n"
        "CARDLEDGER_DATABASE is a SQLite file's path or a postgresql:// URL.",
    )
    click.version_option(package_name="cardledger")(group)(prog_name="cardledger")
