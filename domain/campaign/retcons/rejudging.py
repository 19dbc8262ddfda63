"""Judges past commands again, with a retcon's edits, on a scratch state. Rewound ones are left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType

from domain import limits
from domain.campaign.characters import CharacterAdded
from domain.campaign.requests import Approve, RequestApproved, judge
from domain.campaign.retcons.edits import CheckedEdit, not_editable
from domain.campaign.retcons.facts import Retconned
from domain.campaign.retcons.recorded_dealer import Mended, RecordedDealer, mended_after, mended_before
from domain.campaign.retcons.standing import Gap, StandingPlay
from domain.engine.commands import Command
from domain.engine.dealers import facts as dealt
from domain.engine.dealers.no_chance import NoChanceDealer
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee, Referee
from domain.engine.secrecy import Viewer
from domain.engine.state import AnyState
from domain.engine.table_size import SizeOnDemand
from domain.fields import shape
from domain.refusals import Refusal

_BOOKKEEPING = (dealt.CardsReported, dealt.SecretRenewed, dealt.SeedsCommitted)


class Conflict(Struct):
    """A command that can no longer go as it did. For an added one, `position` is what it comes after."""

    position: int
    code: str
    detail: str
    edit: Annotated[int, shape("If this retcon adds the command: which edit does, from 0.")] | UnsetType = (
        UNSET
    )


@dataclass(frozen=True)
class Outcome:
    """A command's events as they were, and as they would be. Both hold every secret."""

    position: int
    before: Sequence[Event]
    after: Sequence[Event]


@dataclass
class Rejudged:
    """What judging again came to. `conflicts` and `outcomes` keep only the first few."""

    state: AnyState
    first: int
    commands: int = 0
    differing: int = 0
    conflicts: list[Conflict] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    mended: Mended = field(default_factory=dict)
    # From the position of an edited or added command, or of its approval's events, to its latest edit's.
    edited_at: dict[int, int] = field(default_factory=dict)
    # Whether what differs rests on cards that the GM may not read.
    tells_secrets: bool = False


class _Rejudge(Referee[Any, Any, Any, Any]):
    """Each event takes the position of the one it replaces, as sheets and later commands refer to it."""

    keeps_command = False
    positions: dict[tuple[str, str | None], list[int]]
    spare_position: int

    def record(self, fact: Fact, character: str | None = None, *moves: Any, **more: Any) -> None:
        taken = self.positions.get((fact.stored_as, character))
        self.state.position = (taken.pop(0) if taken else self.spare_position) - 1
        super().record(fact, character, *moves, **more)

    def trial(self) -> AnyReferee:
        trial = super().trial()
        trial.dealer = NoChanceDealer(trial)
        return trial

    def lacks_real_cards(self, step: Callable[[AnyReferee], None]) -> bool:
        """The cards and dice that the command got at the time are at hand."""
        if self.state.record.dealing == "server":
            return False
        assert isinstance(self.dealer, RecordedDealer)
        trial = self.trial()
        trial.dealer = RecordedDealer(trial, self.dealer.events, self.dealer.mended)
        try:
            step(trial)
        except Refusal as refusal:
            return refusal.code.endswith("-never-happened")
        return False


def outcome_of(events: Sequence[Event]) -> list[Any]:
    """What a command came to, whatever the dealer noted along the way."""
    return [
        (e.type, e.character, bytes(e.data), [*map(_moved, e.moves)])
        for e in events
        if not isinstance(e.fact, _BOOKKEEPING) and (e.moves or not isinstance(e.fact, dealt.DeckShuffled))
    ]


def _moved(move: Any) -> Any:
    # Nobody has seen a card that went from a deck's top to its bottom.
    unseen = move.source == move.target and move.count == 1 and (move.cards is None or move.how == "top")
    return move.owner, move.source, move.target, None if unseen else sorted(c.id for c in move.cards or ())


def _record_in(events: Sequence[Event]) -> list[Any]:
    """What a command did to the record, which no retcon may change."""
    return [
        (e.character, e.fact.name, e.fact.player) if isinstance(e.fact, CharacterAdded) else bytes(e.data)
        for e in events
        if isinstance(e.fact, CharacterAdded) or not (e.fact.of_play or isinstance(e.fact, _BOOKKEEPING))
    ]


class Rejudging:
    def __init__(
        self, ref: AnyReferee, standing: StandingPlay, edits: Sequence[CheckedEdit], first: int
    ) -> None:
        """`edits` come in the order that they were made, and `first` is where to begin."""
        self._ref, self._standing, self._past = ref, standing, standing.past
        self._evolution = ref.rulebook.evolution
        self._new = [edit.position for edit in edits if edit.is_new]
        latest = {edit.key: edit for edit in edits}.values()
        self._edited = {edit.first: edit for edit in latest if not edit.origin}
        self._added: dict[int, list[CheckedEdit]] = defaultdict(list)
        for edit in latest:
            if edit.origin and edit.command:
                self._added[edit.last].append(edit)
        record = ref.state.record
        gm, unopened = Viewer.of(record, ref.actor), standing.head + 1
        self._hidden = {owner for owner in record.seats if not gm.reads_cards(owner, unopened)}
        self._size = SizeOnDemand()
        self._unused_state: AnyState | None = None
        self._found = Rejudged(self._evolution.copy(self._past.state_at(first - 1)), first)
        self._found.edited_at = {edit.key: edit.position for edit in latest}

    def run(self, changed_earlier: Iterator[Sequence[Event]]) -> Rejudged:
        """`changed_earlier` gives the first commands' events as earlier retcons have left them."""
        for stored, now in self._commands():
            before = next(changed_earlier, stored)
            if now is not None:
                self._compare(stored[0].position, before, now)
        return self._found

    def outcomes_before(self, position: int) -> Iterator[Sequence[Event]]:
        """The events that each command up to a position comes to."""
        for stored, now in self._commands():
            if stored[0].position >= position:
                return
            yield stored if now is None else now

    def _commands(self) -> Iterator[tuple[list[Event], list[Event] | None]]:
        """Each one's stored events, and its new ones unless it conflicts or is not judged again."""
        found = self._found
        self._add_after(found.first - 1)
        for step in self._standing.commands(found.first):
            if isinstance(step, Gap):
                self._take_record_from(step.rewind)
                found.state.play.latest = 0
                self._add_after(step.rewind)
            else:
                yield step, self._follow(step)
                self._add_after(step[-1].position)

    def _follow(self, events: list[Event]) -> list[Event] | None:
        first, rulebook = events[0], self._ref.rulebook
        kind = rulebook.commands.get(first.command.name)
        if any(isinstance(event.fact, Retconned) for event in events):
            self._pass_retcon(events)
        elif kind and kind.judged_again and first.position == first.command.position:
            if first.sent is None or first.sent.rules != rulebook.version:
                after = events[-1].position + 1
                detail = (
                    f"Event {first.position} has no body. The first position that can be edited is {after}."
                )
                raise not_editable(detail, "out-of-reach", first_editable=after)
            return self._judge_or_edit(events, self._ref.context.parse(first.sent.readable_body(), kind))
        else:
            self._found.mended = mended_before(self._found.mended, events)
            for event in events:
                if not (event.moves or event.chance):
                    self._evolution.evolve(self._found.state, event)
        return None

    def _judge_or_edit(self, events: list[Event], command: Command) -> list[Event] | None:
        found, first, edit = self._found, events[0], self._edited.get(events[0].position)
        found.commands += 1
        if edit and edit.is_new:
            self._require_editable(edit, events, command)
        if edit and edit.command is None:
            self._leave_out(events)
            return []
        command, spare = (edit.command or command, edit.position) if edit else (command, first.position)
        judged = self._judged(command, events, first.actor, spare)
        if isinstance(judged, Refusal):
            self._conflict(first.position, judged, first.actor, events)
            self._leave_out(events)
            return None
        if edit and _record_in(judged.events) != _record_in(events):
            raise not_editable(
                f"That edit of event {first.position} would change the record, and not only play."
            )
        if isinstance(command, Approve) and command.request in found.edited_at:
            found.edited_at |= {event.position: found.edited_at[command.request] for event in judged.events}
        self._accept(judged, events)
        return judged.events

    def _require_editable(self, edit: CheckedEdit, events: list[Event], command: Command) -> None:
        """A repair may be edited, or the record's play dropped, only to settle a conflict."""
        first, protected = events[0], command.is_repair or (edit.command is None and _record_in(events))
        if protected and not isinstance(self._judged(command, events, first.actor, first.position), Refusal):
            what = "a repair" if command.is_repair else "part of the record"
            raise not_editable(f"Event {first.position} is {what}. Only play can be edited.")

    def _add_after(self, position: int) -> None:
        for edit in self._added.get(position, ()):
            assert edit.command is not None and edit.origin is not None
            members = self._found.state.record.members
            # A GM who joined later acts as the GM of that time.
            actor = (
                edit.actor if edit.actor in members else next(k for k, m in members.items() if m.role == "gm")
            )
            judged = self._judged(edit.command, [], actor, edit.origin, edit.name)
            if isinstance(judged, Refusal):
                self._conflict(position if edit.is_new else edit.position, judged, actor, [], edit)
            elif _record_in(judged.events):
                raise not_editable("Only play can be added to the past, and that would change the record.")
            else:
                self._accept(judged, [])
                if edit.is_new:
                    self._compare(position, [], judged.events)

    def _judged(
        self, command: Command, events: list[Event], actor: str, spare: int, name: str = ""
    ) -> AnyReferee | Refusal:
        """`spare` is the position for any event that the command did not cause before."""
        state = self._found.state
        state.position = (events[0].position if events else spare) - 1
        self._size.move_to(state.play)
        context = replace(self._ref.context, actor=actor, time=state.time, table_bytes=self._size.total)
        ref = _Rejudge(self._ref.rulebook, state, context, name or events[0].command.name, self._unused_state)
        self._unused_state = ref.state
        ref.positions, ref.spare_position = defaultdict(list), spare
        for event in events:
            ref.positions[event.type, event.character].append(event.position)
        ref.dealer = RecordedDealer(ref, events, self._found.mended)
        try:
            judge(ref, command)
        except Refusal as refusal:
            return refusal
        return ref

    def _accept(self, judged: AnyReferee, events: list[Event]) -> None:
        dealer = judged.dealer
        assert isinstance(dealer, RecordedDealer)
        self._unused_state = self._found.state
        self._found.state, self._found.mended = judged.state, mended_after(dealer.mended, events, dealer.used)

    def _leave_out(self, events: list[Event]) -> None:
        found = self._found
        found.mended = mended_after(mended_before(found.mended, events), events, Counter())
        if _record_in(events):
            self._take_record_from(events[-1].position)

    def _take_record_from(self, position: int) -> None:
        self._found.state.record = self._evolution.copy(self._past.state_at(position)).record

    def _pass_retcon(self, events: list[Event]) -> None:
        """Its edits have been made again. What it appended may have left things in another order."""
        found, then = self._found, self._evolution.copy(self._past.state_at(events[-1].position))
        play, found.state.record, found.mended = found.state.play, then.record, {}
        if play.characters.keys() == then.play.characters.keys():
            play.characters = {key: play.characters[key] for key in then.play.characters}
        for owner in play.holdings.keys() & then.play.holdings.keys():
            piles = play.holdings[owner].piles
            piles |= {
                k: pile for k, pile in then.play.holdings[owner].piles.items() if {*pile} == {*piles[k]}
            }

    def _compare(self, position: int, before: Sequence[Event], after: Sequence[Event]) -> None:
        found = self._found
        if outcome_of(before) == outcome_of(after):
            return
        found.differing += 1
        found.tells_secrets |= not self._hidden.isdisjoint(_owners_in([*before, *after]))
        if len(found.outcomes) < limits.PREVIEW_ITEMS:
            found.outcomes.append(Outcome(position, before, after))

    def _conflict(
        self,
        position: int,
        refusal: Refusal,
        actor: str,
        events: list[Event],
        added: CheckedEdit | None = None,
    ) -> None:
        found = self._found
        sender = Viewer.of(found.state.record, actor)
        # A refusal may name any card that the command's sender could see, or that a request lent them.
        at_stake = {owner for owner in self._hidden if sender.reads_cards(owner, self._standing.head + 1)}
        at_stake |= self._hidden & {e.character for e in events if isinstance(e.fact, RequestApproved)}
        found.tells_secrets |= bool(
            at_stake or self._hidden & {*_owners_in(events)} or (self._hidden and not events)
        )
        tells_nothing = not at_stake or refusal.code.endswith("-never-happened")
        detail = refusal.detail if tells_nothing else "The rules would not allow it now."
        if len(found.conflicts) < limits.PREVIEW_ITEMS:
            index = self._new.index(added.position) if added and added.is_new else UNSET
            found.conflicts.append(Conflict(position, refusal.code, detail, index))


def _owners_in(events: Sequence[Event]) -> Iterator[str]:
    return (move.owner for event in events for move in event.moves)
