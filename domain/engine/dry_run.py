"""A command's checks, run on the state itself. It spares most offers the copy that a trial needs."""

from typing import Any, NoReturn

from domain.engine.commands import Command
from domain.engine.referee import AnyReferee, Referee


class _Stop(Exception):
    """Its one argument says whether the command will be accepted for certain."""


class ReadOnlyReferee(Referee[Any, Any, Any, Any]):
    """For making offers. It does not copy the state, so only its trials may record."""

    copies_state = False

    def record(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("An offer may record only on `ref.trial()`.")


class DryRun(Referee[Any, Any, Any, Any]):
    """It shares another referee's state, and so stops a command before anything can change that."""

    def __init__(self, ref: AnyReferee) -> None:
        vars(self).update(vars(ref))

    def accepts(self, command: Command) -> bool:
        """Whether it comes to `checks_passed`. If not, only a trial can tell. A refusal is raised."""
        if command.drawn or command.rolled or command.expected_position:
            return False
        self.rulebook.check_sender(self, command)
        try:
            command.decide(self)
        except _Stop as stop:
            return bool(stop.args[0])
        return False

    def checks_passed(self, *, draws: bool = False) -> NoReturn:
        record = self.state.record
        # Only a trial can tell if real cards are lacking. A server that lacks the secret cannot shuffle.
        raise _Stop(record.seeds.secret is not None if record.dealing == "server" else not draws)

    def record(self, *_: Any, **__: Any) -> NoReturn:
        raise _Stop(False)

    def trial(self) -> NoReturn:
        raise _Stop(False)

    @property
    def dealer(self) -> NoReturn:
        raise _Stop(False)
