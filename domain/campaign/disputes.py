"""Disputes: a claim about a moment of play, statements on it, and the GM's ruling with its repair."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from msgspec.structs import replace

from domain import limits
from domain.campaign.corrections import Correction, correct, value_types
from domain.campaign.repairs import Rewinding, rewind
from domain.campaign.retcons.command import Retconning, retcon
from domain.engine.commands import Choice, Command, Offer, Offers, Option, retyped
from domain.engine.events import Event, RecordFact
from domain.engine.game import AnyGame
from domain.engine.referee import AnyReferee
from domain.engine.state import AnyState
from domain.fields import Position, Statement, Text, shape
from domain.refusals import Forbidden, Invalid, NotFound, Refusal

Verdict = Literal["stands", "corrected", "rewound", "retconned"]
DisputeNumber = Annotated[int, shape("The dispute's number.", minimum=1)]


def dispute_term(number: int) -> str:
    """The index's term for every event of one dispute."""
    return f"dispute:{number}"


class _DisputeFact(RecordFact):
    dispute: int

    def terms(self) -> Iterable[str]:
        return [dispute_term(self.dispute)]


class DisputeOpened(_DisputeFact):
    """A member disputed what happened from `position` through `through`."""

    stored_as = "DisputeOpened"
    version = 2
    prose_fields = ("claim",)

    position: int
    through: int
    claim: str

    def evolve(self, state: AnyState, event: Event) -> None:
        record = state.record
        record.disputes = self.dispute
        record.open_disputes = record.open_disputes | {self.dispute: event.actor}


class StatementAdded(_DisputeFact):
    """A member had their say in a dispute."""

    stored_as = "StatementAdded"
    version = 2
    prose_fields = ("text",)

    text: str


class _DisputeClosed(_DisputeFact):
    def evolve(self, state: AnyState, event: Event) -> None:
        record = state.record
        record.open_disputes = {n: opener for n, opener in record.open_disputes.items() if n != self.dispute}


class DisputeWithdrawn(_DisputeClosed):
    """A dispute was dropped without a ruling."""

    stored_as = "DisputeWithdrawn"
    version = 2
    prose_fields = ("text",)

    text: str


class DisputeRuled(_DisputeClosed):
    """The GM settled a dispute. Any repair follows in the same command."""

    stored_as = "DisputeRuled"
    version = 2
    prose_fields = ("reason",)

    verdict: Verdict
    reason: str


class OpenDispute(Command, kw_only=True):
    """Dispute what happened in an event, or in a range of them. Play goes on meanwhile."""

    verb = "open-dispute"
    judged_again = False
    needs_session = False
    public_fields = ("position", "through", "claim")

    position: Annotated[Position, shape("The first event in dispute.")]
    through: Annotated[Position, shape("The last event in dispute, if there are several.")] | None = None
    claim: Statement

    def decide(self, ref: AnyReferee) -> None:
        record, through = ref.state.record, self.through or self.position
        if through < self.position:
            raise Invalid({"/through": f"Must not be before the first event, {self.position}."})
        if through > ref.state.position:
            raise NotFound("position", f"There is no event {through}. The latest is {ref.state.position}.")
        if len(record.open_disputes) >= limits.OPEN_DISPUTES:
            detail = f"{limits.OPEN_DISPUTES} disputes are open already. Settle or withdraw one first."
            raise Refusal("too-many-disputes", detail)
        ref.record(DisputeOpened(record.disputes + 1, self.position, through, self.claim))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        if len(seen.record.open_disputes) < limits.OPEN_DISPUTES:
            example = cls(position=seen.play.latest or seen.position, claim="That is not what the rules say.")
            yield Offer("Open a dispute", example, asks=["position", "through", "claim"], certain=True)


class _DisputeCommand(Command, kw_only=True):
    needs_session = False
    public_fields: ClassVar[tuple[str, ...]] = ("dispute",)

    dispute: DisputeNumber

    def opener(self, ref: AnyReferee) -> str:
        """Who opened the dispute, which must still be open."""
        record = ref.state.record
        if self.dispute > record.disputes:
            raise NotFound("dispute", f"There is no dispute {self.dispute}.")
        if self.dispute not in record.open_disputes:
            detail = f"Dispute {self.dispute} is closed. Open another to go back to it."
            raise Refusal("dispute-closed", detail)
        return record.open_disputes[self.dispute]


class AddStatement(_DisputeCommand, kw_only=True):
    """Have your say in an open dispute. The whole table reads it."""

    verb = "add-statement"
    judged_again = False
    prose_fields = ("text",)
    public_fields = ("text",)

    text: Statement

    def decide(self, ref: AnyReferee) -> None:
        self.opener(ref)
        # The dispute's first event is its opening.
        if ref.context.past.count(dispute_term(self.dispute), limits.STATEMENTS + 1) > limits.STATEMENTS:
            detail = f"A dispute takes at most {limits.STATEMENTS} statements. It is time for a ruling."
            raise Refusal("too-many-statements", detail)
        ref.record(StatementAdded(self.dispute, self.text))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for number in seen.record.open_disputes:
            example = cls(dispute=number, text="This is how I remember it.")
            yield Offer(f"Add a statement to dispute {number}", example, asks=["text"])


class WithdrawDispute(_DisputeCommand, kw_only=True):
    """Drop a dispute that you opened. The GM may drop anyone's."""

    verb = "withdraw-dispute"
    judged_again = False
    prose_fields = ("text",)
    public_fields = ("text",)

    text: Text = ""

    def decide(self, ref: AnyReferee) -> None:
        if self.opener(ref) != ref.actor and not ref.is_gm:
            raise Forbidden("Only the member who opened a dispute, or the GM, may withdraw it.")
        ref.record(DisputeWithdrawn(self.dispute, self.text))

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for number, opener in seen.record.open_disputes.items():
            if ref.is_gm or opener == ref.actor:
                yield Offer(f"Withdraw dispute {number}", cls(dispute=number), asks=["text"], certain=True)


class RuleDispute(_DisputeCommand, kw_only=True):
    """Settle a dispute. The ruling and its repair are stored together, or neither is."""

    verb = "rule-dispute"
    is_repair = True
    sender = "gm"
    public_fields = ("verdict", "reason", "rewind")

    verdict: Verdict
    reason: Text = ""
    correct: Any = None
    rewind: Annotated[Rewinding, shape("The repair, if play is rewound.")] | None = None
    retcon: Annotated[Retconning, shape("The repair, if the past is changed.")] | None = None

    def record_ruling(self, ref: AnyReferee) -> None:
        for field, repair, verdict in (
            ("correct", self.correct, "corrected"),
            ("rewind", self.rewind, "rewound"),
            ("retcon", self.retcon, "retconned"),
        ):
            if repair is None and self.verdict == verdict:
                raise Invalid({f"/{field}": f"The verdict {verdict} needs this, to carry it out."})
            if repair is not None and self.verdict != verdict:
                raise Invalid({f"/{field}": f"This goes only with the verdict {verdict}."})
        self.opener(ref)
        ref.record(DisputeRuled(self.dispute, self.verdict, self.reason))

    def decide(self, ref: AnyReferee) -> None:
        self.record_ruling(ref)
        cause = f"Ruling on dispute {self.dispute}"
        if self.correct is not None:
            correct(ref, replace(self.correct, reason=self.correct.reason or cause), "/correct")
        if self.rewind is not None:
            rewind(ref, replace(self.rewind, reason=self.rewind.reason or cause))
        if self.retcon is not None:
            retcon(ref, replace(self.retcon, reason=self.retcon.reason or cause), "/retcon")

    @classmethod
    def typed_for(cls, game: AnyGame) -> Any:
        correction: Any = retyped(Correction, game, **value_types(game))
        described: Any = Annotated[correction, shape("The repair, if play is corrected.")]
        return retyped(cls, game, correct=described | None)

    def draws_for(self, state: AnyState) -> str:
        moves = self.correct.moves if self.correct else []
        return state.owner(moves[0].owner) if moves else super().draws_for(state)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        verdicts = Choice(
            [
                Option("stands", "It stands"),
                Option("corrected", "Correct it"),
                Option("rewound", "Rewind"),
                Option("retconned", "Change the past"),
            ]
        )
        for number in seen.record.open_disputes:
            example = cls(dispute=number, verdict="stands")
            asks = ["reason", "correct", "rewind", "retcon"]
            yield Offer(f"Rule on dispute {number}", example, {"verdict": verdicts}, asks, certain=True)
