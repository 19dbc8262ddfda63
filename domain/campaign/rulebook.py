"""One game's commands and facts, together with those that every campaign has."""

from collections.abc import Iterable
from types import ModuleType
from typing import TypeVar

import msgspec

from domain.campaign import (
    amendments,
    characters,
    copies,
    corrections,
    dealing,
    decks,
    disputes,
    members,
    repairs,
    requests,
    sessions,
    unsealing,
)
from domain.campaign.commands import Command
from domain.campaign.events import Fact
from domain.campaign.evolution import Evolution
from domain.campaign.game import AnyGame
from domain.campaign.referee import AnyReferee
from domain.campaign.state import GM
from domain.refusals import Forbidden, Refusal

COMMON_CHAPTERS = (
    members,
    sessions,
    characters,
    amendments,
    decks,
    dealing,
    requests,
    repairs,
    corrections,
    disputes,
    unsealing,
    copies,
)

_K = TypeVar("_K")


class UnreadableEvent(Exception):
    """An event is of a type or a version that this release does not know, or is damaged."""


class Rulebook:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.evolution = Evolution(game)
        self.facts: dict[str, type[Fact]] = {}
        for fact in _defined_in([*COMMON_CHAPTERS, *game.chapters], Fact):
            # A game's subclass of a shared fact takes that fact's name.
            if issubclass(fact, self.facts.get(fact.__name__, Fact)):
                self.facts[fact.__name__] = fact
        self._decoders = {
            (name, fact.version): msgspec.json.Decoder(fact).decode for name, fact in self.facts.items()
        }
        common_commands = [c for c in _defined_in(COMMON_CHAPTERS, Command) if hasattr(c, "verb")]
        self.commands = {command.verb: command.typed_for(game) for command in common_commands}
        for command in _defined_in(game.chapters, Command):
            if hasattr(command, "verb"):
                common = issubclass(command, amendments.AmendCharacter)
                self.commands[command.verb if common else f"{game.id}.{command.verb}"] = command
        self.names = {command: name for name, command in self.commands.items()}

    def read_fact(self, name: str, version: int, data: bytes | msgspec.Raw) -> Fact:
        """The fact in an event's data, brought up to its current version."""
        if decode := self._decoders.get((name, version)):
            return decode(data)
        fact = self.facts.get(name)
        if fact is None or not 0 < version < fact.version:
            raise UnreadableEvent(
                f"This release of Cardledger does not know version {version} of the event {name}. "
                "It was written by a newer release: upgrade to read it."
            )
        values = msgspec.json.decode(data)
        for older in range(version, fact.version):
            values = fact.upcast(older, values)
        return msgspec.convert(values, fact)

    def check_role(self, ref: AnyReferee, kind: type[Command]) -> None:
        if kind.sender == "gm":
            members.require_gm(ref)
        if kind.sender != "anyone" and ref.role == "spectator":
            raise Forbidden("A spectator only watches.")

    def check_sender(self, ref: AnyReferee, command: Command) -> None:
        self.check_role(ref, type(command))
        if (character := command.subject()) is not None:
            if character != GM or not command.for_gm_piles:
                ref.state.character(character)
            if not ref.commands(character):
                raise Forbidden(f"{ref.name(character)} is not your character.", "not-your-character")
        if command.needs_session and not ref.in_session:
            raise Refusal("no-session", "No session is running. The GM starts one with start-session.")

    def decide(self, ref: AnyReferee, command: Command) -> None:
        """Refuse a command, or record its events, or record it as a request."""
        self.check_sender(ref, command)
        if command.expected_position not in (None, ref.state.position):
            raise Refusal(
                "stale-position",
                f"The campaign is at position {ref.state.position}, not {command.expected_position}.",
                head=ref.state.position,
            )
        if not requests.needs_gms_say(ref, command):
            self._run(ref, command)
            return
        trial = ref.trial()
        try:
            self._run(trial, command)
        except Refusal as refusal:
            # Real cards and dice are asked for once the GM has approved. But a request's own cards will
            # replace any that are reported meanwhile, so they must be enough.
            if refusal.code not in ("cards-needed", "dice-needed") or trial.dealer.was_given_too_few():
                raise
        requests.make_request(ref, self.names[type(command)], command)

    def _run(self, ref: AnyReferee, command: Command) -> None:
        ref.dealer.accept(command)
        try:
            command.decide(ref)
        except Refusal:
            # What was decided from stand-ins for unreported cards or dice does not count.
            ref.dealer.refuse_if_short()
            raise
        ref.dealer.finish()


def _defined_in(chapters: Iterable[ModuleType], base: type[_K]) -> list[type[_K]]:
    return [
        kind
        for chapter in chapters
        for name, kind in vars(chapter).items()
        if isinstance(kind, type)
        and issubclass(kind, base)
        and kind.__module__ == chapter.__name__
        and not name.startswith("_")
    ]
