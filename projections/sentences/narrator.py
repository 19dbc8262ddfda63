"""Chooses the sentence for an event, and gives it the names that it needs."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from domain.engine.events import Event, Fact
from domain.engine.rulebook import Rulebook
from domain.engine.state import GM, Record
from domain.listing import require_listed
from projections.sentences.glossary import FormerName, Glossary, Names, Wording
from projections.sentences.words import cards_in

_F = TypeVar("_F", bound=Fact)


class NamedEvent(Names):
    """An event as its reader may see it, with the names of those in it."""

    def __init__(
        self,
        event: Event,
        record: Record[Any],
        rulebook: Rulebook,
        glossary: Glossary,
        former: FormerName | None = None,
    ) -> None:
        super().__init__(record, former)
        self.character, self.moves, self.chance = event.character, event.moves, event.chance
        self.rulebook, self.actor_id = rulebook, event.actor
        self._glossary = glossary
        # The character that it is about, and the member who sent its command.
        self.who, self.actor = self.name(event.character or GM), self.member(event.actor)

    @property
    def cards(self) -> str:
        """The cards of all its moves."""
        return cards_in(self.moves)

    @property
    def wording(self) -> Wording:
        return Wording(self._glossary, self)


Sentence = tuple[type[Fact], Callable[[Any, NamedEvent], str]]


def sentence(fact: type[_F], tell: Callable[[_F, NamedEvent], str]) -> Sentence:
    """How to tell a fact, and any subclass of it that has no sentence of its own."""
    return fact, tell


class Narrator:
    def __init__(self, rulebook: Rulebook, sentences: Iterable[Sentence], glossary: Glossary) -> None:
        """Raises `NotListed` if one of the rulebook's facts has no sentence."""
        listed = dict(sentences)
        self._rulebook, self._glossary = rulebook, glossary
        # A nearer base class comes later, and so wins.
        self._tell = {
            name: listed[base]
            for name, fact in rulebook.facts.items()
            for base in fact.__mro__[::-1]
            if base in listed
        }
        require_listed(rulebook.facts.keys() - self._tell.keys(), f"the sentences of {rulebook.game.id}")

    def tell(self, event: Event, record: Record[Any], former: FormerName | None = None) -> str:
        named = NamedEvent(event, record, self._rulebook, self._glossary, former)
        return self._tell[event.type](event.fact, named)
