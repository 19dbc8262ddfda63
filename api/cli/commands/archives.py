"""`cardledger export` and `import`."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

import click

from api.cli import sources
from api.cli.terminal import progress, say, say_json
from api.copy_access import CopyAccess
from domain.engine.secrecy import Viewer
from domain.ledger.caller import THE_HOST
from domain.ledger.transfer.copying import import_archive
from domain.ledger.transfer.exporting import archive, full_archive
from domain.refusals import Refusal
from projections.plain import plain
from projections.render_check import RenderCheck


@click.command()
@click.argument("source", metavar="CAMPAIGN")
@click.option("-o", "--output", metavar="FILE", help="A new file. A name that ends in .gz is compressed.")
@click.option("--as", "viewpoint", metavar="MEMBER", help="Export only a member's view, or the `public` one.")
def export(source: str, output: str | None, viewpoint: str | None) -> None:
    """Write a campaign as an archive, to a file or to a pipe.

    A full export holds every secret. Taking it is an event, after which the live decks are reshuffled.
    """
    with sources.existing_service() as service:
        campaign, signer = sources.find_campaign(service, source), service.signer()
        view = sources.find_viewpoint(campaign.state, viewpoint)
        if output is None and sys.stdout.isatty():
            output = f"cardledger-{campaign.id}-{campaign.head}-{view or 'full'}.jsonl"
        with _destination(output) as file, progress("Exporting", campaign.head) as advance:
            if view is None:
                file.writelines(full_archive(service.ledger.writer, campaign, THE_HOST, signer, advance))
            else:
                viewer = Viewer.of(campaign.state.record, view)
                file.writelines(archive(campaign, viewer, view, signer, progress=advance))
    if output not in (None, "-"):
        click.echo(plain(f"Wrote {output}."), err=True)


@contextmanager
def _destination(path: str | None) -> Iterator[IO[bytes]]:
    """It is opened before the export is recorded. A file is its owner's alone, and is whole or absent."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        return
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            try:
                with (
                    gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6)
                    if path.endswith(".gz")
                    else file as out
                ):
                    yield cast(IO[bytes], out)
            except BaseException:
                os.unlink(path)
                raise
    except OSError as error:
        raise Refusal("unwritable-file", f"Cannot write {path}: {error.strerror}.") from error


@click.command("import")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print what the API would answer.")
def import_(file: str, as_json: bool) -> None:
    """Restore a full export as a new campaign, and print its members' new tokens. FILE may be `-`."""
    with (
        sources.archive_file(file) as stream,
        sources.new_or_existing_service() as service,
        progress("Importing") as advance,
    ):
        copy = import_archive(
            service.ledger,
            stream,
            lambda events: [RenderCheck(service.games, events), sources.reporting_to(advance)],
        )
    access = CopyAccess.of(copy)
    if as_json:
        say_json(access)
        return
    say(f"Imported “{copy.campaign.state.record.name}” as {access.id}, now at position {access.position}.")
    say("Give each member their new token. They are shown only this once.")
    for member in access.members:
        say(f"  {member.name} ({member.role}): {member.token}")
