"""`cardledger verify`, `checker` and `key`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import msgspec

from api.checker_file import FILE_NAME, checker_file
from api.cli.sources import (
    existing_service,
    find_campaign_id,
    find_viewpoint,
    names_a_file,
    reporting_to,
    spooled_file,
)
from api.cli.terminal import progress, say, say_json
from api.schemas import parse
from domain.ledger.proof.checkpoints import Checkpoint, PublicKey, checkpoints_in
from domain.ledger.proof.findings import Failure, Findings
from domain.ledger.proof.verification import Verification
from domain.ledger.transfer.lines import AlteredArchive
from domain.refusals import Refusal
from projections.sentences.verdict import verdict_lines

# Room for the checkpoints that a browser keeps over many years.
_KEPT_CHARACTERS = 2**24


@click.command()
@click.argument("source", metavar="FILE")
@click.option(
    "--checkpoint",
    "kept",
    metavar="FILE",
    multiple=True,
    help="A text file with checkpoints that were kept from earlier. Other text in it is passed over.",
)
@click.option("--key", metavar="KEY", help="The server's public key, or a file that holds it.")
@click.option("--cut", "cuts", metavar="WORDS", multiple=True, help="The words of a cut that you made.")
@click.option("--cuts", "cut_files", metavar="FILE", multiple=True, help="A file of those, one on each line.")
@click.option("--as", "member", metavar="MEMBER", help="You, whose secrets the export must all hold.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def verify(
    source: str,
    kept: Sequence[str],
    key: str | None,
    cuts: Sequence[str],
    cut_files: Sequence[str],
    member: str | None,
    as_json: bool,
) -> None:
    """Check an export, offline. In place of FILE, a campaign's id or name checks it in the database.

    Exits with 0 if it is verified, 1 if it fails, 2 if the input cannot be used, and 3 if it is undecided,
    as when a checkpoint is newer than the export.
    """
    checkpoints = [checkpoint for path in kept for checkpoint in _checkpoints(path)]
    cuts = [*cuts, *(line for path in cut_files for line in _text_of(path).split("\n") if line.strip())]
    public = None if key is None else PublicKey.parse(_text_of(key) if names_a_file(key) else key)
    if names_a_file(source):
        findings = _verify_file(source, public, checkpoints, cuts, member)
    elif member is not None:
        raise click.UsageError("--as is for an export. The database holds every member's secrets.")
    else:
        with existing_service() as service, progress("Verifying") as advance:
            id, public = find_campaign_id(service, source), public or service.signer().public
            findings = Findings(campaign=id, key=str(public), key_source="database")
            store, rulebooks = service.ledger.store, service.ledger.campaigns.rulebooks
            Verification(store, rulebooks, parse, findings, checkpoints, cuts).check_stored(
                [reporting_to(advance)]
            )
    if as_json:
        say_json({"verified": findings.verified} | msgspec.to_builtins(findings))
    else:
        for line in verdict_lines(findings):
            say(line)
    if not findings.verified:
        raise SystemExit(1 if findings.failures else 3)


def _verify_file(
    path: str, key: PublicKey | None, kept: Sequence[Checkpoint], cuts: Sequence[str], member: str | None
) -> Findings:
    try:
        with spooled_file(path) as spool, progress("Verifying", spool.header.events) as advance:
            watchers = [reporting_to(advance)]
            return spool.verify(key, kept, watchers, cuts, lambda state: find_viewpoint(state, member))
    except AlteredArchive as altered:
        failure = Failure("events", altered.position, f"Line {altered.line}: {altered.cause}")
        return Findings(
            campaign="", key=str(key or ""), key_source="given" if key else "file", failures=[failure]
        )


def _checkpoints(path: str) -> Iterator[Checkpoint]:
    text = _text_of(path)
    try:
        yield from checkpoints_in(text)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal.detail}") from None


def _text_of(path: str) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(_KEPT_CHARACTERS + 1)
    except OSError as error:
        raise Refusal("unreadable-file", f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal("unreadable-file", f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    if len(text) > _KEPT_CHARACTERS:
        raise Refusal(
            "too-large", f"{path} has over {_KEPT_CHARACTERS} characters. Keep only the checkpoints."
        )
    return text


@click.command()
@click.option(
    "-o", "--output", metavar="FILE", default=FILE_NAME, show_default=True, help="Where to write it."
)
def checker(output: str) -> None:
    """Write the one HTML file with which a player checks their export in a browser, offline.

    It needs no server and no database, and serves for any campaign.
    """
    try:
        Path(output).write_bytes(checker_file())
    except OSError as error:
        raise Refusal("unwritable-file", f"Cannot write {output}: {error.strerror}.") from error
    say(f"Wrote {output}. Open it in a browser, or pass it on to the other players.")


@click.command()
@click.option("--private", is_flag=True, help="Print the secret half, as CARDLEDGER_SIGNING_KEY takes it.")
def key(private: bool) -> None:
    """Print the public key that checkpoints are signed with."""
    with existing_service() as service:
        say(service.signing_seed().hex() if private else str(service.signer().public))
