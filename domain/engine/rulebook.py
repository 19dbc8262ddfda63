"""One game's commands and facts, together with those that every campaign has."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from domain.engine.commands import Command
from domain.engine.events import Fact, FactReader
from domain.engine.evolution import Evolution
from domain.engine.game import AnyGame
from domain.engine.referee import AnyReferee
from domain.engine.state import GM
from domain.references import references_in
from domain.refusals import Forbidden, Refusal

_is_benched = attrgetter("benched")


class Rulebook:
    def __init__(
        self, game: AnyGame, facts: Sequence[type[Fact]], commands: Sequence[type[Command]], version: int
    ) -> None:
        """The last three are those of every campaign. A game's subclass of a fact replaces it."""
        self.game = game
        # Stored with each command. Only rules of the same version judge it again.
        self.version = version + game.rules_revision
        self.evolution = Evolution(game)
        self.facts: dict[str, type[Fact]] = {}
        for fact in (*facts, *game.facts):
            if not issubclass(fact, other := self.facts.get(fact.stored_as, Fact)):
                raise TypeError(f"{fact.__name__} and {other.__name__} are both stored as {fact.stored_as}.")
            self.facts[fact.stored_as] = fact
        self.fact_reader = FactReader(self.facts)
        self.commands = {command.verb: command.typed_for(game) for command in commands}
        self.commands |= {f"{game.id}.{c.verb}" if c.prefixed else c.verb: c for c in game.commands}
        self.names = {command: name for name, command in self.commands.items()}

    def check_role(self, ref: AnyReferee, kind: type[Command]) -> None:
        if kind.sender == "gm":
            ref.require_gm()
        if kind.sender != "anyone" and ref.role == "spectator":
            raise Forbidden("A spectator only watches.")
        if not kind.while_closed:
            ref.require_open()

    def check_sender(self, ref: AnyReferee, command: Command) -> None:
        self.check_role(ref, type(command))
        if (character := command.subject()) is not None:
            if character != GM or not command.for_gm_piles:
                ref.state.character(character)
            if not ref.controls(character):
                raise Forbidden(f"{ref.name(character)} is not your character.", "not-your-character")
        if self.is_play(ref, type(command)):
            if not ref.in_session:
                raise Refusal("no-session", "No session is running. The GM has to start one first.")
            _require_nobody_benched(ref, command)

    @staticmethod
    def is_play(ref: AnyReferee, kind: type[Command]) -> bool:
        """Whether, from this sender, a command needs a running session and may name nobody benched."""
        return kind.needs_session and not (kind.is_upkeep and ref.is_gm)

    def run(self, ref: AnyReferee, command: Command) -> None:
        """Refuse a command whose sender has been checked, or record its events."""
        ref.dealer.accept(command)
        try:
            command.decide(ref)
        except Refusal:
            # The refusal may rest on stand-ins for unreported cards or dice, so ask for those first.
            ref.dealer.refuse_if_short()
            raise
        ref.dealer.finish()


def _require_nobody_benched(ref: AnyReferee, command: Command) -> None:
    if any(map(_is_benched, ref.state.play.characters.values())):
        for reference in references_in(replace(command, drawn=[])):
            if reference.thing == "character" and ref.state.is_benched(reference.typed):
                raise Refusal("benched", f"{ref.name(reference.typed)} is on the bench.")
