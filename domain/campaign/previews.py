"""Trying a repair before it is made. Nothing is drawn, shuffled or rolled for it."""

from dataclasses import dataclass

from domain.campaign.corrections import Correct, Corrected
from domain.campaign.disputes import RuleDispute
from domain.campaign.repairs import Rewind
from domain.campaign.requests import submit
from domain.campaign.retcons.command import Retcon, plan_retcon, record_retcon
from domain.campaign.retcons.rejudging import Rejudged
from domain.cards.piles import C, Move
from domain.engine.commands import Command
from domain.engine.dealers.no_chance import ChanceNeeded, NoChanceDealer
from domain.engine.draft import Rules
from domain.engine.events import Fact, RecordFact
from domain.engine.referee import AnyReferee

PREVIEWED = (Retcon.verb, Rewind.verb, Correct.verb, RuleDispute.verb)


class PreviewTaken(RecordFact):
    """A GM who sees no hands previewed a retcon from `first` on, and may have learnt of hidden cards."""

    stored_as = "PreviewTaken"

    first: int


@dataclass(frozen=True)
class Tried:
    """`ref` has the repair's events, and the table after them. They stop short if `needs_chance`."""

    ref: AnyReferee
    rejudged: Rejudged | None = None
    needs_chance: bool = False


class _CountingDealer(NoChanceDealer[C]):
    """A correction takes cards off a deck by their number, and nobody learns which."""

    def draw(
        self, character: str, count: int, to: str, purpose: str, rules: Rules = (), fact: Fact | None = None
    ) -> list[C]:
        if not isinstance(fact, Corrected):
            return super().draw(character, count, to, purpose, rules, fact)
        self.ref.record(fact, character, Move(self.state.owner(character), self.deck, to, count))
        return []


def try_repair(ref: AnyReferee, command: Command) -> Tried:
    """Raises the refusal that the command would get, but for a retcon's conflicts."""
    ref.dealer = _CountingDealer(ref)
    if isinstance(command, RuleDispute) and command.retcon:
        command.record_ruling(ref)
        plan = plan_retcon(ref, command.retcon, "/retcon")
    elif isinstance(command, Retcon):
        plan = plan_retcon(ref, command)
    else:
        try:
            submit(ref, command)
        except ChanceNeeded:
            return Tried(ref, needs_chance=True)
        return Tried(ref)
    record_retcon(ref, plan)
    return Tried(ref, plan.found)
