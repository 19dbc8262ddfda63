"""Checks a deck file, with no server and no database."""

from typing import BinaryIO

import click

from api.cli.terminal import say_json
from api.decks.faults import BadDeck, quoted
from api.decks.reading import read_deck
from domain import limits
from projections.games import GAMES
from projections.plain import plain


@click.group()
def deck() -> None:
    """Work with deck files."""


@deck.command()
@click.argument("file", type=click.File("rb"))
@click.option("--game", required=True, metavar="GAME", help="The id of a game with designed cards.")
@click.option("--sheet", help="The sheet to read, of a workbook that has cards on several.")
def check(file: BinaryIO, game: str, sheet: str | None) -> None:
    """Print the cards of a CSV, TSV, XLSX or JSON file as JSON, or else every fault, and exit with 1."""
    designs = {id: found.game.design for id, found in GAMES.items() if found.game.design}
    if game not in designs:
        raise click.BadParameter(f"The games with deck files are {', '.join(designs)}.", param_hint="--game")
    try:
        read = read_deck(file.read(limits.DECK_FILE_BYTES + 1), designs[game], sheet)
    except BadDeck as bad:
        for fault in bad.faults:
            click.echo(plain(str(fault)), err=True)
        raise click.exceptions.Exit(1) from None
    if read.ignored_columns:
        click.echo(f"Ignored columns: {', '.join(map(quoted, read.ignored_columns))}.", err=True)
    say_json(read.cards)
