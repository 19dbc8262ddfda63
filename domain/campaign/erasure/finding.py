"""Finds the texts that an erasure is to remove: where each was typed, and each later copy of it.

Play copies prose: a request's description comes back when the GM approves it, and an action's when it is
resolved. A copy is a text that its command's sender did not type, and that equals the latest one typed.
Words that a GM sends again, in approving or editing another's command, are a copy too.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from domain.campaign.erasure.facts import TextPlace
from domain.campaign.real_cards import CardsCalled
from domain.campaign.requests import RequestApproved
from domain.campaign.retcons.facts import CommandEdited, Retconned
from domain.campaign.retcons.standing import command_at
from domain.engine.events import Event
from domain.engine.prose import ERASED
from domain.engine.referee import AnyReferee


@dataclass
class Found:
    removed: list[TextPlace] = field(default_factory=list)
    hidden: list[TextPlace] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.removed or self.hidden)


@dataclass(frozen=True, eq=False)
class _Text:
    event: Event
    pointer: str
    words: str

    @property
    def place(self) -> TextPlace:
        return self.event.position, self.pointer


def _texts_in(events: Iterable[Event]) -> list[_Text]:
    return [
        _Text(e, pointer, words) for e in events for pointer, words in e.texts().items() if words != ERASED
    ]


def texts_of_member(ref: AnyReferee, member: str) -> Found:
    """All that a member typed, and their name."""
    finder = _Finder(ref)
    for events in _commands(ref, after=0):
        finder.take(events, lambda text, is_typed: is_typed and member in text.event.authors)
    return finder.found


def texts_of_command(ref: AnyReferee, position: int, author: str | None) -> Found:
    """The texts of the command with an event at a position: those that `author` typed, or else all."""
    finder, events = _Finder(ref), command_at(ref.context.past, position, ref.state.position)
    finder.take(events, lambda text, is_typed: author is None or (is_typed and author in text.event.authors))
    for later in _commands(ref, after=events[-1].position) if finder.in_play else ():
        finder.take(later, lambda text, is_typed: False)
    return finder.found


def _commands(ref: AnyReferee, after: int) -> Iterator[list[Event]]:
    events = ref.context.past.events(after, ref.state.position)
    return (list(group) for _, group in groupby(events, lambda event: event.command.position))


class _Finder:
    def __init__(self, ref: AnyReferee) -> None:
        self.found = Found()
        # Erased words that play may yet copy.
        self.in_play: set[str] = set()
        self._erased: set[TextPlace] = set()
        self._commands, self._past = ref.rulebook.commands, ref.context.past

    def take(self, events: Sequence[Event], choose: Callable[[_Text, bool], bool]) -> None:
        """Erase some of one command's texts, and its copies of any that were erased before."""
        texts = _texts_in(events)
        if not texts:
            return
        resent = _texts_in(self._commands_sent_again(events))
        self.in_play |= {text.words for text in resent if text.place in self._erased}
        typed = self._typed(events, texts) - {text.words for text in resent}
        chosen = [text for text in texts if choose(text, text.words in typed)]
        self.in_play -= typed
        for text in texts:
            if text in chosen or text.words in self.in_play:
                is_sealed = text.pointer.startswith("/body/") or text.event.words
                places = self.found.removed if is_sealed else self.found.hidden
                places.append(text.place)
                self._erased.add(text.place)
        self.in_play |= {text.words for text in chosen if text.event.fact.of_play}

    def _commands_sent_again(self, events: Sequence[Event]) -> Iterator[Event]:
        """The event that holds the body of each command which these approve or edit."""
        for fact in (event.fact for event in events):
            if isinstance(fact, RequestApproved):
                yield self._past.event(fact.request)
            elif isinstance(fact, CommandEdited) and fact.edit == "change":
                yield self._past.event(fact.origin or fact.first)

    def _typed(self, events: Sequence[Event], texts: Sequence[_Text]) -> set[str]:
        """The words that the command's sender typed."""
        if events[0].sent:
            in_body = {text.words for text in texts if text.pointer.startswith("/body/")}
            # A name is recorded without the spaces around it.
            in_body |= {words.strip() for words in in_body}
            has_bodies = any(isinstance(e.fact, Retconned | RequestApproved | CardsCalled) for e in events)
            return in_body - self.in_play if has_bodies else in_body
        # No body is stored of a member's joining, and release 1.0 stored none at all.
        kind = self._commands.get(events[0].command.name)
        if kind and not kind.takes_prose():
            return set()
        return {t.words for t in texts if t.pointer.removeprefix("/data/") not in t.event.fact.copied_prose}
