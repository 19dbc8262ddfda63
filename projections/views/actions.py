"""What a member may do now. Each action has been tried against the rules themselves."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from domain.campaign.requests import Approve, needs_approval, require_room_for_request, submit
from domain.campaign.scopes import scope_needed
from domain.engine.commands import Choice, Command, Offer
from domain.engine.dealers.table import SHORTAGES, TableDealer
from domain.engine.dry_run import DryRun
from domain.engine.game import Waiting
from domain.engine.referee import AnyReferee
from domain.engine.state import GM, Scope
from domain.fields import shape
from domain.ledger.writing.environment import Environment
from domain.refusals import Refusal
from projections.reader import Reader
from projections.sentences.groups import Group, by_verb, group_of
from projections.views.table import waiting_for


class Action(Struct):
    """Something to do. With real cards or dice, `drawn` and `rolled` in the example are only samples."""

    command: str
    character: str | None
    label: str
    choices: Annotated[dict[str, Choice], shape("By field, the values that it may take.")]
    asks: Annotated[list[str], shape("Further fields that a person should fill in.")]
    example: Annotated[dict[str, Any], shape("A body that would be accepted.")]
    needs_approval: Annotated[bool, shape("It would wait for the GM's say.")]
    group: Annotated[Group, shape("Where it belongs on a screen. More groups may come.")]


class StaleRequest(Struct):
    """A request that cannot be approved as things stand, and why not."""

    request: int
    detail: str


class Actions(Struct):
    """What a member may do. Those in `blocked` wait for real cards that someone else must report."""

    position: int
    actions: list[Action]
    blocked: list[Action]
    waiting_for: list[Waiting]
    stale_requests: Annotated[list[StaleRequest], shape("Only the GM is told of these.")]


def legal_actions(
    environment: Environment, reader: Reader, scope: Scope = "full", character: str | None = None
) -> Actions:
    """A `play` key is offered only what it may send. One that only reads is told what its member may do.

    With a `character`, only theirs are tried and given. Those of no character count as the GM's.
    """
    if character not in (None, GM):
        reader.seen.character(character)
    ref = environment.referee(reader.past, reader.whole_state, reader.viewpoint or reader.caller, "trial")
    found = Actions(reader.position, [], [], waiting_for(reader.presentation, reader.seen), [])
    if not reader.campaign.ends_command(reader.position):
        return found
    dry_run, trials = DryRun(ref), ref.trials()
    groups = by_verb(reader.presentation.glossary.groups)
    for name, kind in ref.rulebook.commands.items():
        if not _may_send(ref, kind):
            continue
        for offer in kind.offers(ref, reader.seen):
            if character and character != (getattr(offer.example, "character", None) or GM):
                continue
            if scope == "play" and scope_needed(ref.rulebook, ref.state, offer.example) != "play":
                continue
            try:
                is_certain = offer.certain or _passes_dry_run(dry_run, offer.example)
                example = offer.example if is_certain else _accepted(ref, trials, reader, offer.example)
            except Refusal as refusal:
                if isinstance(offer.example, Approve):
                    found.stale_requests.append(StaleRequest(offer.example.request, refusal.detail))
                continue
            group = group_of(offer, groups)
            (found.actions if example else found.blocked).append(_action(ref, name, offer, example, group))
    return found


def _may_send(ref: AnyReferee, kind: type[Command]) -> bool:
    # The first test only spares a refusal, of which a player's actions would need dozens.
    if (kind.sender == "gm" and not ref.is_gm) or (not ref.in_session and ref.rulebook.is_play(ref, kind)):
        return False
    try:
        ref.rulebook.check_role(ref, kind)
    except Refusal:
        return False
    return True


def _action(ref: AnyReferee, name: str, offer: Offer, example: Command | None, group: Group) -> Action:
    command = example or offer.example
    body = msgspec.to_builtins(command)
    return Action(
        command=name,
        character=body.get("character"),
        label=offer.label,
        choices=offer.choices,
        asks=list(offer.asks),
        example=body,
        needs_approval=needs_approval(ref, command),
        group=group,
    )


def _passes_dry_run(dry_run: DryRun, command: Command) -> bool:
    if needs_approval(dry_run, command):
        require_room_for_request(dry_run)
    return dry_run.accepts(command)


def _accepted(
    ref: AnyReferee, trials: Iterator[AnyReferee], reader: Reader, command: Command
) -> Command | None:
    """The command, with sample cards and dice if it needs them, or None if the reader cannot name those."""
    if _passes(next(trials), command):
        return command
    holdings = ref.state.play.holdings
    unknown = {owner for owner in holdings if not reader.viewer.reads_cards(owner, reader.position)}
    trial = next(trials)
    trial.state.play.reported = {o: cards for o, cards in trial.state.play.reported.items() if o in unknown}
    _passes(trial, command)
    dealer = trial.dealer
    assert isinstance(dealer, TableDealer)
    drawn = {owner: cards for owner, cards in dealer.drawn.items() if owner not in unknown}
    own = drawn.keys() == {command.draws_for(ref.state)}
    command = msgspec.structs.replace(
        command, drawn=next(iter(drawn.values())) if own else drawn or [], rolled={**dealer.rolled}
    )
    return command if _passes(next(trials), command) else None


def _passes(trial: AnyReferee, command: Command) -> bool:
    """Whether it is accepted, as against lacking real cards or dice. Any other refusal is raised."""
    try:
        submit(trial, command)
    except Refusal as refusal:
        if refusal.code in SHORTAGES:
            return False
        raise
    return True
