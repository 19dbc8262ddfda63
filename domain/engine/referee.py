"""What a rule works with while it decides one command."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from domain.cards.piles import C
from domain.engine.dealers.dealer import Dealer
from domain.engine.dealers.server import ServerDealer
from domain.engine.dealers.table import SHORTAGES, TableDealer
from domain.engine.draft import DecisionContext, Draft
from domain.engine.events import Event
from domain.engine.state import G, S, State, T
from domain.lazy import lazy
from domain.refusals import Forbidden, Refusal

if TYPE_CHECKING:
    from domain.engine.game import AnyGame
    from domain.engine.rulebook import Rulebook


class Referee(Draft[C, S, T, G]):
    """A draft, with the game's rules and a dealer. It works on a copy of the state that it is given."""

    game: "AnyGame"
    # False for a referee that never records, and so can share the state.
    copies_state = True
    # False where the events are thrown away.
    keeps_command = True
    # When a stored command is verified: the events that the log has of it.
    as_stored: Sequence[Event] = ()

    def __init__(
        self,
        rulebook: "Rulebook",
        state: State[C, S, T, G],
        context: DecisionContext,
        command: str,
        spare: State[C, S, T, G] | None = None,
    ) -> None:
        evolution = rulebook.evolution
        own = evolution.copy(state, spare) if self.copies_state else state
        super().__init__(evolution, rulebook.fact_reader, own, context, command)
        self.rulebook = rulebook
        # By character, how much their Conditions have had to do in this command.
        self.trigger_steps = Counter[str]()

    def trial(self) -> "Referee[C, S, T, G]":
        """Another referee, whose events are thrown away."""
        trial = Referee(self.rulebook, self.state, self.context, self.command.name)
        trial.keeps_command = False
        return trial

    def trials(self) -> Iterator["Referee[C, S, T, G]"]:
        """One trial after another, more cheaply. Each is of no use once the next has been taken."""
        trial = self.trial()
        while True:
            yield trial
            trial = Referee(self.rulebook, self.state, self.context, self.command.name, trial.state)
            trial.keeps_command = False

    def checks_passed(self, *, draws: bool = False) -> None:
        """Say that nothing from here on refuses the command, so that a `DryRun` can stop.

        A command need not call it. `draws` says that it, or a hook that it calls, may go on to draw cards
        or roll dice.
        """

    @lazy
    def dealer(self) -> Dealer[C]:
        return ServerDealer(self) if self.state.record.dealing == "server" else TableDealer(self)

    def lacks_real_cards(self, step: Callable[["Referee[C, S, T, G]"], None]) -> bool:
        """Whether a step would have to wait for real cards or dice to be reported."""
        if self.state.record.dealing == "server":
            return False
        trial = self.trial()
        try:
            step(trial)
            trial.dealer.finish()
        except Refusal as refusal:
            return refusal.code in SHORTAGES
        return False

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden("Only the GM may do this.", "gm-only")

    def require_open(self) -> None:
        if closed := self.state.record.closed:
            raise Refusal("campaign-closed", f"The GM has closed this campaign. {closed.notice}".strip())


AnyReferee = Referee[Any, Any, Any, Any]
