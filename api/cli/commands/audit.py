"""Commands for looking into past play: sessions, differences, disputes and reports."""

import re
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, get_args

import click
import msgspec

from api.cli.commands.reading import POSITION, as_option, clock, json_option, say_event, source_argument
from api.cli.sources import reading
from api.cli.terminal import say, say_json
from domain.refusals import NotFound
from projections.reader import Reader
from projections.reports.campaign import SessionRange, campaign_report
from projections.reports.formats import FORMATS, FormatName
from projections.reports.report import session_report
from projections.sentences.disputes import positions
from projections.views.diff import Change, diff
from projections.views.disputes import DisputeDetail, DisputeFilter, DisputeView, dispute_detail, dispute_page
from projections.views.numbered import Numbers
from projections.views.sessions import SessionView, session_page, session_view

number_argument = click.argument("number", type=click.IntRange(1), required=False)


def _all(
    page: Callable[[Reader, Any], tuple[list[Any], bool]], reader: Reader, wanted: Numbers
) -> Iterator[Any]:
    more = True
    while more:
        found, more = page(reader, wanted)
        yield from found
        wanted.after = found[-1].number if more else 0


@click.command()
@source_argument
@number_argument
@as_option
@json_option
def sessions(source: str, number: int | None, viewpoint: str | None, as_json: bool) -> None:
    """List a campaign's sessions, or show one."""
    with reading(source, viewpoint=viewpoint) as reader:
        found = [session_view(reader, number)] if number else list(_all(session_page, reader, Numbers()))
    if as_json:
        say_json(found[0] if number else {"sessions": found, "next": None})
        return
    for session in found:
        say(_session_line(session))
        if number and session.summary:
            say(session.summary)
    if not found:
        say("No session has started yet.")


def _session_line(session: SessionView) -> str:
    span = f"{session.first} to {session.last if session.ended else 'now'}"
    return f"{session.number:>4}  {clock(session.started)}  {span:<16}  {session.title}".rstrip()


@click.command("diff")
@source_argument
@click.argument("first", metavar="A", type=POSITION)
@click.argument("second", metavar="[B]", type=POSITION, required=False)
@as_option
@json_option
def print_diff(source: str, first: int, second: int | None, viewpoint: str | None, as_json: bool) -> None:
    """List what differs between the table at positions A and B, which by default is the head."""
    with reading(source, viewpoint=viewpoint) as reader:
        found = diff(reader, first, second or reader.position)
    if as_json:
        say_json(found)
    else:
        _say_changes(found.changes)


def _say_changes(changes: list[Change], indent: str = "") -> None:
    for text in [change.text for change in changes] or ["Nothing differs."]:
        say(indent + text)


@click.command()
@source_argument
@number_argument
@click.option("--open", "only_open", is_flag=True, help="List only those that wait for a ruling.")
@as_option
@json_option
def disputes(source: str, number: int | None, only_open: bool, viewpoint: str | None, as_json: bool) -> None:
    """List a campaign's disputes, or show one with its evidence."""
    with reading(source, viewpoint=viewpoint) as reader:
        if number:
            (say_json if as_json else _say_dispute)(dispute_detail(reader, number))
            return
        found = list(_all(dispute_page, reader, DisputeFilter(status="open" if only_open else None)))
    if as_json:
        say_json({"disputes": found, "next": None})
        return
    for dispute in found:
        about = positions(dispute.position, dispute.through)
        say(f"{dispute.number:>4}  {_outcome(dispute):<9}  {about}  {dispute.opened.name}: {dispute.claim}")
    if not found:
        say(f"There are no {'open ' * only_open}disputes.")


def _outcome(dispute: DisputeView) -> str:
    return dispute.ruling.verdict if dispute.ruling else dispute.status


def _say_dispute(dispute: DisputeDetail) -> None:
    evidence = dispute.evidence
    say(
        f"Dispute {dispute.number}, about {positions(dispute.position, dispute.through)}: {_outcome(dispute)}"
    )
    for said in (dispute.opened, *dispute.statements):
        say(f"  {said.name}: {said.text}")
    say("Events")
    for event in evidence.events:
        say_event(event)
    if evidence.omitted:
        say(f"  and {evidence.omitted} more, which `cardledger log` prints")
    say("Changes")
    _say_changes(evidence.changes, "  ")
    if evidence.rules:
        say("Rules")
    for rule in evidence.rules:
        say(f"  {rule.id} ({rule.authority}): {rule.text}")
        if rule.house_ruling:
            say(f"    House ruling: {rule.house_ruling}")
    if closing := dispute.ruling or dispute.withdrawal:
        closed = "Ruled on" if dispute.ruling else "Withdrawn"
        say(f"{closed} by {closing.name}, at position {closing.position}")
        if closing.text:
            say(f"  {closing.text}")
    for event in dispute.repair:
        say_event(event)


def _range(context: click.Context, option: click.Parameter, typed: str | None) -> SessionRange | None:
    if typed in (None, "all"):
        return SessionRange() if typed else None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})?", typed or "")):
        raise click.BadParameter("Give all, or a range such as 3-10 or 3-.")
    return SessionRange(first=int(found[1]), last=int(found[2]) if found[2] else None)


@click.command()
@source_argument
@click.option("--session", type=click.IntRange(1), help="The session's number. By default, the latest.")
@click.option("--sessions", metavar="RANGE", callback=_range, help="Sum up many sessions: all, 3-10 or 3-.")
@click.option("--format", type=click.Choice(get_args(FormatName)), help="By default, markdown.")
@click.option("--output", "-o", type=click.File("wb"), help="Write to this file.")
@as_option
@json_option
def report(
    source: str,
    session: int | None,
    sessions: SessionRange | None,
    format: str | None,
    output: BinaryIO | None,
    viewpoint: str | None,
    as_json: bool,
) -> None:
    """Report a session, with its story and the GM's interventions, or sum up many sessions."""
    if session and sessions:
        raise click.UsageError("Give --session or --sessions, not both.")
    if as_json and format not in (None, "json"):
        raise click.UsageError("Give --json or --format, not both.")
    with reading(source, viewpoint=viewpoint) as reader:
        if not (number := session or reader.seen.record.sessions):
            raise NotFound("session", "No session has started yet.")
        found = campaign_report(reader, sessions) if sessions else session_report(reader, number)
    if not (as_json or format == "json"):
        click.echo(FORMATS[format or "markdown"].write(found).encode(), output, nl=False)
    elif output:
        click.echo(msgspec.json.format(msgspec.json.encode(found)), output)
    else:
        say_json(found)
