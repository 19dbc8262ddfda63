"""The names of the document's components. Generated clients use them, so they are public."""

import re
from collections.abc import Iterable

from domain.engine.commands import Command
from domain.engine.events import Fact
from projections.presentation import AnyPresentation

_GAMES_PACKAGE = re.compile(r"\.games\.(\w+)")


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", name))


class Names:
    """A name depends on its own class alone, so adding a type never renames another."""

    def __init__(self, games: Iterable[AnyPresentation]) -> None:
        self._prefixes: dict[str, str] = {}
        self._given: dict[type, str] = {}
        for view in games:
            game, prefix = view.game, pascal(view.game.id)
            self._prefixes[_home(type(game))] = prefix
            roles = {
                game.sheet: "BaseSheet",
                game.table: "BaseTable",
                game.settings: "Settings",
                view.sheet_view: "Sheet",
                view.table_view: "Table",
            }
            self._given |= {
                kind: prefix + role for kind, role in roles.items() if _home(kind) == _home(type(game))
            }

    def of_output(self, kind: type) -> str:
        return self._plain(kind) + ("Data" if issubclass(kind, Fact) else "")

    def of_input(self, kind: type) -> str:
        if issubclass(kind, Command) and hasattr(kind, "verb"):
            return f"{self._prefixes.get(_home(kind), '')}{pascal(kind.verb)}Command"
        name = self._plain(kind)
        return name if re.match("New[A-Z]", name) else f"{name}Input"

    def _plain(self, kind: type) -> str:
        if kind in self._given:
            return self._given[kind]
        prefix, words = self._prefixes.get(_home(kind), ""), re.findall("[A-Z][^A-Z]*", kind.__name__)
        if issubclass(kind, Fact):
            return prefix + kind.stored_as
        # A class may carry some of its game's name already.
        while len(words) > 1 and words[0] in re.findall("[A-Z][^A-Z]*", prefix):
            del words[0]
        return prefix + "".join(words)


def _home(kind: type) -> str:
    """The game's package that a class is defined in, or else its module."""
    found = _GAMES_PACKAGE.search(kind.__module__)
    return found[1] if found else kind.__module__
