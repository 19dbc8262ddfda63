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
from projections.sentences.groups import Group, group_of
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
    finder = ActionFinder(environment, reader, scope, character)
    actions = [action for name in finder.commands() for action in finder.actions_of(name)]
    waiting = waiting_for(reader.presentation, reader.seen)
    return Actions(reader.position, actions, finder.blocked, waiting, finder.stale_requests)


class ActionFinder:
    """Tries one reader's offers, a command at a time."""

    def __init__(
        self, environment: Environment, reader: Reader, scope: Scope, character: str | None = None
    ) -> None:
        self._reader, self._scope, self._character = reader, scope, character
        actor = reader.viewpoint or reader.caller
        self._ref = environment.read_only_referee(reader.past, reader.whole_state, actor)
        self._dry_run, self._trials = DryRun(self._ref), self._ref.trials()
        self.blocked: list[Action] = []
        self.stale_requests: list[StaleRequest] = []
        # The commands of which an offer needed more than a dry run.
        self._decided_in_full: set[str] = set()

    def commands(self) -> list[str]:
        """Those that the reader may send at all, in the order in which their actions are listed."""
        if not self._reader.campaign.ends_command(self._reader.position):
            return []
        return [name for name, kind in self._ref.rulebook.commands.items() if _may_send(self._ref, kind)]

    def actions_of(self, name: str) -> list[Action]:
        """One command's actions. Blocked ones go to `blocked` instead, and stale ones to `stale_requests`."""
        ref = self._ref
        actions: list[Action] = []
        for offer in ref.rulebook.commands[name].offers(ref, self._reader.seen):
            command = offer.example
            if self._character and self._character != (getattr(command, "character", None) or GM):
                continue
            if self._scope == "play" and scope_needed(ref.rulebook, ref.state, command) != "play":
                continue
            try:
                is_certain = offer.certain or _passes_dry_run(self._dry_run, command)
                example = command if is_certain else self._tried(name, command)
            except Refusal as refusal:
                if isinstance(command, Approve):
                    self.stale_requests.append(StaleRequest(command.request, refusal.detail))
                continue
            group = group_of(offer, self._reader.presentation.groups)
            (actions if example else self.blocked).append(_action(ref, name, offer, example, group))
        return actions

    def will_last(self, name: str) -> bool:
        """Whether what `actions_of` has given holds for as long as `arrangement_of` the state is the same."""
        return self._ref.rulebook.commands[name].offers_last and name not in self._decided_in_full

    def _tried(self, name: str, command: Command) -> Command | None:
        self._decided_in_full.add(name)
        return _accepted(self._ref, self._trials, self._reader, command)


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
