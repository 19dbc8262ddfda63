"""Checks a deck file, with no server and no database."""

from typing import BinaryIO

import click

from api.cli.terminal import say_json
from api.decks.faults import BadDeck, quoted
from api.decks.reading import read_deck
from domain import limits
from domain.refusals import MOST_FAULTS
from projections.games import GAMES
from projections.plain import plain


@click.group()
def deck() -> None:
    """Work with deck files."""


@deck.command()
@click.argument("file", type=click.File("rb"))
@click.option("--game", required=True, metavar="GAME", help="The id of a game with designed cards.")
@click.option("--sheet", help="The sheet to read, of a workbook that has cards on several.")
@click.option("--encoding", help="The code page of a text file that is not Unicode, such as windows-1251.")
def check(file: BinaryIO, game: str, sheet: str | None, encoding: str | None) -> None:
    """Print the cards of a CSV, TSV, XLSX or JSON file as JSON, or else its faults, and exit with 1."""
    designs = {id: found.game.design for id, found in GAMES.items() if found.game.design}
    if game not in designs:
        raise click.BadParameter(f"The games with deck files are {', '.join(designs)}.", param_hint="--game")
    data = file.read(limits.DECK_FILE_BYTES + 1)
    try:
        read = read_deck(data, designs[game], sheet, encoding, GAMES[game].game.conditions)
    except BadDeck as bad:
        for fault in bad.faults:
            click.echo(plain(str(fault)), err=True)
        if len(bad.faults) == MOST_FAULTS:
            click.echo(f"Checking stops at {MOST_FAULTS} faults.", err=True)
        raise click.exceptions.Exit(1) from None
    if read.ignored_columns:
        click.echo(f"Ignored columns: {', '.join(map(quoted, read.ignored_columns))}.", err=True)
    for warning in read.warnings:
        click.echo(plain(f"Warning: {warning}"), err=True)
    say_json(read.cards)
