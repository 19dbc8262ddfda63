"""Preparation: units and characters that only GMs know of, until one brings them in.

It belongs to the record, so no rewind loses it. The state keeps only names: each body stays in its event.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

from msgspec.structs import replace

from domain import limits
from domain.campaign.characters import AddUnit, free_id
from domain.campaign.stored_commands import body_of
from domain.campaign.typed_names import with_ids
from domain.engine.commands import Choice, Command, Offer, Offers, Option
from domain.engine.dealers.no_chance import ChanceNeeded, NoChanceDealer
from domain.engine.dry_run import DryRun
from domain.engine.events import Event, Fact, RecordFact
from domain.engine.referee import AnyReferee
from domain.engine.rulebook import Rulebook
from domain.engine.secrecy import GMS
from domain.engine.state import GM, AnyState, PreparedThing
from domain.fields import HOLDS_BODY, Name, shape, slug_of
from domain.names import Names, caseless, spelling_of
from domain.refusals import Invalid, NotFound, Refusal

# Room is left at the end of an id and of a name for a number.
_NUMBER_LENGTH = 8


class Prepared(RecordFact):
    """A GM prepared something, in place of anything with the same name. Only GMs read what."""

    stored_as = "Prepared"
    sealed_fields = ("name", "command", "body")

    name: str | None = None
    command: str | None = None
    body: dict[str, Any] | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        if self.name is not None:
            thing = PreparedThing(self.name, self.command or "", event.position)
            state.record.prepared = (*_all_but(state, self.name), thing)


class PreparedDiscarded(RecordFact):
    """A GM threw away something that was prepared. Only GMs read what."""

    stored_as = "PreparedDiscarded"
    sealed_fields = ("name",)

    name: str | None = None

    def evolve(self, state: AnyState, event: Event) -> None:
        state.record.prepared = _all_but(state, self.name)


class BroughtIn(Fact):
    """A GM brought in `count` of something prepared. `body` has the public fields of its `command`.

    The events after this one are their joining. What it was prepared as stays with the GMs.
    """

    stored_as = "BroughtIn"
    undoable = False

    command: str
    body: dict[str, Any]
    count: int


def _all_but(state: AnyState, name: str | None) -> tuple[PreparedThing, ...]:
    return tuple(thing for thing in state.record.prepared if thing.name != name)


def _prepared(state: AnyState, typed: str) -> PreparedThing:
    things = {thing.name: thing for thing in state.record.prepared}
    if (name := Names({name: name for name in things}).find(typed)) is None:
        raise NotFound("prepared", f"Nothing is prepared under the name {typed}.")
    return things[name]


def joining_commands(rulebook: Rulebook) -> dict[str, type[AddUnit]]:
    """The game's commands that add a unit or a character, by name."""
    return {name: kind for name, kind in rulebook.commands.items() if issubclass(kind, AddUnit)}


def _numbered_names(state: AnyState, name: str, count: int) -> list[str]:
    """The name itself for one who is alone, and otherwise with the lowest numbers free at the table."""
    taken = {spelling_of(state.record.seats[character].name) for character in state.play.characters}
    alone = spelling_of(name) not in taken
    if alone and count == 1:
        return [name]
    stem = name.strip()[: limits.NAME_LENGTH - _NUMBER_LENGTH]
    numbered = (f"{stem} {number}" for number in itertools.count(1 if alone else 2))
    return list(itertools.islice((each for each in numbered if spelling_of(each) not in taken), count))


def _fresh_ids(state: AnyState, joining: AddUnit, count: int) -> list[str]:
    """They go by the record alone, so that a retcon which judges this again gives the same ones."""
    stem = (joining.id or slug_of(joining.name))[: limits.ID_LENGTH - _NUMBER_LENGTH]
    taken = {GM, *state.record.seats}
    if count == 1:
        return [free_id(stem, taken)]
    numbered = (f"{stem}-{number}" for number in itertools.count(2 if stem in taken else 1))
    return list(itertools.islice((id for id in numbered if id not in taken), count))


def _numbered(state: AnyState, joining: AddUnit, count: int) -> list[AddUnit]:
    ids, names = _fresh_ids(state, joining, count), _numbered_names(state, joining.name, count)
    return [replace(joining, id=id, name=name) for id, name in zip(ids, names, strict=True)]


def _require_could_join(ref: AnyReferee, joining: AddUnit) -> None:
    (newcomer,) = _numbered(ref.state, joining, 1)
    if not DryRun(ref).accepts(newcomer):
        trial = ref.trial()
        trial.dealer = NoChanceDealer(trial)
        # A game deals to a newcomer only after all of its checks.
        with suppress(ChanceNeeded):
            newcomer.decide(trial)


def bring_in(ref: AnyReferee, joining: AddUnit, count: int) -> None:
    secret = joining.secret_fields()
    body = {field: value for field, value in body_of(joining).items() if field not in secret}
    ref.record(BroughtIn(ref.rulebook.names[type(joining)], body, count))
    for newcomer in _numbered(ref.state, joining, count):
        newcomer.decide(ref)


class _PreparationCommand(Command):
    sender = "gm"
    needs_session = False

    name: Annotated[Name, shape("What it is listed as, among the things prepared.")]

    @classmethod
    def audience_for(cls, state: AnyState, actor: str, body: dict[str, Any]) -> str:
        return GMS


def _latest_and_choices(seen: AnyState) -> Iterator[tuple[str, dict[str, Choice]]]:
    if names := [thing.name for thing in seen.record.prepared]:
        yield names[-1], {"name": Choice([Option(name, name) for name in sorted(names, key=spelling_of)])}


class Prepare(_PreparationCommand):
    """Keep a unit or a character where only GMs see it. The same name again revises it."""

    verb = "prepare"
    offers_last = True
    judged_again = False

    command: Annotated[Name, shape("The game's command that would add it.")]
    body: Annotated[
        dict[str, Any], shape("That command's fields. Its `name` defaults to this one's."), HOLDS_BODY
    ]

    def decide(self, ref: AnyReferee) -> None:
        joining, things = self._checked(ref), ref.state.record.prepared
        revised = [thing.name for thing in things if caseless(thing.name) == caseless(self.name)]
        if not revised and len(things) >= limits.PREPARED:
            detail = f"At most {limits.PREPARED:,} things can be prepared at once. Discard one first."
            raise Refusal("too-many-prepared", detail)
        ref.checks_passed()
        name = revised[0] if revised else self.name.strip()
        ref.record(Prepared(name, ref.rulebook.names[type(joining)], body_of(joining)), audience=GMS)

    def _checked(self, ref: AnyReferee) -> AddUnit:
        kinds = joining_commands(ref.rulebook)
        kind = kinds.get(self.command) or kinds.get(f"{ref.game.id}.{self.command}")
        if kind is None:
            raise Invalid({"/command": f"Must be one of: {', '.join(kinds)}."})
        try:
            joining: AddUnit = with_ids(ref, ref.context.parse({"name": self.name.strip()} | self.body, kind))
            if joining.drawn or joining.rolled:
                raise Invalid({"": "Report real cards and dice when you bring it in."})
            _require_could_join(ref, joining)
        except Invalid as invalid:
            raise invalid.within("/body") from None
        return joining

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        names = list(joining_commands(ref.rulebook))
        choices = {"command": Choice([Option(name, name.rpartition(".")[2]) for name in names])}
        for ready in ref.game.ready_made[:1]:
            body = {field: value for field, value in body_of(ready).items() if field not in ("id", "name")}
            example = cls("A stranger", ref.rulebook.names[type(ready)], body)
            yield Offer("Prepare", example, choices, ["name", "body"])


class DiscardPrepared(_PreparationCommand):
    """Throw away something prepared. Any that were brought in stay at the table."""

    verb = "discard-prepared"
    offers_last = True
    judged_again = False

    def decide(self, ref: AnyReferee) -> None:
        ref.record(PreparedDiscarded(_prepared(ref.state, self.name).name), audience=GMS)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for name, choices in _latest_and_choices(seen):
            yield Offer("Discard something prepared", cls(name), choices, certain=True)


class BringIn(_PreparationCommand):
    """Put something prepared on the table, with fresh ids and numbered names. It stays prepared too."""

    verb = "bring-in"
    public_fields = ("count",)

    count: Annotated[int, shape("How many.", minimum=1, maximum=limits.BROUGHT_IN_AT_ONCE)] = 1

    def adds(self, state: AnyState, character: str) -> bool:
        return character not in state.record.seats

    def decide(self, ref: AnyReferee) -> None:
        thing = _prepared(ref.state, self.name)
        fact = ref.context.past.event(thing.position).fact
        assert isinstance(fact, Prepared)
        try:
            joining = ref.context.parse(fact.body, joining_commands(ref.rulebook)[thing.command])
            bring_in(ref, joining, self.count)
        except Invalid as invalid:
            # The fault is in no field of this command.
            raise Refusal("prepared-stale", f"Revise {thing.name} first. {invalid.detail}") from None

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        for name, choices in _latest_and_choices(seen):
            yield Offer("Bring in", cls(name), choices, ["count"])
