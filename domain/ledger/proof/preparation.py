"""Judges preparation for a reader who may not know what was prepared.

Otherwise any event at all could pass for part of a `prepare` or a `bring-in` in a player's export.
"""

from collections.abc import Callable
from typing import Any

from domain.campaign import preparation
from domain.engine.commands import Command
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import GMS
from domain.engine.sent import Sent
from domain.ledger.proof.findings import Broken


class _SealedStep(Command, kw_only=True):
    """Stands for `prepare` or `discard-prepared`, each of which is one event for the GMs alone."""

    sender = "gm"
    needs_session = False

    fact: Fact

    def decide(self, ref: AnyReferee) -> None:
        ref.record(self.fact, audience=GMS)


class _ShownBringIn(preparation.BringIn, kw_only=True):
    """Stands for `bring-in`, with the body that its first event shows to everyone."""

    shown: preparation.BroughtIn

    def decide(self, ref: AnyReferee) -> None:
        kind = preparation.joining_commands(ref.rulebook)[self.shown.command]
        preparation.bring_in(ref, ref.context.parse(self.shown.body, kind), self.count)


def stand_in_for(
    rulebook: Rulebook, first: Event, sent: Sent, parse: Callable[[Any, type[Any]], Any]
) -> Command | None:
    """A command that does in public what a withheld step of preparation did, if there can be one."""
    if not any(part.audience == GMS for part in sent.withheld()):
        return None
    match first.command.name:
        case preparation.Prepare.verb:
            return _SealedStep(fact=preparation.Prepared())
        case preparation.DiscardPrepared.verb:
            return _SealedStep(fact=preparation.PreparedDiscarded())
        case preparation.BringIn.verb:
            kinds = preparation.joining_commands(rulebook)
            if not isinstance(first.fact, preparation.BroughtIn) or first.fact.command not in kinds:
                raise Broken("It is not what the rules make of its command.", first.position)
            if kinds[first.fact.command].secret_fields() - {"drawn", "rolled"}:
                # It may have come with a deck of its own, as when that command is sent by itself.
                return None
            asked = parse(sent.readable_body() | {"name": "withheld"}, preparation.BringIn)
            return _ShownBringIn(asked.name, asked.count, drawn=asked.drawn, shown=first.fact)
    return None
