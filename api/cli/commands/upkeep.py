"""`cardledger backup`, `restore`, `rebuild`, `delete` and `token`."""

from collections.abc import Iterable
from pathlib import Path

import click

from api.cli import sources
from api.cli.terminal import progress, say, say_json
from api.http.routes.members import MemberAccess
from api.service import Service
from domain.engine.events import UnreadableEvent
from domain.engine.state import AnyState
from domain.ledger.caller import THE_HOST
from domain.ledger.followers import upkeep
from domain.ledger.store import backup as backups
from domain.ledger.transfer.deleting import delete_campaign, finish_interrupted
from domain.refusals import Refusal
from projections.plain import plain


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _contents(copied: backups.Copied) -> str:
    return f"{_counted(copied.campaigns, 'campaign')} and {_counted(copied.events, 'event')}"


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
def backup(file: Path) -> None:
    """Copy the whole database, as it is at one moment, to a new file. Servers may go on running.

    If FILE is a folder or is left out, the file is named after the time. It holds every secret.
    """
    with sources.existing_service() as service, progress("Backing up") as advance:
        if file.is_dir():
            file /= f"cardledger-{service.ledger.environment.clock():%Y%m%dT%H%M%SZ}.db"
        copied = backups.back_up(service.ledger.store.database, file, advance)
    say(f"Wrote {file}, with {_contents(copied)}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Copy a backup into an empty database of either kind. Start its servers only afterwards."""
    with sources.new_or_existing_service() as service:
        with progress("Restoring") as advance:
            copied = backups.restore(file, service.ledger.store.database, advance)
        say(f"Restored {_contents(copied)}.")
        _rebuild_each(service, service.ledger.store.log.campaigns())


@click.command()
@click.argument("campaigns", metavar="[CAMPAIGN]...", nargs=-1)
def rebuild(campaigns: tuple[str, ...]) -> None:
    """Make the snapshots, the index and the tree again from the events. Servers may go on running.

    It does every campaign unless some are named, and exits with 1 if one cannot be read.
    """
    with sources.existing_service() as service:
        ids = [sources.find_campaign_id(service, named) for named in campaigns]
        _rebuild_each(service, ids or service.ledger.store.log.campaigns())


def _rebuild_each(service: Service, ids: Iterable[str]) -> None:
    ledger, failed = service.ledger, False
    finish_interrupted(ledger)
    for id in ids:
        try:
            with progress(f"Rebuilding {id}") as advance:
                campaign, repairs = upkeep.rebuild(ledger.store, ledger.campaigns.empty(id), advance)
        except UnreadableEvent as error:
            failed = True
            say(f"{id}  cannot be read: {error}")
        else:
            done = f"{_counted(campaign.head, 'event')}, {_counted(repairs, 'repair')}"
            say(f"{id}  {done}  {campaign.state.record.name}")
    if failed:
        raise SystemExit(1)


@click.command()
@click.argument("campaign")
@click.option("--name", help="The campaign's name, to confirm. Without this, it is asked for.")
def delete(campaign: str, name: str | None) -> None:
    """Delete a campaign for good. Its forks stay, and so do any exports and backups."""
    with sources.existing_service() as service:
        found = sources.find_campaign(service, campaign)
        what = f"{found.state.record.name} ({found.id}), with {_counted(found.head, 'event')}"
        name = name or click.prompt(plain(f"To delete {what}, type its name"), err=True)
        delete_campaign(service.ledger, found.id, name)
    say(f"Deleted {what}.")


@click.command()
@click.argument("campaign", required=False)
@click.argument("member", required=False)
@click.option("--host", is_flag=True, help="Print the host's token, and change nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print what the API would answer.")
def token(campaign: str | None, member: str | None, host: bool, as_json: bool) -> None:
    """Replace a lost token, and print the new one. The whole table is told that the host did so.

    MEMBER is a member's id or name, or a character's id. It is the GM if left out.
    """
    if host == (campaign is not None):
        raise click.UsageError("Name a campaign, or else give --host.")
    with sources.existing_service() as service:
        if campaign is None:
            if as_json:
                say_json({"token": service.host_token()})
            else:
                say(service.host_token())
            return
        found = sources.find_campaign(service, campaign)
        member = sources.find_member(found.state, member) if member else _only_gm(found.state)
        issued = service.ledger.membership.reissue_token(found, THE_HOST, member)
    if as_json:
        say_json(MemberAccess(member, issued.token, issued.position))
        return
    record = found.state.record
    click.echo(plain(f"A new token for {record.members[member].name}, of {record.name}:"), err=True)
    say(issued.token)


def _only_gm(state: AnyState) -> str:
    gms = {key: m.name for key, m in state.record.members.items() if m.role == "gm" and m.credential}
    if len(gms) != 1:
        known = ", ".join(f"{name} ({key})" for key, name in gms.items())
        raise Refusal("ambiguous", f"Name the member. The GMs are {known}.")
    return next(iter(gms))
